//go:build unix

package doctor

import "syscall"

func isWritable(dir string) bool {
	const writeAndEnter = 0o3
	return syscall.Access(dir, writeAndEnter) == nil
}
