package plan

import (
	"bytes"
	"slices"
	"strings"

	"planhooks/stdlib/internal/pathlist"
	"planhooks/stdlib/markdown"
)

// readLanePlan reads a PLAN.md, whose tasks are headings with field bullets or <task> elements.
func (r *reader) readLanePlan() {
	p := r.plan
	r.FailIfHidden("tasks", func(text string) bool {
		key, _, _ := markdown.CutField(text)
		return isTaskHeading(text) || opensElement(text) || key == "files" && strings.Contains(text, "**")
	})
	statusLine := r.readHeader()
	p.Generated = r.overview()
	setAll(r.claimed[p.Generated.From:p.Generated.To])

	headings := r.readTaskHeadings()
	p.Tasks = r.readElements(headings)
	if len(p.Tasks) > 0 {
		p.Format = LaneXML
	}
	for _, h := range headings {
		if h.hasFields {
			p.Format, p.Tasks = LaneMarkdown, append(p.Tasks, h.Task)
			setAll(r.claimed[h.Line-1 : h.fieldsEnd])
		}
	}
	slices.SortStableFunc(p.Tasks, func(a, b Task) int { return a.Line - b.Line })
	r.failOnStrayFiles()
	switch {
	case statusLine == 0 && slices.ContainsFunc(r.Lines, func(l markdown.Line) bool { return l.Text != "" }):
		r.Fail(1, "the plan has no status; start the file with the lines ---, status: active (or proposed, paused, shipped) and ---")
	case p.Status == Active && len(p.Tasks) == 0:
		r.Fail(statusLine, "the plan is active but has no readable task; write \"### Task 1.1 — title\" with a \"- **Files:**\" bullet")
	}
	r.readStatusLog(r.Lines[p.Generated.From:p.Generated.To])
	p.DeclaresFiles, p.DoneIsEstimate = true, p.UnknownCount() > 0
}

// looksLikeLanePlan asks for one of its statuses, and a task in one of its two forms.
func (r *reader) looksLikeLanePlan() bool {
	status := ""
	for _, l := range r.headerList("status") {
		status, _ = markdown.OneOf(l.Text, string(Proposed), string(Active), string(Paused), string(Shipped))
	}
	return status != "" && (len(r.elements) > 0 || slices.ContainsFunc(r.readTaskHeadings(), func(h taskHeading) bool { return h.hasFields }))
}

// readHeader reads the status from the front matter and returns its line, or 0.
// It needs no YAML parser, which would be slow and would refuse "owner: @ana".
func (r *reader) readHeader() (statusLine int) {
	p := r.plan
	nestedBelow := -1 // the indent of a key whose value is the block under it
	for _, l := range r.Header {
		key, value, ok := markdown.CutField(l.Text)
		if !ok || nestedBelow >= 0 && l.Indent > nestedBelow {
			continue
		}
		nestedBelow = -1
		if value == "" || markdown.StartsWithAny(value, "|>") {
			nestedBelow = l.Indent
		}
		if key != "status" {
			continue
		}
		value, _, _ = strings.Cut(value, " #")
		status, known := markdown.OneOf(value, string(Proposed), string(Active), string(Paused), string(Shipped))
		if !known {
			r.Fail(l.Number, "unknown status %q; use proposed, active, paused or shipped", value)
		} else if statusLine > 0 && Status(status) != p.Status {
			r.Fail(l.Number, "the status is already set on line %d; keep one of the two", statusLine)
			status = ""
		}
		p.Status, statusLine = Status(status), l.Number
	}
	return statusLine
}

// overview returns the bounds of the generated block that repeats the tasks.
func (r *reader) overview() Span {
	from := -1
	for i, l := range r.Lines {
		if l.Kind != markdown.Commented {
			continue
		}
		switch marker := strings.TrimLeft(l.Text, "<!- "); {
		case markdown.HasPrefixFold(marker, "AT-A-GLANCE:BEGIN"):
			from = i
		case markdown.HasPrefixFold(marker, "AT-A-GLANCE:END") && from >= 0:
			return Span{from, i + 1}
		}
	}
	return Span{}
}

// A taskHeading is a "Task" heading with what stands under it, up to lines[end].
type taskHeading struct {
	Task
	end       int
	fieldsEnd int // before end, if a <task> element follows the fields
	hasFields bool
}

