package plan

import (
	"slices"

	"planhooks/stdlib/internal/pathlist"
)

// Covers reports whether a repo-relative path is in the plan's file set.
// Where the paths were only picked out of prose, their folders are the file set,
// and prose that names no path sets no bounds.
func (p *Plan) Covers(file string) bool {
	file = pathlist.Clean(file)
	fromProse := !p.Format.row().declaresFiles
	return fromProse && len(p.Files) == 0 || slices.ContainsFunc(p.Files, func(entry string) bool {
		if fromProse {
			entry = pathlist.FolderOf(entry)
		}
		return pathlist.Covers(entry, file)
	})
}
