// Package plan reads plans, in each of the formats that planning tools write, and the summary of a lane spec.
//
// A reader returns whatever it could understand beside any fault, and a fault in a
// file is a *files.Error. A file that is absent gives nil and no error.
package plan

import (
	"path"

	"planhooks/stdlib/markdown"
)

// Status is the stage that a plan declares. Only a lane plan must have one.
type Status string

// The statuses.
const (
	Proposed Status = "proposed"
	Active   Status = "active"
	Paused   Status = "paused"
	Shipped  Status = "shipped"
)

// Plan is a list of tasks, in any format.
type Plan struct {
	Path   string // "" for PlanMode
	Format Format
	Title  string
	Status Status
	Tasks  []Task

	Files         []string     // the files, folders and globs of all tasks, or of Changes; sorted and unique
	DeclaresFiles bool         // Files is meant to be complete, and was not just picked out of prose
	Changes       []FileChange // a PlanMode plan's list of files to change
	Checks        []string     // the commands that check the whole plan; a task's own are in Task.Checks

	DoneIsEstimate bool // the status log leaves the state of some task unknown

	Lines     []markdown.Line // the whole document; none if it is too large or is no text
	Elements  []Element       // the <task> elements that are tasks, not examples
	Generated Span            // the overview that another tool writes into a lane plan

	text     string
	probes   func() []string // reads the commands that may check the whole plan
	siblings func() string   // reads the documents beside the plan; may be nil
	words    map[string]bool // the nameWords of text; like prose, it is filled when first needed
	prose    *proseScope
	entries  map[string][]string // Files by their last names, and patterns under ""; also filled when first needed
}

// Span stands for Lines[From:To] of a plan.
type Span struct{ From, To int }

// Element is a <task> with its content.
type Element struct {
	Span
	Fenced bool
}

// Task is one unit of work in a plan.
type Task struct {
	ID    string // may be Unnumbered, and may repeat
	Title string
	Wave  string // "" when the task has none
	Line  int    // where it starts, which is at its heading if it has one

	Files         []string
	DeclaresFiles bool     // Files is a list of what the task changes; otherwise it only mentions them
	Checks        []string // shell commands that should succeed once it is done

	Done     bool
	Unknown  bool // it is not Done, but nothing shows that it is open
	Optional bool
}

// Active reports whether the plan binds the work while it is current. A lane plan must say so,
// a plan from plan mode always does, and any other needs an open task.
func (p *Plan) Active() bool {
	if p.Format.IsLane() || p.Status != "" {
		return p.Status == Active
	}
	return p.Format == PlanMode || p.NextOpen() != nil
}

// ship marks the plan and all its tasks as finished.
func (p *Plan) ship() {
	p.Status, p.DoneIsEstimate = Shipped, false
	for i := range p.Tasks {
		p.Tasks[i].Done, p.Tasks[i].Unknown = true, false
	}
}

// UnknownCount returns of how many tasks the state is unknown.
func (p *Plan) UnknownCount() (count int) {
	for _, task := range p.Tasks {
		if task.Unknown {
			count++
		}
	}
	return count
}

// NextOpen returns the first task that is neither done nor optional, or nil. Its state may be unknown.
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