func (r *reader) readTaskHeadings() []taskHeading {
	var headings []taskHeading
	wave, waveLevel := "", 0
	for i, l := range r.Lines {
		level, title := l.Heading()
		if level == 0 || r.claimed[i] {
			continue
		}
		id, taskTitle, isTask := cutTaskHeading(l.Text)
		if rest, isWave := markdown.CutWord(title, "wave"); isWave {
			wave, _ = cutTaskID(strings.TrimSpace(rest))
			waveLevel = level
		} else if !isTask && level <= waveLevel {
			wave = ""
		}
		if !isTask || id == "" {
			continue
		}
		h := taskHeading{Task: Task{ID: id, Line: l.Number, Wave: wave}, end: r.SectionEnd(i, isTaskHeading)}
		h.setTitle(taskTitle)
		h.fieldsEnd = i + 1 + h.readFields(r.Lines[i+1:h.end])
		headings = append(headings, h)
	}
	return headings
}

// setTitle takes "(wave 2)" out of the title.
func (h *taskHeading) setTitle(title string) {
	h.Title = title
	if open := strings.LastIndexByte(title, '('); open >= 0 {
		if rest, ok := markdown.CutWord(title[open+1:], "wave"); ok {
			h.Wave, _ = cutTaskID(strings.TrimLeft(rest, ":"+markdown.Spaces))
			_, after, _ := strings.Cut(rest, ")")
			h.Title = strings.TrimSpace(strings.TrimSpace(title[:open]) + after)
		}
	}
}

// readFields returns how many lines belong to the fields. An element that is indented, or fenced in the action, is only quoted.
func (h *taskHeading) readFields(body []markdown.Line) int {
	key, indent := "", 0
	var value []string
	for i, l := range body {
		inFence := l.Kind == markdown.Fenced && i+1 < len(body) && body[i+1].Kind == markdown.InElement
		if key != "" && l.Indent < indent+2 && (inFence && key != "action" || l.Kind == markdown.InElement && body[i-1].Kind == markdown.Visible) {
			body = body[:i]
			break
		}
		next, first, _ := markdown.CutField(l.Text)
		nested := key != "" && l.Indent >= indent+2 && !strings.Contains(l.Text, "**")
		if next = taskField(next); next != "" && l.Kind == markdown.Visible && !nested {
			h.setField(key, value)
			key, indent, value = next, l.Indent, append(value[:0], first)
			h.hasFields = true
		} else if key != "" && l.Kind != markdown.Commented {
			if key == "files" && (l.Kind != markdown.Visible || next == "" && first != "" && l.Indent <= indent && !isFileBullet(l.Text)) {
				continue // another field, such as Depends on
			}
			value = append(value, strings.TrimPrefix(strings.TrimRight(l.Raw, markdown.Spaces), "  "))
		}
	}
	h.setField(key, value)
	return len(body)
}

func taskField(key string) string {
	switch key {
	case "files", "file", "file(s)":
		return "files"
	case "action", "verify", "done":
		return key
	case "done_when", "acceptance":
		return "done"
	}
	return ""
}

func (h *taskHeading) setField(key string, lines []string) {
	value := strings.TrimSpace(strings.TrimSuffix(strings.TrimSpace(strings.Join(lines, "\n")), "\n---"))
	switch key {
	case "files":
		h.DeclaresFiles = true
		list, _, _ := strings.Cut(value, "\n\n")
		h.Files = append(h.Files, pathlist.Listed(markdown.WithoutComments(list))...)
	case "verify":
		h.Checks = append(h.Checks, checksOfField(value)...)
	}
}

// failOnStrayFiles reports a task whose heading was not understood, since its files would be missing from the set.
func (r *reader) failOnStrayFiles() {
	filesLine := 0
	for i, l := range r.Lines {
		if level, _ := l.Heading(); level > 0 {
			filesLine = 0
		}
		if l.Kind != markdown.Visible || r.claimed[i] {
			continue
		}
		switch key, value, _ := markdown.CutField(l.Text); {
		case taskField(key) == "files" && len(pathlist.Listed(value)) > 0:
			filesLine = l.Number
		case key == "action" && filesLine > 0:
			r.Fail(filesLine, "these fields belong to no task; put a heading such as \"### Task 1.1 — title\" above them")
		}
	}
}

// InactiveStatus returns the status of a lane plan whose first bytes show that it is not active, else "".
// It knows only the plainest spelling, and leaves all others to Parse.
func InactiveStatus(head []byte) Status {
	header, _, closed := bytes.Cut(head, []byte("\n---"))
	if !closed || !bytes.HasPrefix(header, []byte("---")) || bytes.Count(header, []byte("status")) != 1 {
		return ""
	}
	_, value, _ := bytes.Cut(header, []byte("\nstatus: "))
	value, _, _ = bytes.Cut(value, []byte("\n"))
	for _, status := range []Status{Shipped, Proposed, Paused} {
		if string(bytes.TrimSpace(value)) == string(status) {
			return status
		}
	}
	return ""
}
