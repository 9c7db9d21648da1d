package files

import (
	"os"
	"path/filepath"
	"strings"
)

// As many links as Linux follows in one path.
const maxLinks = 40

// Resolve gives the place that a write to an absolute path would reach. Unlike
// filepath.EvalSymlinks it accepts paths and link targets that do not exist yet.
func Resolve(path string) string {
	resolved, rest := splitVolume(path)
	for links := 0; rest != ""; {
		var name string
		name, rest, _ = strings.Cut(rest, "/")
		next := filepath.Join(resolved, name)
		target, err := os.Readlink(next)
		if err != nil || links == maxLinks {
			resolved = next
			continue
		}
		links++
		if filepath.IsAbs(target) {
			resolved, target = splitVolume(target)
		}
		rest = filepath.ToSlash(target) + "/" + rest
	}
	return resolved
}

func splitVolume(path string) (top, rest string) {
	volume := filepath.VolumeName(path)
	return volume + string(filepath.Separator), strings.TrimLeft(filepath.ToSlash(path[len(volume):]), "/")
}

// Relative gives path from dir with forward slashes, and whether it lies in dir.
func Relative(dir, path string) (string, bool) {
	relative, err := filepath.Rel(dir, path)
	if err != nil || (relative != "." && !filepath.IsLocal(relative)) {
		return "", false
	}
	return filepath.ToSlash(relative), true
}

// Absolute puts a relative path under dir. It leaves .. for Resolve, since a
// link before it changes where it leads.
func Absolute(dir, path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return dir + string(filepath.Separator) + path
}

// Contains reports whether path is dir or lies in it.
func Contains(dir, path string) bool {
	_, inside := Relative(dir, path)
	return inside
}

// Resolver resolves many paths while no link changes, and each folder only once.
type Resolver map[string]string

// Folder resolves the links on the way to a file, but not the file itself.
func (r Resolver) Folder(path string) string {
	folder, name := filepath.Split(path)
	if r[folder] == "" {
		r[folder] = Resolve(folder)
	}
	return filepath.Join(r[folder], name)
}
