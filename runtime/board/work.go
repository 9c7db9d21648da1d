package board

import (
	"context"
	"fmt"
	"slices"

	"planhooks/runtime/report"
	"planhooks/stdlib/plan"
	"planhooks/stdlib/progress"
)

// work is a plan beside what has happened, as a report has it.
type work struct {
	Plan   *report.Standing // nil without one
	Checks []report.Check
	Files  []file // the strays first
	// HasDiff and HasChecks tell an empty list from one that cannot be known.
	HasDiff, HasChecks bool
	ListsFiles         bool // the plan does
	Shipped            bool // the plan says so, which closes its tasks whether they were ticked or not
}

type file struct{ Path, State string }

// The states of a file.
const (
	outside      = "outside the plan"
	maybeOutside = "may be outside"
	untouched    = "planned, untouched"
	mentioned    = "mentioned, untouched"
	changed      = "changed"
	notCode      = "changed, not code"
	planned      = "planned" // no branch shows whether it has changed
)

func workOf(ctx context.Context, f facts) (w *work, err error) {
	b, tracker := f.branch, f.branch.tracker
	w = &work{HasDiff: f.inWork && (b.work != nil || b.changed != nil) && f.merge.Commit == "", HasChecks: f.inWork && b.checkedOut}
	if !w.HasChecks { // those on record ran for other work
		tracker = b.NewTracker("", true)
		tracker.IgnoreLog()
	}
	var onPlan *progress.Work
	if f.session {
		onPlan = b.given
	} else if f.plan != nil {
		onPlan, w.Shipped = tracker.Of(b.plans, f.plan), f.plan.Status == plan.Shipped
	}
	if onPlan == nil {
		if w.HasDiff {
			w.addOthers(b)
		}
		ran, err := tracker.RanChecks(ctx)
		w.Checks = report.ChecksOf(ran)
		return w, err
	}
	w.Plan, err = report.StandingOf(ctx, onPlan)
	if w.Checks = w.Plan.Checks; !w.HasDiff {
		w.add(planned, onPlan.Planned())
		return w, err
	}
	scope := report.ScopeOf(onPlan, b.changed, b.code())
	w.ListsFiles = len(scope.Planned) > 0
	w.add(outside, scope.Outside)
	w.add(maybeOutside, scope.MaybeOutside)
	w.add(untouched, scope.Untouched)
	w.add(mentioned, scope.Mentioned)
	w.addOthers(b)
	return w, err
}

// addOthers adds the changed files that are not listed yet, code first.
func (w *work) addOthers(b *branch) {
	listed := map[string]bool{}
	for _, f := range w.Files {
		listed[f.Path] = true
	}
	others := slices.DeleteFunc(slices.Clone(b.changed), func(path string) bool { return listed[path] })
	w.add(changed, b.tracker.Code.Filter(others))
	w.add(notCode, slices.DeleteFunc(others, b.tracker.Code.Match))
}

func (w *work) add(state string, paths []string) {
	for _, path := range paths {
		w.Files = append(w.Files, file{path, state})
	}
}

func (w *work) paths(states ...string) (paths []string) {
	for _, f := range w.Files {
		if slices.Contains(states, f.State) {
			paths = append(paths, f.Path)
		}
	}
	return paths
}

// progress is "" for a session plan, whose steps are never ticked.
func (w *work) progress() string {
	switch {
	case w.Plan == nil || len(w.Plan.Paths) == 0 || len(w.Plan.Tasks) == 0:
		return ""
	case w.Shipped:
		return fmt.Sprintf("%[1]d of %[1]d tasks shipped", len(w.Plan.Tasks))
	case !w.HasChecks: // so whether a task is verified is not known
		return w.Plan.Ticks()
	}
	return w.Plan.Progress()
}
