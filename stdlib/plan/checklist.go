package plan

import "strings"

// unnumbered is the id of a checkbox without a number.
const unnumbered = "-"

// readChecklist reads the tasks.md of spec-kit, Kiro and OpenSpec, where a task is a checkbox.
func readChecklist(d *document, p *Plan, notProse []bool) {
	d.failIfHidden("tasks", func(text string) bool {
		_, _, ok := cutCheckbox(text)
		return ok
	})
	firstBox := 0
	for i, l := range d.lines {
		done, rest, ok := cutCheckbox(l.text)
		if !ok || l.kind != visible {
			continue
		}
		if firstBox == 0 {
			firstBox = l.number
		}
		task := Task{Done: done, Line: l.number}
		rest, task.Optional = strings.CutPrefix(strings.TrimPrefix(rest, `\`), "*")
		if p.Format == SpecKit {
			task.ID, task.Title = cutSpecKitID(rest)
		} else {
			task.ID, task.Title = cutNumber(rest)
		}
		if task.ID == "" {
			continue
		}
		details := detailsOf(d.lines[i:])
		task.Action = strings.Join(details, "\n")
		task.Files = mentionedPaths(task.Title)
		for _, detail := range details {
			task.Files = append(task.Files, mentionedPaths(detail)...)
		}
		p.Tasks = append(p.Tasks, task)
		setAll(notProse[i : i+1+len(details)])
	}
	if firstBox > 0 && len(p.Tasks) == 0 {
		d.fail(firstBox, "no checkbox has a task id; write tasks as \"- [ ] T001 title\"")
	}
	if p.Format == SpecKit { // the other tools' numbers are mere labels, which may start again in each group
		failOnDuplicateTasks(d, p.Tasks)
	}
}

// detailsOf returns the indented lines under the checkbox in lines[0].
func detailsOf(lines []line) []string {
	var details []string
	for _, l := range lines[1:] {
		if _, _, isBox := cutCheckbox(l.text); isBox || l.kind != visible || l.text != "" && l.indent <= lines[0].indent {
			break
		}
		details = append(details, l.text)
	}
	for len(details) > 0 && details[len(details)-1] == "" {
		details = details[:len(details)-1]
	}
	return details
}

func cutNumber(text string) (id, title string) {
	text = strings.TrimSpace(text)
	id, title = cutTaskID(strings.TrimLeft(text, "*"))
	if id == "" || title != "" && !startsWithAny(title, ".:)*"+spaces) {
		return unnumbered, text
	}
	return id, strings.TrimSpace(strings.TrimLeft(title, ".:)*"))
}

// cutSpecKitID reads "T012 [P] [US1] title".
func cutSpecKitID(text string) (id, title string) {
	text = strings.TrimLeft(text, "*[`"+spaces)
	if !hasPrefixFold(text, "T") {
		return "", ""
	}
	if id, title = cutTaskID(text[1:]); id == "" {
		return "", ""
	}
	title = strings.TrimLeft(strings.TrimLeft(title, "*]`:."), dashes+spaces)
	for strings.HasPrefix(title, "[") {
		tag, rest, closed := strings.Cut(title, "]")
		if !closed || strings.ContainsAny(tag, " ./") {
			break
		}
		title = strings.TrimSpace(rest)
	}
	return "T" + id, title
}
