//go:build unix

package proc

import (
	"os"
	"os/exec"
	"syscall"
)

func endWithChildren(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	endWithParent(cmd.SysProcAttr)
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
}

func raise(ending os.Signal) { _ = syscall.Kill(os.Getpid(), ending.(syscall.Signal)) }
