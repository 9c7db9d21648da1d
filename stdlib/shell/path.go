package shell

import (
	"io/fs"
	"path/filepath"
	"runtime"
	"strings"
)

const separator = string(filepath.Separator)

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

// enter returns the folder after cd, which takes .. by the letter, whatever the symlinks.
func (f folder) enter(target Word) folder {
	path := native(target.Text)
	switch {
	case !target.Known || len(f.path)+len(path) > maxPath:
	case isRooted(path):
		return folder{path: filepath.Clean(onDriveOf(f.path, path))}
	case !f.unknown:
		return folder{path: filepath.Join(f.path, path)}
	}
	return folder{path: f.path, unknown: true, temp: target.IsTemp() || f.isTemp(target)}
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

// Paths returns the absolute paths that a word of c names. For the word that find
// hands over, it searches the disk. Where the line shows only a file's name, as in
// "$DIR/.env", it returns that name alone.
func (c Command) Paths(word Word) (paths []string) {
	names := []Word{word}
	if word.search != nil {
		names, _ = new(disk).find(word.search.find.folder(), word.search.find.Args)
	} else if !word.Known {
		names = nil
		for shape := range strings.SplitSeq(word.shape, nextShape) {
			names = append(names, Word{Text: shape, Known: !strings.Contains(shape, gap)})
		}
	}
	for _, name := range names {
		if path, ok := c.folder().locate(name); ok {
			paths = append(paths, path)
		} else if base := name.Text[strings.LastIndexByte(name.Text, '/')+1:]; base != "" && !strings.Contains(base, gap) {
			paths = append(paths, base)
		}
	}
	return paths
}

// FoundBy returns the find command for whose files the word stands, or nil.
func (w Word) FoundBy() *Command {
	if w.search == nil {
		return nil
	}
	return w.search.find
}
