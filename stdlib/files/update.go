package files

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"

	"github.com/natefinch/atomic"
	"github.com/rogpeppe/go-internal/lockedfile"
)

// Update replaces the file at an absolute path by what change makes of it (of
// nil, if it is absent). Parallel updates take turns, and a reader or a crash
// sees the old file or the new one. Links and the file's mode are kept, a
// new file follows the umask, and an unchanged file is left alone.
func Update(path string, change func(old []byte) ([]byte, error)) error {
	path = Resolve(path)
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	newMode, unlock, err := lockBeside(path)
	if err != nil {
		return err
	}
	defer unlock()

	old, err := ReadRegular(path)
	absent := errors.Is(err, fs.ErrNotExist)
	if err != nil && !absent {
		return err
	}
	updated, err := change(old)
	createsFile := absent && updated != nil
	if err != nil || bytes.Equal(old, updated) && !createsFile {
		return err
	}
	if err := atomic.WriteFile(path, bytes.NewReader(updated)); err != nil || !absent {
		return err
	}
	return os.Chmod(path, newMode)
}

// ReadRegular is os.ReadFile that does not wait on a FIFO or a device.
func ReadRegular(path string) ([]byte, error) {
	file, err := os.OpenFile(path, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	size, err := regularSize(file, path)
	if err != nil {
		return nil, err
	}
	data := make([]byte, size)
	read, err := io.ReadFull(file, data)
	if errors.Is(err, io.ErrUnexpectedEOF) {
		err = nil // it has shrunk meanwhile
	}
	return data[:read], err
}

// lockBeside locks a neighbour of the file, since the file itself is replaced.
// The holder removes it, so a waiter must check that its lock is still the one.
// The lock is a new file, so its mode tells what the umask leaves to one.
func lockBeside(path string) (newMode fs.FileMode, unlock func(), err error) {
	name := filepath.Join(filepath.Dir(path), "."+filepath.Base(path)+".lock")
	if _, err := os.Readlink(name); err == nil {
		return 0, nil, &Error{Path: name, Text: "a link stands in the place of this lock file; remove it"}
	}
	for {
		lock, err := lockedfile.OpenFile(name, os.O_RDWR|os.O_CREATE, 0o666)
		if err != nil {
			return 0, nil, err
		}
		held, _ := lock.Stat()
		if current, err := os.Stat(name); err == nil && os.SameFile(held, current) {
			return current.Mode(), func() { os.Remove(name); lock.Close() }, nil
		}
		lock.Close()
	}
}
