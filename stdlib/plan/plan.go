// Package plan reads plans, in each of the formats that planning tools write, and the summary of a lane spec.
//
// A reader returns whatever it could understand beside any fault, and a fault in a
// file is a *files.Error. A file that is absent gives nil and no error.
package plan

import "path"

// Status is the stage that a lane plan declares. It is empty in the other formats.
type Status string

// The statuses of a lane plan.
const (
	Proposed Status = "proposed"
	Active   Status = "active"
	Paused   Status = "paused"
	Shipped  Status = "shipped"
)

// Plan is a list of tasks, in any format.
type Plan struct {
	Path           string
	Format         Format
	Title          string
	Status         Status
	Owner          string
	Created        string
	Tasks          []Task
	Files          []string // the files, folders and globs of all tasks, sorted and unique
	DoneIsEstimate bool     // Task.Done was read out of a free-text log
	Prose          string   // the Markdown without front matter, generated overview and tasks
}

// Task is one unit of work in a plan.
type Task struct {
	ID         string // "-" for a checkbox without a number
	Title      string
	Wave       string // "" when the task has none
	Files      []string
	Action     string
	Verify     string
	Acceptance string
	Done       bool
	Optional   bool
	Line       int
}

// Active reports whether the plan binds the work while its spec is current:
// its status is active, or its format has no status and a task is open.
func (p *Plan) Active() bool {
	if p.Format.HasStatus() {
		return p.Status == Active
	}
	return p.NextOpen() != nil
}

// NextOpen returns the first task that is neither done nor optional, or nil.
func (p *Plan) NextOpen() *Task {
	for i, task := range p.Tasks {
		if !task.Done && !task.Optional {
			return &p.Tasks[i]
		}
	}
	return nil
}

// DoneCount returns how many tasks are done.
func (p *Plan) DoneCount() int {
	count := 0
	for _, task := range p.Tasks {
		if task.Done {
			count++
		}
	}
	return count
}

// StandsAlone tells a plan from spec-kit's plan.md, which is only prose beside a tasks.md.
func (p *Plan) StandsAlone() bool {
	return p.Status != "" || len(p.Tasks) > 0 || path.Base(p.Path) == LaneFile
}
