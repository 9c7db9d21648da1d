package files

import (
	"os"
	"syscall"
	"time"
)

// ChangeTime tells when a file was last written or made.
func ChangeTime(path string) (time.Time, error) {
	info, err := os.Lstat(path)
	if err != nil {
		return time.Time{}, err
	}
	made := info.Sys().(*syscall.Win32FileAttributeData).CreationTime.Nanoseconds()
	return time.Unix(0, max(made, info.ModTime().UnixNano())), nil
}
