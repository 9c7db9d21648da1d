package plan

import (
	"cmp"
	"io/fs"
	"path"
	"slices"
	"strings"
	"unicode"

	"planhooks/stdlib/internal/fsread"
	"planhooks/stdlib/lists"
	"planhooks/stdlib/markdown"
)

// Parse reads a plan's text. The repo-relative name tells the format, or else the text does.
// The plan is never nil: beside a fault it holds what could be read.
func Parse(name string, data []byte) (*Plan, error) {
	p, _, err := parse(name, data)
	return p, err
}

// Read is Parse for a file, with what other files say of the plan: its progress, and the documents beside it.
func Read(fsys fs.FS, name string) (*Plan, error) {
	data, err := fsread.File(fsys, name)
	if data == nil {
		return nil, err
	}
	return ReadWithText(fsys, name, data)
}

// ReadWithText is Read for a caller that has the file's text. The plan is never nil.
func ReadWithText(fsys fs.FS, name string, data []byte) (*Plan, error) {
	p, f, err := parse(name, data)
	if f.hasSiblings && path.Dir(name) != "." {
		p.siblings = func() string { return readSiblings(fsys, name) }
	}
	if f.readProgress != nil {
		err = cmp.Or(err, f.readProgress(fsys, p))
	}
	return p, err
}

func parse(name string, data []byte) (*Plan, *format, error) {
	f := formatAt(name)
	r := newReader(name, data, f == nil || f.hasElements)
	if f == nil {
		f = &formats[slices.IndexFunc(formats, func(f format) bool { return f.recognises != nil && f.recognises(r) })]
		if !f.hasElements && len(r.elements) > 0 {
			r = newReader(name, data, false)
		}
	}
	p := r.plan
	p.Format, p.Title, p.text = f.name, r.Title(), rawText(r.Lines)
	for _, l := range slices.Concat(r.headerList("title"), r.headerList("name")) {
		p.Title = cmp.Or(p.Title, yamlText(l.Text))
	}
	f.read(r)
	for _, task := range p.Tasks {
		p.Files, p.DeclaresFiles = append(p.Files, task.Files...), p.DeclaresFiles || task.DeclaresFiles
	}
	p.Files, p.Checks = lists.SortedSet(p.Files), lists.Unique(append(p.Checks, r.sectionChecks()...))
	if p.Status == Shipped {
		p.ship()
	}
	return p, f, r.Err
}

func newReader(name string, data []byte, withElements bool) *reader {
	r := &reader{plan: &Plan{Path: name}}
	options := markdown.Options{FrontMatter: true, StrayCR: true}
	if withElements {
		options.Element = r.findElement
	}
	r.Document = markdown.Scan(name, data, options)
	r.plan.Lines, r.claimed = r.Lines, make([]bool, len(r.Lines))
	return r
}

// A reader is a document on its way to becoming a plan.
type reader struct {
	*markdown.Document
	plan    *Plan
	claimed []bool // by line: it belongs to a task or to a generated overview

	elements       []element
	endlessElement bool // a <task> ran to the end of the file, so searching again would be quadratic
}

func setAll(flags []bool) {
	for i := range flags {
		flags[i] = true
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

// cutNumberedHeading reads "### Task 1.1 — title" with any one word, or none, before the id. The id is "" if there is none.
func cutNumberedHeading(text string) (noun, id, title string) {
	level, title := markdown.CutHeading(text)
	if level == 0 {
		return "", "", ""
	}
	title = strings.TrimLeft(title, "*_✅✓ ")
	rest := strings.TrimLeftFunc(title, unicode.IsLetter)
	noun = title[:len(title)-len(rest)]
	id, title = cutTaskID(strings.TrimLeft(rest, "#"+markdown.Spaces))
	title = strings.TrimLeft(title, ":：.)*"+markdown.Dashes+markdown.Spaces)
	return noun, id, strings.TrimSuffix(title, "**")
}

// cutTaskHeading is cutNumberedHeading for the word "Task".
func cutTaskHeading(text string) (id, title string, ok bool) {
	noun, id, title := cutNumberedHeading(text)
	return id, title, strings.EqualFold(noun, "task")
}

func isTaskHeading(text string) bool {
	id, _, ok := cutTaskHeading(text)
	return ok && id != ""
}
