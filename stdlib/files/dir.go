package files

import (
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
)

// Dir is os.DirFS that does not wait for the other end of a FIFO. Unlike a
// Root, it follows links anywhere.
type Dir string

// Open implements fs.FS.
func (d Dir) Open(name string) (fs.File, error) {
	return os.OpenFile(filepath.Join(string(d), name), os.O_RDONLY|syscall.O_NONBLOCK, 0)
}
