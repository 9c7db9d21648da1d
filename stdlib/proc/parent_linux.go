package proc

import "syscall"

// endWithParent covers SIGKILL, which cannot be caught.
func endWithParent(attributes *syscall.SysProcAttr) { attributes.Pdeathsig = syscall.SIGKILL }
