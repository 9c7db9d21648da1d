//go:build linux

// Command peak runs a program and prints its peak memory in KB. A child's
// figure starts from its parent's, so the parent has to be this small.
package main

import (
	"fmt"
	"os"
	"os/exec"
	"syscall"
)

func main() {
	command := exec.Command(os.Args[1], os.Args[2:]...)
	command.Stdin = os.Stdin
	_ = command.Run()
	fmt.Print(command.ProcessState.SysUsage().(*syscall.Rusage).Maxrss)
}
