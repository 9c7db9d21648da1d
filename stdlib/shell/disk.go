package shell

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
)

const separator = string(filepath.Separator)

// disk is the file system as the line has left it so far.
type disk struct {
	changed map[string]kind
	entries int // folder entries looked at
}

type kind int

const (
	untouched kind = iota
	removed
	madeFile
	madeFolder
	holdsChange // a folder, unless the write inside it fails
)

func (k kind) isFolder() bool { return k == madeFolder || k == holdsChange }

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
		d.changed[dir] = holdsChange
	}
}

func (d *disk) isFolder(path string) bool {
	if k := d.changed[path]; k != untouched {
		return k.isFolder()
	}
	return isFolder(path)
}

// inDoubt reports whether it takes an earlier command's success to tell if path is a folder,
// other than a mkdir of that very path.
func (d *disk) inDoubt(path string) bool {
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

// list returns the names in a folder, sorted. It reports false once the line has looked at too many.
func (d *disk) list(dir string) (names []string, ok bool) {
	if d.entries++; d.entries > maxEntries {
		return nil, false
	}
	if d.changed[dir] != removed && isFolder(dir) {
		if f, err := os.Open(dir); err == nil {
			names, _ = f.Readdirnames(maxEntries)
			f.Close()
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

// glob expands a pattern as bash does: * skips dot files, and a pattern that matches nothing stays.
func (d *disk) glob(in folder, pattern string) (matches []string, ok bool) {
	literal := []string{unescape(pattern, unquoted)}
	if !hasWildcard(pattern) {
		return literal, true
	}
	if strings.Contains(pattern, "[:") {
		return nil, false
	}
	matches = []string{""}
	searched := false
	for segment := range strings.SplitAfterSeq(pattern, "/") {
		name, isDir := strings.CutSuffix(segment, "/")
		if name == "" || name == "." || name == ".." || !searched && !hasWildcard(name) {
			for i := range matches {
				matches[i] += unescape(segment, unquoted)
			}
			continue
		}
		var next []string
		for _, prefix := range matches {
			dir, ok := in.locate(known(prefix + "."))
			if !ok {
				return nil, false
			}
			entries, ok := d.list(dir)
			if !ok {
				return nil, false
			}
			for _, entry := range entries {
				if matchesName(name, entry) && (!isDir || d.isFolder(child(dir, entry))) {
					next = append(next, prefix+entry+segment[len(name):])
				}
			}
		}
		if matches, searched = next, true; len(matches) == 0 {
			return literal, true
		}
	}
	return matches, true
}

func matchesName(pattern, name string) bool {
	ok, _ := path.Match(strings.ReplaceAll(pattern, "[!", "[^"), name)
	return ok && (name[0] != '.' || pattern[0] == '.')
}

func hasWildcard(pattern string) bool {
	bracket := false
	for i := 0; i < len(pattern); i++ {
		switch b := pattern[i]; {
		case b == '\\':
			i++
		case b == '*', b == '?', b == ']' && bracket:
			return len(pattern) <= maxPath
		case b == '[':
			bracket = true
		}
	}
	return false
}

// locate makes a path absolute. A .. is collapsed only after a real folder, never after a symlink.
func (f folder) locate(name Word) (path string, ok bool) {
	path = native(name.Text)
	switch {
	case !name.Known || path == "" || len(path) > maxPath:
		return "", false
	case isRooted(path):
		path = onDriveOf(f.path, path)
	case f.unknown:
		return "", false
	default:
		path = child(f.path, path)
	}
	if !strings.Contains(path, "..") {
		return filepath.Clean(path), true
	}
	volume := filepath.VolumeName(path)
	out := volume + separator
	for part := range strings.SplitSeq(path[len(volume):], separator) {
		switch {
		case part == "" || part == ".":
		case part == ".." && !strings.Contains(out, separator+"..") && hasType(out, fs.ModeDir):
			out = filepath.Dir(out)
		default:
			out = child(out, part)
		}
	}
	return out, true
}

// child joins without cleaning, which would collapse a .. that follows a symlink.
func child(dir, name string) string { return strings.TrimSuffix(dir, separator) + separator + name }

func native(path string) string {
	if runtime.GOOS == "windows" {
		return filepath.FromSlash(fromGitBash(path))
	}
	return path
}

// fromGitBash turns /c/Users into C:/Users.
func fromGitBash(path string) string {
	rest, rooted := strings.CutPrefix(path, "/")
	if drive, rest, _ := strings.Cut(rest, "/"); rooted && isLetter(drive) {
		return strings.ToUpper(drive) + ":/" + rest
	}
	return path
}

func isRooted(path string) bool { return filepath.IsAbs(path) || strings.HasPrefix(path, separator) }

// onDriveOf gives a rooted Windows path that names no drive the drive of dir.
func onDriveOf(dir, path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.VolumeName(dir) + path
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
