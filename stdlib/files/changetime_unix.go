//go:build unix

package files

import (
	"time"

	"golang.org/x/sys/unix"
)

// ChangeTime tells when a file was last written, made or moved. Unlike its time of modification, no program can set it back.
func ChangeTime(path string) (time.Time, error) {
	var stat unix.Stat_t
	err := unix.Lstat(path, &stat)
	return time.Unix(stat.Ctim.Unix()), err
}
