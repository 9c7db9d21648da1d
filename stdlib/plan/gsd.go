package plan

import (
	"cmp"
	"io/fs"
	"path"
	"slices"
	"strconv"
	"strings"

	"planhooks/stdlib/internal/fsread"
	"planhooks/stdlib/internal/pathlist"
	"planhooks/stdlib/markdown"
)

func (r *reader) hasGSDTasks() bool {
	return slices.ContainsFunc(r.elements, func(e element) bool {
		tag := lowerASCII(r.Lines[e.from].Text)
		return !e.fenced && attribute(tag, "type") != "" && attribute(tag, "id") == ""
	})
}

// readGSD reads a plan whose tasks are <task> elements without ids. They are numbered in order, as their names usually are.
func (r *reader) readGSD() {
	p := r.plan
	r.FailIfHidden("tasks", opensElement)
	for _, e := range r.elements {
		if e.fenced || !r.isWhole(e) {
			continue
		}
		task := parseElement(r.Lines[e.from:e.to])
		_, task.Title = cutLabel(task.Title)
		task.ID = strconv.Itoa(len(p.Tasks) + 1)
		p.Tasks = append(p.Tasks, task)
		r.claim(e)
	}
	for _, l := range r.headerList("files_modified") {
		p.Files = append(p.Files, pathlist.Listed(strings.Trim(l.Text, "[]"))...)
	}
	p.DeclaresFiles = len(p.Files) > 0
	p.Checks = checksIn(r.tagged("verification"), inSection)
	if objective := r.tagged("objective"); len(objective) > 0 {
		p.Title = cmp.Or(objective[0].Text, p.Title)
	}
}

// tagged returns the lines between a tag and its end, each on a line of its own.
func (r *reader) tagged(name string) []markdown.Line {
	find := func(lines []markdown.Line, tag string) int {
		return slices.IndexFunc(lines, func(l markdown.Line) bool { return l.Kind == markdown.Visible && strings.EqualFold(l.Text, tag) })
	}
	start := find(r.Lines, "<"+name+">")
	if start < 0 {
		return nil
	}
	lines := r.Lines[start+1:]
	return lines[:max(0, find(lines, "</"+name+">"))]
}

// hasGSDSummary reports whether GSD has carried a plan out, which it shows by writing NN-MM-SUMMARY.md beside it.
func hasGSDSummary(name string, folder []string) bool {
	summary := strings.TrimSuffix(strings.ToUpper(name), "PLAN.MD") + "SUMMARY.md"
	return slices.ContainsFunc(folder, func(other string) bool { return strings.EqualFold(other, summary) })
}

// PathFromSummary returns the GSD plan that a file is the summary of, or "".
func PathFromSummary(name string) string {
	stem, isSummary := strings.CutSuffix(name, "SUMMARY.md")
	if !isSummary {
		return ""
	} else if f := formatAt(stem + "PLAN.md"); f == nil || f.name != GSD {
		return ""
	}
	return stem + "PLAN.md"
}

func readGSDProgress(fsys fs.FS, p *Plan) error {
	folder, err := fsread.Names(fsys, path.Dir(p.Path))
	if hasGSDSummary(path.Base(p.Path), folder) {
		p.ship()
	}
	return err
}
