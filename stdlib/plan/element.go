package plan

import (
	"slices"
	"strings"
)

// An element is a <task> that spans lines[from:to]. Its content is not valid XML, so it is read as text.
type element struct {
	from, to       int
	fenced, closed bool
}

func opensElement(text string) bool {
	return hasPrefixFold(text, "<task") && startsWithAny(text[len("<task"):], ">"+spaces)
}

// markElement marks the element that opens at start and returns its last line.
func (d *document) markElement(start int, isFenced bool) int {
	last, closed := d.elementEnd(start)
	d.mark(start, last+1, inElement)
	d.elements = append(d.elements, element{from: start, to: last + 1, fenced: isFenced, closed: closed})
	return last
}

// elementEnd finds the closing tag, passing over tasks that the action quotes.
func (d *document) elementEnd(start int) (last int, closed bool) {
	inAction, quotedIndent := false, -1
	for i := start; i < len(d.lines) && !d.endlessElement; i++ {
		l := d.lines[i]
		text := lowerASCII(withoutComments(l.text))
		if i > start && opensElement(text) {
			if !inAction {
				return start, false
			}
			quotedIndent = l.indent
		}
		closes := strings.HasSuffix(text, "</task>") && strings.LastIndex(text, "<task") <= 0
		switch {
		case closes && (quotedIndent < 0 || l.indent < quotedIndent):
			for _, inner := range d.lines[start:i] {
				d.failIfConflict(inner)
			}
			return i, true
		case closes:
			quotedIndent = -1
		case quotedIndent < 0:
			inAction = strings.HasPrefix(text, "<action>") || inAction
			inAction = inAction && !strings.HasSuffix(text, "</action>")
		}
	}
	d.endlessElement = true
	return start, false
}

// readElements returns the elements that are tasks. Beside tasks in plain sight,
// a fenced one is an example unless it stands under its own heading.
func readElements(d *document, headings []taskHeading, hasMarkdownTasks bool, notProse []bool) []Task {
	plainSight := hasMarkdownTasks || slices.ContainsFunc(d.elements, func(e element) bool { return !e.fenced })
	var tasks []Task
	for _, e := range d.elements {
		task := parseElement(d.lines[e.from:e.to])
		for len(headings) > 0 && headings[0].end <= e.from {
			headings = headings[1:]
		}
		var own *taskHeading
		if len(headings) > 0 && headings[0].Line <= e.from {
			if h := &headings[0]; h.hasFields {
				continue // quoted by a Markdown task
			} else if h.ID == task.ID || task.ID == "" {
				own = h
			}
		}
		if own == nil && e.fenced && plainSight {
			continue
		}
		if own != nil {
			task.ID, task.Title = own.ID, own.Title
			if task.Wave == "" {
				task.Wave = own.Wave
			}
			notProse[own.Line-1] = true
		}
		switch {
		case !e.closed:
			d.fail(task.Line, "this <task> is not closed; end it with </task>")
		case task.ID == "":
			d.fail(task.Line, "this <task> has no id; write it as <task id=\"1.1\">")
		default:
			failOnOpenFiles(d, e)
			tasks = append(tasks, task)
			setAll(notProse[e.from:e.to])
			dropEmptyFence(d, e, notProse)
		}
	}
	return tasks
}

func failOnOpenFiles(d *document, e element) {
	openLine := 0
	for _, l := range d.lines[e.from:e.to] {
		if hasPrefixFold(l.text, "<files>") {
			openLine = l.number
		}
		if openLine > 0 && strings.Contains(lowerASCII(l.text), "</files>") {
			return
		}
	}
	if openLine > 0 {
		d.fail(openLine, "this <files> is not closed; end it with </files>")
	}
}

// dropEmptyFence keeps a fence out of the prose once its only task is gone.
func dropEmptyFence(d *document, e element, notProse []bool) {
	if e.fenced && e.to < len(d.lines) && opensFence(d.lines[e.from-1].text) && opensFence(d.lines[e.to].text) {
		notProse[e.from-1], notProse[e.to] = true, true
	}
}

func parseElement(lines []line) Task {
	var joined strings.Builder
	for _, l := range lines {
		joined.WriteString(l.raw)
		joined.WriteByte('\n')
	}
	text := joined.String()
	lower := lowerASCII(text)
	tag, _, _ := strings.Cut(lower, ">")
	task := Task{ID: attribute(tag, "id"), Wave: attribute(tag, "wave"), Line: lines[0].number}

	// The action is cut out first, since it may quote the other tags.
	if from, to := strings.Index(lower, "<action>"), strings.LastIndex(lower, "</action>"); 0 <= from && from < to {
		task.Action = unescape(text[from+len("<action>") : to])
		text, lower = text[:from]+text[to:], lower[:from]+lower[to:]
	}
	child := func(name string) string {
		_, after, _ := strings.Cut(lower, "<"+name+">")
		content, _, closed := strings.Cut(after, "</"+name+">")
		if !closed {
			return ""
		}
		return unescape(text[len(text)-len(after):][:len(content)])
	}
	task.Files = listedPaths(withoutComments(child("files")))
	task.Title, task.Verify, task.Acceptance = child("name"), child("verify"), child("done")
	return task
}

func attribute(tag, name string) string {
	words := strings.FieldsFunc(tag, func(r rune) bool { return strings.ContainsRune("=\"'“”\n"+spaces, r) })
	if at := slices.Index(words, name); at >= 0 && at+1 < len(words) && words[at+1] != "wave" {
		return words[at+1]
	}
	return ""
}

// unescape undoes XML's own entities only: the html package would turn "a&copy" in a command into "a©".
func unescape(text string) string {
	for _, entity := range [][2]string{{"&lt;", "<"}, {"&gt;", ">"}, {"&quot;", `"`}, {"&apos;", "'"}, {"&amp;", "&"}} {
		text = strings.ReplaceAll(text, entity[0], entity[1])
	}
	return strings.TrimSpace(text)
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
