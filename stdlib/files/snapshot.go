package files

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// Snapshot is what a file held before a program rewrote it.
type Snapshot struct {
	Name string
	path string
	data []byte
	mode fs.FileMode
}

// Snapshot remembers a file of the root.
func (r *Root) Snapshot(name string) (Snapshot, error) {
	inside, err := r.locate(name)
	if err != nil {
		return Snapshot{}, err
	}
	path := Absolute(r.dir, inside)
	info, err := os.Stat(path)
	if err != nil {
		return Snapshot{}, err
	}
	data, err := ReadRegular(path)
	return Snapshot{name, path, data, info.Mode()}, err
}

// Changed reports whether the file now holds something else, or is gone.
func (s Snapshot) Changed() bool {
	data, err := ReadRegular(s.path)
	return err != nil || !bytes.Equal(data, s.data)
}

// Restore writes the bytes back in place, since a full disk has no room for a
// second file. If even that fails, it keeps them elsewhere and says where.
func (s Snapshot) Restore() error {
	err := os.WriteFile(s.path, s.data, s.mode)
	if err == nil {
		return nil
	}
	spare, spareErr := os.CreateTemp("", "planhooks-*-"+filepath.Base(s.path))
	if spareErr == nil {
		_, spareErr = spare.Write(s.data)
		spareErr = errors.Join(spareErr, spare.Close())
	}
	if spareErr != nil {
		return fmt.Errorf("%s is damaged and cannot be restored, so write it again: %w", s.Name, err)
	}
	return fmt.Errorf("%s is damaged and cannot be restored, so copy it back from %s: %w", s.Name, spare.Name(), err)
}
