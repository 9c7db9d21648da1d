package plan

import (
	"strings"
	"time"

	"planhooks/stdlib/markdown"
)

// Unnumbered is the id of a task that has none.
const Unnumbered = "-"

// readChecklist reads a plan in which each checkbox is a task.
func (r *reader) readChecklist() { r.readCheckboxes(0, len(r.Lines)) }

// readCheckboxes takes the tasks from Lines[from:to]. Where boxes have spec-kit's ids, the others are mere notes.
func (r *reader) readCheckboxes(from, to int) {
	r.FailIfHidden("tasks", func(text string) bool {
		_, _, ok := markdown.CutCheckbox(text)
		return ok
	})
	onlySpecKit := r.plan.Format == SpecKit && r.hasSpecKitIDs()
	for i := from; i < to; i++ {
		l := r.Lines[i]
		done, rest, ok := markdown.CutCheckbox(l.Text)
		if !ok || l.Kind != markdown.Visible {
			continue
		}
		task := Task{Done: done, Line: l.Number}
		if rest = strings.TrimPrefix(rest, `\`); !strings.HasPrefix(rest, "**") {
			rest, task.Optional = strings.CutPrefix(rest, "*")
		}
		if task.ID, task.Title = cutLabel(rest); onlySpecKit && task.ID[0] != 'T' {
			continue
		}
		own := r.Lines[i : i+1+countDetails(r.Lines[i:to])]
		task.Files, task.Checks = mentionedIn(own), checksIn(own, inTask)
		r.plan.Tasks = append(r.plan.Tasks, task)
		setAll(r.claimed[i : i+len(own)])
	}
}

// countDetails counts the indented lines under the checkbox in lines[0].
func countDetails(lines []markdown.Line) (count int) {
	inFence := false
	for i, l := range lines[1:] {
		_, _, isBox := markdown.CutCheckbox(l.Text)
		if l.Text == "" {
			continue
		} else if isBox && l.Kind == markdown.Visible || l.Kind == markdown.Commented || l.Indent <= lines[0].Indent && !inFence {
			break
		}
		if l.Kind == markdown.Fenced && markdown.OpensFence(l.Text) {
			inFence = !inFence
		}
		count = i + 1
	}
	return count
}

// cutLabel parts what follows a checkbox into an id and a title: "1.2 title", "T001 title" or "Task 3: title".
func cutLabel(text string) (id, title string) {
	if id, title = cutSpecKitID(text); id != "" {
		return id, title
	}
	text = withoutStamps(strings.TrimSpace(text))
	bare := strings.TrimLeft(text, "*")
	for _, noun := range []string{"task", "subtask", "step"} {
		if rest, ok := markdown.CutWord(bare, noun); ok && strings.HasPrefix(rest, ":") {
			return Unnumbered, strings.Trim(rest, ":*"+markdown.Spaces)
		} else if ok {
			bare = strings.TrimSpace(rest)
		}
	}
	id, title = cutTaskID(bare)
	if id == "" || title != "" && !markdown.StartsWithAny(title, ".:)*"+markdown.Spaces) {
		return Unnumbered, text
	}
	return id, strings.TrimSpace(strings.TrimLeft(title, ".:)*"))
}

// withoutStamps drops what tools add when they tick a task: a time in front, or a commit's hash at the end.
func withoutStamps(title string) string {
	if stamp, rest, closed := strings.Cut(title, ")"); closed && strings.HasPrefix(stamp, "(") && startsWithDate(stamp[1:]) {
		title = strings.TrimSpace(rest)
	}
	if space := strings.LastIndexByte(title, ' '); space > 0 && isCommitHash(strings.Trim(title[space+1:], "()[]`")) {
		title = strings.TrimSuffix(title[:space], " [checkpoint:")
	}
	return title
}

func isCommitHash(word string) bool {
	return 7 <= len(word) && len(word) <= 40 && strings.Trim(word, markdown.Digits+"abcdef") == "" && strings.ContainsAny(word, markdown.Digits)
}

func startsWithDate(text string) bool { return IsDate(text[:min(len(text), len(time.DateOnly))]) }
