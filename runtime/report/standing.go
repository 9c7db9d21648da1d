package report

import (
	"context"
	"fmt"
	"slices"
	"time"

	"planhooks/stdlib/checks"
	"planhooks/stdlib/plan"
	"planhooks/stdlib/progress"
	"planhooks/stdlib/secret"
)

// Standing is how far a plan has come. Its texts are masked.
type Standing struct {
	Title    string   `json:"title"`
	Paths    []string `json:"paths"`
	Session  bool     `json:"session"`        // it is, or includes, a session plan
	Finished bool     `json:"finished"`       // the session plan is finished
	File     string   `json:"file,omitempty"` // the session plan's file, if it is not from plan mode
	Tasks    []Task   `json:"tasks"`
	Next     *Task    `json:"next"`
	Checks   []Check  `json:"checks"` // newest first
}

// Task is a task and its state.
type Task struct {
	ID    string         `json:"id"`
	Title string         `json:"title"`
	Path  string         `json:"path,omitempty"`
	Line  int            `json:"line"`
	State progress.State `json:"state"`
}

// Check is the latest run of a check.
type Check struct {
	Command string        `json:"command"`
	Result  checks.Result `json:"result"`
	Time    time.Time     `json:"time"`
	Current bool          `json:"current"` // it ran on the code as it now is
}

// Outcome words the result, and says if the code has changed since.
func (c Check) Outcome() string {
	outcome := string(c.Result)
	if c.Result == checks.NotKnown {
		outcome = "result unknown"
	}
	if !c.Current {
		outcome += ", on earlier code"
	}
	return outcome
}

// Scope is a plan's files beside those that have changed.
type Scope struct {
	Planned      []string `json:"planned"`
	Untouched    []string `json:"untouched"`
	Mentioned    []string `json:"mentioned_untouched"` // source files that a task only mentions
	Outside      []string `json:"outside"`
	MaybeOutside []string `json:"maybe_outside"`
}

// ScopeOf takes all the changed files, and those of them that are code.
func ScopeOf(work *progress.Work, changed, code []string) Scope {
	s := Scope{Planned: work.Planned()}
	s.Untouched, s.Mentioned = plan.Untouched(s.Planned, changed), plan.Untouched(work.Mentioned(), changed)
	s.Outside, s.MaybeOutside = work.Uncovered(code)
	return s
}

// StandingOf gives what it could learn beside any fault.
func StandingOf(ctx context.Context, work *progress.Work) (*Standing, error) {
	s := &Standing{Title: secret.Mask(work.Title()), Paths: orEmpty(work.Paths()), Tasks: []Task{}}
	if session := work.SessionPlan(); session != nil {
		s.Session, s.Finished = true, session.Finished
		if session.Named {
			s.File = session.File
		}
	}
	ran, err := work.Checks(ctx)
	s.Checks = ChecksOf(ran)
	next := work.Next()
	for _, task := range work.Tasks() {
		state, _ := work.StateOf(ctx, task) // its fault is that of Checks
		s.Tasks = append(s.Tasks, Task{task.ID, secret.Mask(task.Title), task.Plan.Path, task.Line, state})
		if next != nil && next.Plan == task.Plan && next.Line == task.Line {
			s.Next = new(s.Tasks[len(s.Tasks)-1])
		}
	}
	return s, err
}

// ChecksOf words the checks that have run.
func ChecksOf(ran []progress.Check) []Check {
	all := []Check{}
	for _, check := range ran {
		all = append(all, Check{check.Command, check.Result, check.At.UTC().Truncate(time.Second), len(check.Outdated) == 0})
	}
	return all
}

// count tells how many tasks of the plan files are in one of the states, or with none how many there are.
func (s *Standing) count(states ...progress.State) (count int) {
	for _, task := range s.Tasks {
		if task.Path != "" && (states == nil || slices.Contains(states, task.State)) {
			count++
		}
	}
	return count
}

// Verified counts the verified tasks.
func (s *Standing) Verified() int { return s.count(progress.Verified) }

// Ticks words how many tasks of the plan files are ticked.
func (s *Standing) Ticks() string {
	return fmt.Sprintf("%d of %d tasks ticked", s.count(progress.Ticked, progress.Verified), s.count())
}

// Progress words how far the plan files have come.
func (s *Standing) Progress() string { return fmt.Sprintf("%s, %d verified", s.Ticks(), s.Verified()) }

// orEmpty is for JSON, where a list is never null.
func orEmpty[T any](list []T) []T { return append([]T{}, list...) }
