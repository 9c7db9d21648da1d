package loss

import (
	"path/filepath"
	"strings"

	"planhooks/stdlib/anyof"
)

// gitFolderOf returns the .git that a path is or lies in, or "".
func gitFolderOf(path string) string {
	if before, _, found := strings.Cut(path+separator, separator+".git"+separator); found {
		return before + separator + ".git"
	}
	return ""
}

// gitFolder returns the loss of a repo, if a path is its git folder or a part that it cannot do without.
func (v *inventory) gitFolder(path string) []Loss {
	folder := gitFolderOf(path)
	part, _, _ := strings.Cut(below(folder, path), "/")
	r := v.repoOf(filepath.Dir(folder))
	if r == nil || v.filesOnly || !v.isFolder(folder) || part != "" && !anyof.Word(part, gitData) || strings.HasSuffix(path, ".lock") {
		return nil
	}
	if folder != v.gitDir {
		unpushed, err := r.HasUnpushed(v.ctx)
		if v.check(err); !unpushed {
			return nil
		}
	}
	if _, known := v.walked[folder]; !known {
		whole := v.describe(r, folder, Repository)
		whole.Size = 0
		whole.TooLarge = !v.measure(folder, &whole)
		v.walked[folder] = []Loss{whole}
	}
	return v.walked[folder]
}

// measure adds each file under a folder to whole, and reports whether it has seen them all.
func (v *inventory) measure(folder string, whole *Loss) bool {
	names, complete := v.list(folder)
	for _, name := range names {
		if path := filepath.Join(folder, name); v.isFolder(path) {
			complete = v.measure(path, whole) && complete
		} else if v.info(path) != nil {
			*whole = sum(*whole, []Loss{v.describe(nil, path, Repository)})
		}
	}
	return complete
}
