package plan

import (
	"cmp"
	"slices"
	"strings"

	"planhooks/stdlib/internal/pathlist"
	"planhooks/stdlib/markdown"
)

// An element is a <task> that spans lines[from:to]. Its content is not valid XML, so it is read as text.
type element struct {
	from, to       int
	fenced, closed bool
}

func opensElement(text string) bool {
	return markdown.HasPrefixFold(text, "<task") && markdown.StartsWithAny(text[len("<task"):], ">"+markdown.Spaces)
}

// findElement implements markdown.Options.Element, and notes each <task> that it finds.
func (r *reader) findElement(d *markdown.Document, start int, inFence bool) (last int, found bool) {
	if !opensElement(d.Lines[start].Text) {
		return 0, false
	}
	r.Document = d
	last, closed := r.elementEnd(start)
	r.elements = append(r.elements, element{from: start, to: last + 1, fenced: inFence, closed: closed})
	return last, true
}

// elementEnd finds the closing tag, passing over tasks that the action quotes.
func (r *reader) elementEnd(start int) (last int, closed bool) {
	inAction, quotedIndent := false, -1
	for i := start; i < len(r.Lines) && !r.endlessElement; i++ {
		l := r.Lines[i]
		text := lowerASCII(markdown.WithoutComments(l.Text))
		if i > start && opensElement(text) {
			if !inAction {
				return start, false
			}
			quotedIndent = l.Indent
		}
		closes := strings.HasSuffix(text, "</task>") && strings.LastIndex(text, "<task") <= 0
		switch {
		case closes && (quotedIndent < 0 || l.Indent < quotedIndent):
			for _, inner := range r.Lines[start:i] {
				r.FailIfConflict(inner)
			}
			return i, true
		case closes:
			quotedIndent = -1
		case quotedIndent < 0:
			inAction = strings.HasPrefix(text, "<action>") || inAction
			inAction = inAction && !strings.HasSuffix(text, "</action>")
		}
	}
	r.endlessElement = true
	return start, false
}

// readElements returns the elements that are tasks of their own, and adds to a Markdown task the one that has its id.
// If any task stands outside a fence, a fenced one is an example unless it stands under a task's heading.
func (r *reader) readElements(headings []taskHeading) (tasks []Task) {
	hasUnfenced := slices.ContainsFunc(headings, func(h taskHeading) bool { return h.hasFields }) ||
		slices.ContainsFunc(r.elements, func(e element) bool { return !e.fenced })
	for _, e := range r.elements {
		task := parseElement(r.Lines[e.from:e.to])
		for len(headings) > 0 && headings[0].end <= e.from {
			headings = headings[1:]
		}
		above := &taskHeading{}
		if len(headings) > 0 && headings[0].Line <= e.from {
			above = &headings[0]
		}
		isOwn := above.ID != "" && (above.ID == task.ID || task.ID == "")
		if above.hasFields && e.from < above.fieldsEnd || e.fenced && hasUnfenced && !isOwn && !above.hasFields || !r.isWhole(e) {
			continue
		}
		switch {
		case isOwn && above.hasFields:
			above.Files, above.Checks, above.DeclaresFiles = append(above.Files, task.Files...), append(above.Checks, task.Checks...), true
		case isOwn:
			task.ID, task.Title, task.Wave = above.ID, cmp.Or(above.Title, task.Title), cmp.Or(task.Wave, above.Wave)
			task.Line, r.claimed[above.Line-1] = above.Line, true
			tasks = append(tasks, task)
		case task.ID == "":
			r.Fail(task.Line, "this <task> has no id; write it as <task id=\"1.1\">")
			continue
		default:
			tasks = append(tasks, task)
		}
		r.claim(e)
	}
	return tasks
}

// isWhole reports whether an element is closed. It records the fault if it, or its list of files, is not.
func (r *reader) isWhole(e element) bool {
	if !e.closed {
		r.Fail(e.from+1, "this <task> is not closed; end it with </task>")
		return false
	}
	r.failOnOpenFiles(e)
	return true
}

func (r *reader) failOnOpenFiles(e element) {
	openLine := 0
	for _, l := range r.Lines[e.from:e.to] {
		if markdown.HasPrefixFold(l.Text, "<files>") {
			openLine = l.Number
		}
		if openLine > 0 && strings.Contains(lowerASCII(l.Text), "</files>") {
			return
		}
	}
	if openLine > 0 {
		r.Fail(openLine, "this <files> is not closed; end it with </files>")
	}
}

// claim notes that an element is a task.
func (r *reader) claim(e element) {
	setAll(r.claimed[e.from:e.to])
	r.plan.Elements = append(r.plan.Elements, Element{Span{e.from, e.to}, e.fenced})
}

func parseElement(lines []markdown.Line) Task {
	var joined strings.Builder
	for _, l := range lines {
		joined.WriteString(l.Raw)
		joined.WriteByte('\n')
	}
	text := joined.String()
	lower := lowerASCII(text)
	tag, _, _ := strings.Cut(lower, ">")
	task := Task{ID: attribute(tag, "id"), Wave: attribute(tag, "wave"), Line: lines[0].Number}

	// The action is cut out first, since it may quote the other tags.
	if from, to := strings.Index(lower, "<action>"), strings.LastIndex(lower, "</action>"); 0 <= from && from < to {
		text, lower = text[:from]+text[to:], lower[:from]+lower[to:]
	}
	children := func(name string) (contents []string) {
		for rest := lower; ; {
			_, after, _ := strings.Cut(rest, "<"+name+">")
			content, next, closed := strings.Cut(after, "</"+name+">")
			if !closed {
				return contents
			}
			contents, rest = append(contents, Unescape(strings.TrimSpace(text[len(text)-len(after):][:len(content)]))), next
		}
	}
	for _, list := range children("files") {
		task.Files = append(task.Files, pathlist.Listed(markdown.WithoutComments(list))...)
	}
	task.DeclaresFiles = strings.Contains(lower, "<files>")
	commands := children("automated")
	if commands == nil {
		commands = children("verify")
	}
	for _, command := range commands {
		task.Checks = append(task.Checks, checksOfField(command)...)
	}
	task.Title = cmp.Or(append(children("name"), titleAttribute(lines[0].Text))...)
	return task
}

func titleAttribute(tag string) string {
	tag, _, _ = strings.Cut(tag, "><")
	_, value, _ := strings.Cut(tag, ` title="`)
	title, _, _ := strings.Cut(value, `"`)
	return Unescape(title)
}

func attribute(tag, name string) string {
	words := strings.FieldsFunc(tag, func(r rune) bool { return strings.ContainsRune("=\"'“”\n"+markdown.Spaces, r) })
	if at := slices.Index(words, name); at >= 0 && at+1 < len(words) && words[at+1] != "wave" {
		return words[at+1]
	}
	return ""
}

// Unescape undoes XML's own entities only: the html package would turn "a&copy" in a command into "a©".
func Unescape(text string) string {
	for _, entity := range [][2]string{{"&lt;", "<"}, {"&gt;", ">"}, {"&quot;", `"`}, {"&apos;", "'"}, {"&amp;", "&"}} {
		text = strings.ReplaceAll(text, entity[0], entity[1])
	}
	return text
}

// lowerASCII keeps every byte in its place, which strings.ToLower does not.
func lowerASCII(s string) string {
	lower := []byte(s)
	for i, c := range lower {
		if 'A' <= c && c <= 'Z' {
			lower[i] = c | 0x20
		}
	}
	return string(lower)
}
