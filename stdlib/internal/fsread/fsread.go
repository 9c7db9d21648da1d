// Package fsread reads folders and files that may be absent. Any other fault is a *files.Error.
package fsread

import (
	"errors"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"
	"syscall"

	"planhooks/stdlib/files"
)

// MaxBytes is the size above which a spec's file is refused.
const MaxBytes = 4 << 20

// Find returns the path of name in dir, in any letter case if the exact one is missing, or "".
func Find(entries []string, dir, name string) (string, error) {
	var found []string
	for _, entry := range entries {
		if entry == name {
			return dir + "/" + name, nil
		}
		if strings.EqualFold(entry, name) {
			found = append(found, dir+"/"+entry)
		}
	}
	slices.Sort(found)
	switch len(found) {
	case 0:
		return "", nil
	case 1:
		return found[0], nil
	}
	return "", &files.Error{Path: found[0], Line: 1, Text: found[1] + " differs from this file only in letter case; keep one, named " + name}
}

func isAbsent(err error) bool {
	return errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR)
}

// Entries lists a folder. It returns nothing for a folder that is absent or is a file.
func Entries(fsys fs.FS, dir string) ([]fs.DirEntry, error) {
	entries, err := fs.ReadDir(fsys, dir)
	if err == nil || isAbsent(err) {
		return entries, nil
	}
	if info, statErr := fs.Stat(fsys, dir); statErr == nil && !info.IsDir() {
		return nil, nil
	}
	return nil, unreadable(dir, err)
}

// File returns a file's bytes, or nil if it is absent. Of one that is too large it returns one byte more than MaxBytes.
func File(fsys fs.FS, name string) ([]byte, error) {
	file, err := fsys.Open(name)
	if isAbsent(err) {
		return nil, nil
	} else if err != nil {
		return nil, unreadable(name, err)
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, MaxBytes+1))
	if err != nil {
		return nil, unreadable(name, err)
	}
	return data, nil
}

func unreadable(name string, err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return &files.Error{Path: name, Line: 1, Text: "cannot be read: " + err.Error()}
}

// Names is Entries for callers that need only names. In an os.Root, that saves a stat of every entry.
func Names(fsys fs.FS, dir string) ([]string, error) {
	file, err := fsys.Open(dir)
	if isAbsent(err) {
		return nil, nil
	} else if err != nil {
		return nil, unreadable(dir, err)
	}
	defer file.Close()
	if folder, ok := file.(interface{ Readdirnames(int) ([]string, error) }); ok {
		if names, err := folder.Readdirnames(-1); err == nil {
			return names, nil
		}
	}
	entries, err := Entries(fsys, dir)
	names := make([]string, len(entries))
	for i, entry := range entries {
		names[i] = entry.Name()
	}
	return names, err
}

// Parse hands a file to a parser.
func Parse[T any](fsys fs.FS, name string, parse func(string, []byte) (T, error)) (T, error) {
	data, err := File(fsys, name)
	if err != nil {
		var unread T
		return unread, err
	}
	return parse(name, data)
}

// IsMarkdown reports whether a file is named like a Markdown file.
func IsMarkdown(name string) bool { return strings.EqualFold(path.Ext(name), ".md") }

// IsFolder reports whether an entry is a folder that is not hidden, or may be a link to one.
func IsFolder(entry fs.DirEntry) bool {
	linked := entry.Type()&fs.ModeSymlink != 0 && !IsMarkdown(entry.Name())
	return (entry.IsDir() || linked) && entry.Name()[0] != '.'
}

// Join is errors.Join that names a fault once, however many ways it was reached.
func Join(a, b error) error {
	if b == nil || errors.Is(a, b) {
		return a
	}
	if a == nil {
		return b
	}
	return errors.Join(a, b)
}
