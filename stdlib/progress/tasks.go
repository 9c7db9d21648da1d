package progress

import (
	"context"
	"slices"

	"planhooks/stdlib/checks"
	"planhooks/stdlib/internal/pathlist"
	"planhooks/stdlib/plan"
)

// State is how far a task has come.
type State string

// The states.
const (
	Open     State = "open"
	Unknown  State = "unknown"
	Ticked   State = "ticked"
	Verified State = "verified" // ticked, and a check has passed on the code as it now is: its own, if it has any
)

// Task is a task with the plan that it is in.
type Task struct {
	plan.Task
	Plan *plan.Plan
}

// Tasks lists those of all the plans.
func (w *Work) Tasks() (tasks []Task) {
	for _, p := range w.Plans {
		for _, task := range p.Tasks {
			tasks = append(tasks, Task{task, p})
		}
	}
	return tasks
}

// Next gives the first task of a plan file that is not done, or nil. The steps of a session plan are never ticked.
func (w *Work) Next() *Task {
	for _, p := range w.Plans {
		if task := p.NextOpen(); task != nil && p.Format != plan.PlanMode {
			return &Task{*task, p}
		}
	}
	return nil
}

// JustTicked lists the tasks that the call at hand has ticked.
func (w *Work) JustTicked() []Task { return w.withTicks(w.tracker.justTicked) }

// TickedInTurn lists the tasks that the session has ticked in this turn.
func (w *Work) TickedInTurn(ctx context.Context) []Task {
	var ticks []tick
	for _, p := range w.Plans {
		ticks = append(ticks, w.tracker.ticksInTurn(ctx, w.finder.FS, p)...)
	}
	return w.withTicks(ticks)
}

func (w *Work) withTicks(ticks []tick) []Task {
	isTicked := map[tick]bool{}
	for _, tick := range ticks {
		isTicked[tick] = true
	}
	return slices.DeleteFunc(w.Tasks(), func(task Task) bool { return !task.Done || len(ticks) == 0 || !isTicked[tickOf(task.Plan, task.Task)] })
}

// StateOf asks git only about a task that is ticked.
func (w *Work) StateOf(ctx context.Context, task Task) (State, error) {
	if task.Unknown {
		return Unknown, nil
	} else if !task.Done {
		return Open, nil
	}
	if len(task.Checks) > 0 {
		if due, err := w.ChecksDue(ctx, task); err != nil || len(due) > 0 {
			return Ticked, err
		}
		return Verified, nil
	}
	// Any check will do, unless one has failed after it.
	ran, err := w.Checks(ctx)
	latest := slices.IndexFunc(ran, func(check Check) bool { return check.Result != checks.NotKnown })
	if latest >= 0 && ran[latest].Result == checks.Passed && len(ran[latest].Outdated) == 0 {
		return Verified, nil
	}
	return Ticked, err
}

// ChecksDue lists a task's own checks that have not passed on the code as it now is.
func (w *Work) ChecksDue(ctx context.Context, task Task) ([]string, error) {
	if len(task.Checks) == 0 {
		return nil, nil
	}
	ran, err := w.Checks(ctx)
	return slices.DeleteFunc(slices.Clone(task.Checks), func(command string) bool { return hasPassed(command, ran) }), err
}

// UntouchedOf lists the paths of a task that show no change: not in this session, not uncommitted, and not on this branch.
func (w *Work) UntouchedOf(ctx context.Context, task Task) ([]string, error) {
	left := task.Files
	for i, changes := range []func(context.Context) ([]string, error){w.touched, w.Uncommitted, w.branchChanges} {
		if len(left) == 0 {
			break
		}
		if i == len(w.changes) {
			paths, err := changes(ctx)
			if err != nil {
				return nil, err
			}
			w.changes = append(w.changes, pathlist.NewIndex(paths))
		}
		left = w.changes[i].Unmatched(left)
	}
	return left, nil
}

func (w *Work) branchChanges(ctx context.Context) ([]string, error) {
	if w.tracker.Git == nil {
		return nil, nil
	}
	return w.tracker.Git.BranchChanges(ctx)
}
