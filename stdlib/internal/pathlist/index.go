package pathlist

import (
	"path"
	"slices"
	"strings"
)

// An Index finds which of many files an entry stands for, without trying each.
type Index struct {
	all    []string
	byName map[string][]string // by each name in their paths
}

// NewIndex takes paths from the repo's root.
func NewIndex(files []string) Index {
	index := Index{all: files, byName: map[string][]string{}}
	for _, file := range files {
		for name := range strings.SplitSeq(file, "/") {
			index.byName[name] = append(index.byName[name], file)
		}
	}
	return index
}

// Unmatched returns the entries that MayName none of the files.
func (x Index) Unmatched(entries []string) []string {
	return slices.DeleteFunc(slices.Clone(entries), func(entry string) bool {
		candidates := x.byName[path.Base(entry)]
		if IsPattern(entry) {
			candidates = x.all
		}
		return slices.ContainsFunc(candidates, func(file string) bool { return MayName(entry, file) })
	})
}

// IsPattern reports whether an entry may cover a file whose path lacks the entry's last name.
func IsPattern(entry string) bool {
	return path.Base(entry) == "." || strings.ContainsAny(entry, "*?{")
}
