package store

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/rogpeppe/go-internal/lockedfile"
)

// Lines is a locked file that grows a line at a time. Appending needs no sync
// to be safe: a kill can tear only the newest line, which readers skip.
type Lines struct {
	*lockedfile.File
	Size int64
}

// OpenLines waits for the file's lock, which Close releases.
func OpenLines(path string) (*Lines, error) {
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
		text = "\n" + text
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

// Clear empties the file.
func (l *Lines) Clear() error {
	l.Size = 0
	return l.Truncate(0)
}
