// Command planhooks keeps coding agents on their plans. See the README.
//
// Each of these settings spares every start a goroutine or a system call.
//
//go:debug updatemaxprocs=0
//go:debug decoratemappings=0
package main

import (
	"os"

	"planhooks/runtime/cli"
)

func main() { os.Exit(cli.Main(os.Args)) }
