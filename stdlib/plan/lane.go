package plan

import (
	"slices"
	"strings"
)

// readLanePlan reads a PLAN.md, whose tasks are headings with field bullets or <task> elements.
func readLanePlan(d *document, header []line, p *Plan, notProse []bool) {
	d.failIfHidden("tasks", func(text string) bool {
		key, _, _ := cutField(text)
		return isTaskHeading(text) || opensElement(text) || key == "files" && strings.Contains(text, "**")
	})
	statusLine := readHeader(d, header, p)
	from, to := overview(d)
	setAll(notProse[from:to])

	headings := readTaskHeadings(d, notProse)
	for _, h := range headings {
		if h.hasFields {
			p.Tasks = append(p.Tasks, h.Task)
			setAll(notProse[h.Line-1 : h.end])
		}
	}
	if elements := readElements(d, headings, len(p.Tasks) > 0, notProse); len(elements) > 0 {
		if len(p.Tasks) == 0 {
			p.Format = LaneXML
		}
		p.Tasks = append(p.Tasks, elements...)
		slices.SortStableFunc(p.Tasks, func(a, b Task) int { return a.Line - b.Line })
	}
	failOnStrayFiles(d, notProse)
	failOnDuplicateTasks(d, p.Tasks)
	switch {
	case statusLine == 0 && slices.ContainsFunc(d.lines, func(l line) bool { return l.text != "" }):
		d.fail(1, "the plan has no status; start the file with the lines ---, status: active (or proposed, paused, shipped) and ---")
	case p.Status == Active && len(p.Tasks) == 0:
		d.fail(statusLine, "the plan is active but has no readable task; write \"### Task 1.1 — title\" with a \"- **Files:**\" bullet")
	}
	p.DoneIsEstimate = true
	estimateDone(d, d.lines[from:to], p.Tasks)
}

// readHeader reads the flat fields of the front matter and returns the line of the status, or 0.
// It needs no YAML parser, which would be slow and would refuse "owner: @ana".
func readHeader(d *document, header []line, p *Plan) (statusLine int) {
	nestedBelow := -1 // the indent of a key whose value is the block under it
	for _, l := range header {
		key, value, ok := cutField(l.text)
		if !ok || nestedBelow >= 0 && l.indent > nestedBelow {
			continue
		}
		nestedBelow = -1
		if value == "" || startsWithAny(value, "|>") {
			nestedBelow = l.indent
		}
		value, _, _ = strings.Cut(value, " #")
		switch key {
		case "owner":
			p.Owner = filled(unadorned(value))
		case "created":
			p.Created = filled(unadorned(value))
		case "status":
			status, known := choose(value, string(Proposed), string(Active), string(Paused), string(Shipped))
			if !known {
				d.fail(l.number, "unknown status %q; use proposed, active, paused or shipped", value)
			} else if statusLine > 0 && Status(status) != p.Status {
				d.fail(l.number, "the status is already set on line %d; keep one of the two", statusLine)
				status = ""
			}
			p.Status, statusLine = Status(status), l.number
		}
	}
	return statusLine
}

// overview returns the bounds of the generated block that repeats the tasks.
func overview(d *document) (from, to int) {
	from = -1
	for i, l := range d.lines {
		if l.kind != commented {
			continue
		}
		switch marker := strings.TrimLeft(l.text, "<!- "); {
		case hasPrefixFold(marker, "AT-A-GLANCE:BEGIN"):
			from = i
		case hasPrefixFold(marker, "AT-A-GLANCE:END") && from >= 0:
			return from, i + 1
		}
	}
	return 0, 0
}

// A taskHeading is a "Task" heading with what stands under it, up to lines[end].
type taskHeading struct {
	Task
	end       int
	hasFields bool
}

func readTaskHeadings(d *document, skip []bool) []taskHeading {
	var headings []taskHeading
	wave, waveLevel := "", 0
	for i, l := range d.lines {
		level, title := l.heading()
		if level == 0 || skip[i] {
			continue
		}
		id, taskTitle, isTask := cutTaskHeading(l.text)
		if rest, isWave := cutWord(title, "wave"); isWave {
			wave, _ = cutTaskID(strings.TrimSpace(rest))
			waveLevel = level
		} else if !isTask && level <= waveLevel {
			wave = ""
		}
		if !isTask || id == "" {
			continue
		}
		h := taskHeading{Task: Task{ID: id, Line: l.number, Wave: wave}, end: d.sectionEnd(i, isTaskHeading)}
		h.setTitle(taskTitle)
		h.readFields(d.lines[i+1 : h.end])
		headings = append(headings, h)
	}
	return headings
}

// setTitle takes "(wave 2)" out of the title.
func (h *taskHeading) setTitle(title string) {
	h.Title = title
	if open := strings.LastIndexByte(title, '('); open >= 0 {
		if rest, ok := cutWord(title[open+1:], "wave"); ok {
			h.Wave, _ = cutTaskID(strings.TrimLeft(rest, ":"+spaces))
			h.Title = strings.TrimSpace(title[:open])
		}
	}
}

func (h *taskHeading) readFields(body []line) {
	key, indent := "", 0
	var value []string
	for _, l := range body {
		next, first, _ := cutField(l.text)
		nested := key != "" && l.indent >= indent+2 && !strings.Contains(l.text, "**")
		if next = taskField(next); next != "" && l.kind == visible && !nested {
			h.setField(key, value)
			key, indent, value = next, l.indent, append(value[:0], first)
			h.hasFields = true
		} else if key != "" && l.kind != commented {
			if key == "files" && (l.kind != visible || next == "" && first != "" && l.indent <= indent && !isFileBullet(l.text)) {
				continue // another field, such as Depends on
			}
			value = append(value, strings.TrimPrefix(strings.TrimRight(l.raw, spaces), "  "))
		}
	}
	h.setField(key, value)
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
		list, _, _ := strings.Cut(value, "\n\n")
		h.Files = append(h.Files, listedPaths(withoutComments(list))...)
	case "action":
		h.Action = value
	case "verify":
		h.Verify = value
	case "done":
		h.Acceptance = value
	}
}

// failOnStrayFiles reports a task whose heading was not understood, since its files would be missing from the set.
func failOnStrayFiles(d *document, inTask []bool) {
	filesLine := 0
	for i, l := range d.lines {
		if level, _ := l.heading(); level > 0 {
			filesLine = 0
		}
		if l.kind != visible || inTask[i] {
			continue
		}
		switch key, value, _ := cutField(l.text); {
		case taskField(key) == "files" && len(listedPaths(value)) > 0:
			filesLine = l.number
		case key == "action" && filesLine > 0:
			d.fail(filesLine, "these fields belong to no task; put a heading such as \"### Task 1.1 — title\" above them")
		}
	}
}
