// Package install registers planhooks with hosts and with git, and takes it out
// again, keeping all else in the files that it edits.
package install

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"planhooks/stdlib/files"
)

// Edit is a change to one file that has not been made yet.
type Edit struct {
	Path string
	// Quiet is set if it is not worth a word unless it changes the file.
	Quiet bool
	// change gets nil for an absent file. Giving nil for one that exists removes it.
	change     func(old []byte) ([]byte, error)
	executable bool
	// folders is how many of those above a removed file go too, if they are left empty.
	folders int
}

// Create is an edit that leaves a file alone if it exists.
func Create(path string, content []byte) Edit {
	return Edit{Path: path, change: func(old []byte) ([]byte, error) {
		if old != nil {
			return old, nil
		}
		return content, nil
	}}
}

// Remove is an edit that removes a file under a root if planhooks wrote its text, and the folders that this leaves empty.
func Remove(root, name string, isOurs func(text string) bool) Edit {
	path := filepath.Join(root, name)
	return Edit{Path: path, folders: strings.Count(name, "/"), change: func(old []byte) ([]byte, error) {
		if !isLink(path) && isOurs(files.Text(old)) {
			return nil, nil
		}
		return old, nil
	}}
}

// Preview gives the file as it is, and as the edit would leave it.
func (e Edit) Preview() (old, updated []byte, err error) {
	if old, err = files.ReadRegular(e.Path); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, nil, err
	}
	updated, err = e.change(old)
	if fault, ok := errors.AsType[*files.Error](err); ok {
		fault.Path = e.Path
	}
	return old, updated, err
}

// Apply makes the edit, and reports whether the file changed.
func (e Edit) Apply() (changed bool, err error) {
	old, updated, err := e.Preview()
	switch {
	case err != nil || bytes.Equal(old, updated):
		return false, err
	case updated == nil:
		return true, e.remove()
	}
	if err := files.Update(e.Path, e.change); err != nil || old != nil || !e.executable {
		return true, err
	}
	return true, makeExecutable(e.Path)
}

// makeExecutable lets those run a file who may read it, and so follows the umask.
func makeExecutable(path string) error {
	info, err := os.Stat(path)
	if err != nil {
		return err
	}
	return os.Chmod(path, info.Mode()|(info.Mode()&0o444)>>2)
}

func (e Edit) remove() error {
	err := os.Remove(e.Path)
	for dir, left := filepath.Dir(e.Path), e.folders; left > 0; dir, left = filepath.Dir(dir), left-1 {
		if info, err := os.Lstat(dir); err != nil || !info.IsDir() || os.Remove(dir) != nil {
			break
		}
	}
	return err
}

func isLink(path string) bool {
	_, err := os.Readlink(path)
	return err == nil
}
