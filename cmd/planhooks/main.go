// Command planhooks keeps coding agents on their plans. See the README.
package main

import (
	"os"

	"planhooks/runtime/cli"
)

func main() { os.Exit(cli.Main(os.Args)) }
