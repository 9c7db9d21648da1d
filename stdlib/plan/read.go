package plan

import (
	"errors"
	"io"
	"io/fs"
	"slices"
	"strings"
	"syscall"

	"planhooks/stdlib/files"
)

// findFile returns the path of name in dir, in any letter case if the exact one is missing, or "".
func findFile(entries []string, dir, name string) (string, error) {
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

// list returns nothing for a folder that is absent or is a file.
func list(fsys fs.FS, dir string) ([]fs.DirEntry, error) {
	entries, err := fs.ReadDir(fsys, dir)
	if err == nil || isAbsent(err) {
		return entries, nil
	}
	if info, statErr := fs.Stat(fsys, dir); statErr == nil && !info.IsDir() {
		return nil, nil
	}
	return nil, unreadable(dir, err)
}

// read returns up to limit bytes, and nil for a file that is absent.
func read(fsys fs.FS, name string, limit int64) ([]byte, error) {
	file, err := fsys.Open(name)
	if isAbsent(err) {
		return nil, nil
	} else if err != nil {
		return nil, unreadable(name, err)
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, limit))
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

// listNames is list for callers that need only names. In an os.Root, that saves a stat of every entry.
func listNames(fsys fs.FS, dir string) ([]string, error) {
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
	entries, err := list(fsys, dir)
	names := make([]string, len(entries))
	for i, entry := range entries {
		names[i] = entry.Name()
	}
	return names, err
}
