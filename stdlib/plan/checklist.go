package plan

import (
	"strings"

	"planhooks/stdlib/internal/pathlist"
	"planhooks/stdlib/markdown"
)

// unnumbered is the id of a checkbox without a number.
const unnumbered = "-"

// readChecklist reads the tasks.md of spec-kit, Kiro and OpenSpec, where a task is a checkbox.
func (r *reader) readChecklist() {
	p := r.plan
	r.FailIfHidden("tasks", func(text string) bool {
		_, _, ok := markdown.CutCheckbox(text)
		return ok
	})
	firstBox := 0
	for i, l := range r.Lines {
		done, rest, ok := markdown.CutCheckbox(l.Text)
		if !ok || l.Kind != markdown.Visible {
			continue
		}
		if firstBox == 0 {
			firstBox = l.Number
		}
		task := Task{Done: done, Line: l.Number}
		rest, task.Optional = strings.CutPrefix(strings.TrimPrefix(rest, `\`), "*")
		if p.Format == SpecKit {
			task.ID, task.Title = cutSpecKitID(rest)
		} else {
			task.ID, task.Title = cutNumber(rest)
		}
		if task.ID == "" {
			continue
		}
		details := detailsOf(r.Lines[i:])
		task.Action = strings.Join(details, "\n")
		task.Files = pathlist.Mentioned(task.Title)
		for _, detail := range details {
			task.Files = append(task.Files, pathlist.Mentioned(detail)...)
		}
		p.Tasks = append(p.Tasks, task)
		setAll(r.notProse[i : i+1+len(details)])
	}
	if firstBox > 0 && len(p.Tasks) == 0 {
		r.Fail(firstBox, "no checkbox has a task id; write tasks as \"- [ ] T001 title\"")
	}
	if p.Format == SpecKit { // the other tools' numbers are mere labels, which may start again in each group
		r.failOnDuplicateTasks(p.Tasks)
	}
}

// detailsOf returns the indented lines under the checkbox in lines[0].
func detailsOf(lines []markdown.Line) []string {
	var details []string
	for _, l := range lines[1:] {
		if _, _, isBox := markdown.CutCheckbox(l.Text); isBox || l.Kind != markdown.Visible || l.Text != "" && l.Indent <= lines[0].Indent {
			break
		}
		details = append(details, l.Text)
	}
	for len(details) > 0 && details[len(details)-1] == "" {
		details = details[:len(details)-1]
	}
	return details
}

func cutNumber(text string) (id, title string) {
	text = strings.TrimSpace(text)
	id, title = cutTaskID(strings.TrimLeft(text, "*"))
	if id == "" || title != "" && !markdown.StartsWithAny(title, ".:)*"+markdown.Spaces) {
		return unnumbered, text
	}
	return id, strings.TrimSpace(strings.TrimLeft(title, ".:)*"))
}

// cutSpecKitID reads "T012 [P] [US1] title".
func cutSpecKitID(text string) (id, title string) {
	text = strings.TrimLeft(text, "*[`"+markdown.Spaces)
	if !markdown.HasPrefixFold(text, "T") {
		return "", ""
	}
	if id, title = cutTaskID(text[1:]); id == "" {
		return "", ""
	}
	title = strings.TrimLeft(strings.TrimLeft(title, "*]`:."), markdown.Dashes+markdown.Spaces)
	for strings.HasPrefix(title, "[") {
		tag, rest, closed := strings.Cut(title, "]")
		if !closed || strings.ContainsAny(tag, " ./") {
			break
		}
		title = strings.TrimSpace(rest)
	}
	return "T" + id, title
}
