package git

import (
	"path/filepath"
	"strings"

	"planhooks/stdlib/files"
)

// Superproject returns the checkout that has this one as a submodule, or nil. It starts no process.
func (r *Repo) Superproject() *Repo {
	parent := Find(filepath.Dir(r.Root))
	if parent == nil || parent.Root == r.Root {
		return nil
	}
	place, _ := files.Relative(parent.Root, r.Root)
	for line := range strings.Lines(readTrimmed(parent.Root, ".gitmodules")) {
		key, value, _ := strings.Cut(line, "=")
		if strings.EqualFold(strings.TrimSpace(key), "path") && strings.Trim(value, " \t\r\n\"/") == place {
			return parent
		}
	}
	return nil
}
