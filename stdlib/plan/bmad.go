package plan

import (
	"strings"

	"planhooks/stdlib/markdown"
)

// readBMAD reads a story or a spec of the BMAD method. Its other checklists, such as a definition of done, hold no tasks.
func (r *reader) readBMAD() {
	from, to := r.Section("tasks")
	if from == to {
		return
	}
	r.readCheckboxes(from, to)
	for _, l := range r.Lines[:from] {
		key, value, _ := markdown.CutField(l.Text)
		if key != "status" || l.Kind != markdown.Visible && l.Kind != markdown.FrontMatter {
			continue
		}
		value, _, _ = strings.Cut(value, " #")
		switch status, _ := markdown.OneOf(value, "draft", "blocked", "done"); status {
		case "draft":
			r.plan.Status = Proposed
		case "blocked":
			r.plan.Status = Paused
		case "done":
			r.plan.Status = Shipped
		}
		return
	}
}
