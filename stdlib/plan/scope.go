package plan

import (
	"path"
	"slices"
	"strings"

	"planhooks/stdlib/internal/filekind"
	"planhooks/stdlib/internal/pathlist"
	"planhooks/stdlib/lists"
)

// Fit says how a file stands to a plan.
type Fit int

// The fits, from best to worst.
const (
	Inside       Fit = iota // or the plan sets no bounds
	MaybeOutside            // the plan's prose does not seem to speak of it
	Outside                 // the plan declares its files, and this is none of them
)

// Fit judges a repo-relative path. Lock files, generated files and the plan tools' own state are inside every plan.
func (p *Plan) Fit(file string) Fit {
	file = pathlist.Clean(file)
	switch {
	case p.DeclaresFiles && p.hasEntryFor(file, pathlist.Covers):
		return Inside
	case file == p.Path || filekind.IsGenerated(file) || IsToolState(file):
		return Inside
	case !p.DeclaresFiles:
		if p.proseCovers(file) {
			return Inside
		}
		return MaybeOutside
	case slices.ContainsFunc(p.Tasks, func(t Task) bool { return !t.DeclaresFiles && t.MayName(file) }):
		return Inside
	}
	return Outside
}

// hasEntryFor tries only those of Files that are patterns, or that end in a name of the file's path.
func (p *Plan) hasEntryFor(file string, matches func(entry, file string) bool) bool {
	if p.entries == nil {
		p.entries = map[string][]string{}
		for _, entry := range p.Files {
			name := path.Base(entry)
			if pathlist.IsPattern(entry) {
				name = ""
			}
			p.entries[name] = append(p.entries[name], entry)
		}
	}
	return slices.ContainsFunc(strings.Split("/"+file, "/"), func(name string) bool {
		return slices.ContainsFunc(p.entries[name], func(entry string) bool { return matches(entry, file) })
	})
}

// Covers reports whether a file is Inside.
func (p *Plan) Covers(file string) bool { return p.Fit(file) == Inside }

// MayName reports whether one of the task's paths stands for a repo-relative file, perhaps by only its end.
func (t Task) MayName(file string) bool {
	return slices.ContainsFunc(t.Files, func(entry string) bool { return pathlist.MayName(entry, file) })
}

// Mentioned returns every path in the plan's text, in order. Many are there only to be read.
func (p *Plan) Mentioned() []string { return mentionedInText(p.text) }

func mentionedInText(text string) (paths []string) {
	for line := range strings.Lines(text) {
		paths = append(paths, pathlist.Mentioned(strings.TrimSpace(line))...)
	}
	return lists.Unique(paths)
}
