package shell

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
)

// disk is the file system as the line has left it so far.
type disk struct {
	changed map[string]kind
	folders map[string]bool // those that list has come across, links aside
	entries int             // folder entries looked at
}

type kind int

const (
	untouched kind = iota
	removed
	madeFile
	madeFolder
	parentOfWrite // a folder, unless the write inside it fails
)

func (k kind) isFolder() bool { return k == madeFolder || k == parentOfWrite }

func (d *disk) record(write Write) {
	if d.changed == nil {
		d.changed = map[string]kind{}
	}
	switch {
	case write.Remove:
		d.changed[write.Path] = removed
		return
	case write.Folder || write.Tree:
		d.changed[write.Path] = madeFolder
	case !d.isFolder(write.Path):
		d.changed[write.Path] = madeFile
	}
	for dir := filepath.Dir(write.Path); !d.changed[dir].isFolder(); dir = filepath.Dir(dir) {
		d.changed[dir] = parentOfWrite
	}
}

func (d *disk) isFolder(path string) bool {
	if k := d.changed[path]; k != untouched {
		return k.isFolder()
	}
	return isFolder(path)
}

// dependsOnEarlier reports whether path is a folder or not depending on whether an earlier
// command succeeds. A mkdir of that very path is taken to succeed.
func (d *disk) dependsOnEarlier(path string) bool {
	return d.changed[path] != madeFolder && d.isFolder(path) != isFolder(path)
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// hasType reports whether path itself, not what it points to, is of the given type.
func hasType(path string, mode fs.FileMode) bool {
	info, err := os.Lstat(path)
	return err == nil && info.Mode()&mode != 0
}

func isLink(path string) bool { return hasType(path, fs.ModeSymlink) }

// list returns the names in a folder, sorted. It reports false once the line has looked at too many.
func (d *disk) list(dir string) (names []string, ok bool) {
	if d.entries++; d.entries > maxEntries {
		return nil, false
	}
	if d.folders == nil {
		d.folders = map[string]bool{}
	}
	if d.changed[dir] != removed && isFolder(dir) {
		if f, err := os.Open(dir); err == nil {
			entries, _ := f.ReadDir(maxEntries)
			f.Close()
			for _, entry := range entries {
				if names = append(names, entry.Name()); entry.IsDir() {
					d.folders[child(dir, entry.Name())] = true
				}
			}
		}
	}
	d.entries += len(names)
	if d.changed[dir].isFolder() {
		d.entries += len(d.changed)
		for path := range d.changed {
			if path != dir && filepath.Dir(path) == dir {
				names = append(names, filepath.Base(path))
			}
		}
	}
	names = slices.DeleteFunc(names, func(name string) bool { return d.changed[child(dir, name)] == removed })
	slices.Sort(names)
	return slices.Compact(names), d.entries <= maxEntries
}

// checkoutRoot returns the nearest folder at or above dir that holds a .git.
func checkoutRoot(dir string) (root string, found bool) {
	for {
		if _, err := os.Lstat(filepath.Join(dir, ".git")); err == nil {
			return dir, true
		}
		parent := filepath.Dir(dir)
		if parent == dir {
			return "", false
		}
		dir = parent
	}
}
