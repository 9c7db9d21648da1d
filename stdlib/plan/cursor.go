package plan

import (
	"cmp"
	"strings"

	"planhooks/stdlib/anyof"
	"planhooks/stdlib/internal/pathlist"
	"planhooks/stdlib/markdown"
)

func (r *reader) hasTodos() bool { return r.headerList("todos") != nil }

// readCursor reads a plan whose tasks are the todos of its front matter. Older ones have checkboxes instead.
// Cursor does not always quote as YAML requires, so the list is read line by line.
func (r *reader) readCursor() {
	p, todos := r.plan, r.headerList("todos")
	if len(todos) == 0 {
		r.readChecklist()
		return
	}
	var content []string
	inContent := false
	finish := func() {
		if len(p.Tasks) > 0 {
			task := &p.Tasks[len(p.Tasks)-1]
			task.Title = yamlText(strings.TrimLeft(strings.Join(content, " "), ">|- "))
			task.Files, task.Checks = pathlist.Mentioned(task.Title), checksOnLine(task.Title, inTask, "")
		}
		content = nil
	}
	for _, l := range todos {
		if _, bulleted := markdown.CutBullet(l.Text); bulleted && l.Indent <= todos[0].Indent || len(p.Tasks) == 0 {
			finish()
			p.Tasks = append(p.Tasks, Task{ID: Unnumbered, Line: l.Number})
		}
		key, value, isField := markdown.CutField(l.Text)
		if !isField || l.Indent > todos[0].Indent+2 {
			if inContent {
				content = append(content, l.Text)
			}
			continue
		}
		inContent = key == "content"
		switch task := &p.Tasks[len(p.Tasks)-1]; key {
		case "id":
			task.ID = cmp.Or(yamlText(value), Unnumbered)
		case "content":
			content = []string{value}
		case "status":
			status, _ := markdown.OneOf(value, "completed", "done", "cancelled") //nolint:misspell // Cursor's spelling
			task.Done, task.Optional = anyof.Word(status, "completed done"), strings.HasPrefix(status, "cancel")
		}
	}
	finish()
}
