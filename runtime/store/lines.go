package store

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/rogpeppe/go-internal/lockedfile"
)

const maxLockWait = 1500 * time.Millisecond

// tornEnd closes a torn line so that it stays invalid: the start of 123 is a number too.
const tornEnd = "!\n"

// Lines is a locked file that grows a line at a time. Appending needs no sync
// to be safe: a kill can tear only the newest line, which readers skip.
type Lines struct {
	*lockedfile.File
	Size int64
}

// OpenLines waits for the file's lock, which Close releases. It gives up after
// maxLockWait, so that a suspended holder cannot keep every hook from answering.
func OpenLines(path string) (*Lines, error) {
	var lines *Lines
	opened, left := make(chan error), make(chan struct{})
	go func() {
		var err error
		lines, err = lockLines(path)
		select {
		case opened <- err:
		case <-left:
			if err == nil {
				lines.Close()
			}
		}
	}()
	select {
	case err := <-opened:
		return lines, err
	case <-time.After(maxLockWait):
		close(left)
		return nil, fmt.Errorf("%s stays locked by another process", path)
	}
}

func lockLines(path string) (*Lines, error) {
	const flags = os.O_RDWR | os.O_CREATE
	file, err := lockedfile.OpenFile(path, flags, 0o600)
	if errors.Is(err, fs.ErrNotExist) {
		if err = makePrivateDir(filepath.Dir(path)); err == nil {
			file, err = lockedfile.OpenFile(path, flags, 0o600)
		}
	}
	if err != nil {
		return nil, err
	}
	info, err := file.Stat()
	if err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return &Lines{File: file, Size: info.Size()}, nil
}

// Append adds text, which ends in a newline, on a line of its own.
func (l *Lines) Append(text string) error {
	var last [1]byte
	if _, err := l.ReadAt(last[:], l.Size-1); err == nil && last[0] != '\n' {
		text = tornEnd + text
	}
	written, err := l.WriteAt([]byte(text), l.Size)
	l.Size += int64(written)
	return err
}

// Text reads all the lines.
func (l *Lines) Text() (string, error) {
	data := make([]byte, l.Size)
	_, err := l.ReadAt(data, 0)
	return string(data), err
}

// shrinkTo replaces the lines by fewer that mean the same. They go to the end
// first, where they outrank whatever a kill leaves of the start.
func (l *Lines) shrinkTo(text string) error {
	if int64(len(text)) >= l.Size {
		return nil
	}
	if err := l.Append(text); err != nil {
		return err
	}
	if _, err := l.WriteAt([]byte(text), 0); err != nil {
		return err
	}
	l.Size = int64(len(text))
	return l.Truncate(l.Size)
}

// Clear empties the file.
func (l *Lines) Clear() error {
	l.Size = 0
	return l.Truncate(0)
}
