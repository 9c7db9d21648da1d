package plan

import "planhooks/stdlib/markdown"

// readPhases reads the task_plan.md of planning-with-files, in which a phase's status finishes its checkboxes.
func (r *reader) readPhases() {
	r.readChecklist()
	tasks, start := r.plan.Tasks, 0
	for _, l := range r.Lines {
		if level, _ := l.Heading(); level > 0 {
			for start < len(tasks) && tasks[start].Line < l.Number {
				start++
			}
		}
		if key, value, _ := markdown.CutField(l.Text); key == "status" && l.Kind == markdown.Visible {
			status, _ := markdown.OneOf(value, "complete", "completed", "done")
			for ; status != "" && start < len(tasks) && tasks[start].Line < l.Number; start++ {
				tasks[start].Done = true
			}
		}
	}
}

func activePlanPointers(c *Catalog, getenv func(string) string) ([]Pointer, error) {
	id, err := c.text(".planning/.active_plan")
	pointers := []Pointer{{Path: under(".planning", getenv("PLAN_ID"))}, {Path: under(".planning", id), Stored: true}}
	if lone := c.At("task_plan.md"); lone != nil {
		pointers = append(pointers, Pointer{Path: lone.File, Stored: true})
	}
	return pointers, err
}
