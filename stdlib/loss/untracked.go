package loss

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"planhooks/stdlib/anyof"
)

// untracked returns the work in a file or folder of which git tracks nothing.
func (v *inventory) untracked(r *repo, path string, kind Kind) []Loss {
	work, known := v.walked[path]
	if known {
		return work
	}
	if v.isInOutputFolder(r, path, kind) {
		return v.workKeptIn(path)
	}
	if !v.walk(r, path, kind, &work) {
		whole := v.describe(r, path, kind)
		whole.TooLarge, whole.Size, whole.Changed = true, 0, time.Time{}
		work = []Loss{sum(whole, work)}
	}
	v.walked[path] = work
	return work
}

// sum adds the sizes of the parts to whole, and gives it the time of the oldest.
func sum(whole Loss, parts []Loss) Loss {
	for _, part := range parts {
		if whole.Size += part.Size; whole.Changed.IsZero() || part.Changed.Before(whole.Changed) {
			whole.Changed = part.Changed
		}
	}
	return whole
}

// isInOutputFolder looks at the folders on the way to a path, as far up as its repo or a kept folder.
func (v *inventory) isInOutputFolder(r *repo, path string, kind Kind) bool {
	top := innermost(v.kept, path)
	if r != nil {
		top = r.root
	}
	for folder := filepath.Dir(path); len(folder) > len(top) && folder != filepath.Dir(folder); folder = filepath.Dir(folder) {
		folderKind := kind
		if r != nil && !anyof.Word(filepath.Base(folder), keptOutputFolders) {
			folderKind = r.otherKind(below(r.root, folder))
		}
		if v.isOutput(folder, folderKind) {
			return true
		}
	}
	return false
}

// isOutput reports whether a folder is one that a tool remakes.
func (v *inventory) isOutput(folder string, kind Kind) bool {
	if slices.Contains(v.kept, folder) {
		return false
	}
	if (kind == Ignored || kind == Unversioned && !v.isOutside(folder)) && isOutputFolder(filepath.Base(folder)) {
		return true
	}
	return slices.ContainsFunc(strings.Fields(toolFolderMarks), func(mark string) bool { return v.info(filepath.Join(folder, mark)) != nil })
}

// walk adds the work at and under a path. It reports false once the line has looked at too many entries.
func (v *inventory) walk(r *repo, path string, kind Kind, work *[]Loss) bool {
	info := v.info(path)
	if r != nil && r.status.Others[below(r.root, path)] {
		kind = Ignored
	}
	switch {
	case info == nil:
	case !info.IsDir():
		if (hasContent(info) || info.Mode().IsRegular()) && !isOutputFile(path, info, kind) {
			*work = append(*work, v.describe(r, path, kind))
		}
	case v.isDisposable(path) || v.isOutput(path, kind):
		*work = append(*work, v.workKeptIn(path)...)
	case v.repoOf(path) != r:
		*work = append(*work, v.work(path)...)
	default:
		names, complete := v.list(path)
		return !slices.ContainsFunc(names, func(name string) bool { return !v.walk(r, filepath.Join(path, name), kind, work) }) && complete
	}
	return true
}

// list returns the names in a folder, as far as the limit on entries allows.
func (v *inventory) list(path string) (names []string, complete bool) {
	if v.entries >= maxEntries {
		return nil, false
	}
	if folder, err := os.Open(path); err == nil {
		names, _ = folder.Readdirnames(maxEntries - v.entries)
		folder.Close()
	}
	v.entries += len(names)
	return names, v.entries < maxEntries
}
