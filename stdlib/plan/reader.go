package plan

import (
	"slices"
	"strings"

	"planhooks/stdlib/markdown"
)

// Parse reads a plan. The repo-relative name tells the format; any name that no other tool uses is a lane plan.
func Parse(name string, data []byte) (*Plan, error) {
	format := formatAt(name)
	r := &reader{plan: &Plan{Path: name, Format: format.name}}
	options := markdown.Options{FrontMatter: true}
	if format.hasElements {
		options.Element = r.findElement
	}
	r.Document = markdown.Scan(name, data, options)
	r.notProse = make([]bool, len(r.Lines))
	p := r.plan
	p.Title = r.Title()
	format.read(r)
	for _, task := range p.Tasks {
		p.Files = append(p.Files, task.Files...)
	}
	slices.Sort(p.Files)
	p.Files = slices.Compact(p.Files)
	p.Prose = r.prose()
	return p, r.Err
}

// A reader is a document on its way to becoming a plan.
type reader struct {
	*markdown.Document
	plan     *Plan
	notProse []bool // by line: it belongs to a task or to a generated overview

	elements       []element
	endlessElement bool // a <task> ran to the end of the file, so searching again would be quadratic
}

func (r *reader) prose() string {
	var prose strings.Builder
	for i, l := range r.Lines {
		if !r.notProse[i] && l.Kind != markdown.FrontMatter {
			prose.WriteString(l.Raw)
			prose.WriteByte('\n')
		}
	}
	return strings.TrimSpace(prose.String())
}

func setAll(flags []bool) {
	for i := range flags {
		flags[i] = true
	}
}

func (r *reader) failOnDuplicateTasks(tasks []Task) {
	first := make(map[string]int, len(tasks))
	for _, task := range tasks {
		if line, seen := first[task.ID]; seen {
			r.Fail(task.Line, "task %s is already on line %d; give each task its own id", task.ID, line)
			return
		}
		if task.ID != unnumbered {
			first[task.ID] = task.Line
		}
	}
}

// cutTaskID reads an id such as 1, 2.1 or 1.4b.
func cutTaskID(text string) (id, rest string) {
	if text == "" || !markdown.IsDigit(text[0]) {
		return "", text
	}
	end := 0
	for end < len(text) && (markdown.IsDigit(text[end]) || text[end] == '.' && end+1 < len(text) && markdown.IsDigit(text[end+1])) {
		end++
	}
	if end < len(text) && markdown.IsLetter(text[end]) {
		if end++; end < len(text) && (markdown.IsLetter(text[end]) || markdown.IsDigit(text[end])) {
			return "", text
		}
	}
	return strings.ToLower(text[:end]), text[end:]
}

// cutTaskHeading reads "### Task 1.1 — title". The id is "" if the heading has none.
func cutTaskHeading(text string) (id, title string, ok bool) {
	level, title := markdown.CutHeading(text)
	if level == 0 {
		return "", "", false
	}
	title, ok = markdown.CutWord(strings.TrimLeft(title, "*_✅✓ "), "task")
	id, title = cutTaskID(strings.TrimLeft(title, "#"+markdown.Spaces))
	title = strings.TrimLeft(title, ":.)*"+markdown.Dashes+markdown.Spaces)
	return id, strings.TrimSuffix(title, "**"), ok
}

func isTaskHeading(text string) bool {
	id, _, ok := cutTaskHeading(text)
	return ok && id != ""
}
