package progress

import (
	"context"

	"planhooks/stdlib/anyof"
	"planhooks/stdlib/plan"
	"planhooks/stdlib/spec"
)

// Unlisted returns, without git, the paths that some plan which may bound the work does not cover.
func (t *Tracker) Unlisted(ctx context.Context, finder *spec.Finder, paths []string) ([]string, error) {
	if work := t.givenWork(ctx, finder, Filter{Scope: true}); work != nil {
		outside, maybe := work.Outside(paths)
		return append(outside, maybe...), nil
	}
	return finder.Unlisted(paths)
}

// Outside is like Uncovered, but leaves out a session plan once the person has sent another prompt.
func (w *Work) Outside(paths []string) (outside, maybe []string) {
	if w.Plans[0].Format == plan.PlanMode && w.tracker.session().Plan.Prompted {
		return w.uncovered(w.Plans[1:], paths)
	}
	return w.Uncovered(paths)
}

// Uncovered gives the paths that no plan covers: those outside the files that the plans
// declare, and those that may be outside, since a plan's prose does not seem to speak of them.
func (w *Work) Uncovered(paths []string) (outside, maybe []string) {
	return w.uncovered(w.Plans, paths)
}

func (w *Work) uncovered(plans []*plan.Plan, paths []string) (outside, maybe []string) {
	if len(plans) == 0 {
		return nil, nil
	}
	for _, name := range paths {
		if isRunOutput(name) {
			continue
		}
		switch w.finder.Fit(plans, name) {
		case plan.Outside:
			outside = append(outside, name)
		case plan.MaybeOutside:
			maybe = append(maybe, name)
		}
	}
	return outside, maybe
}

// isRunOutput is for what a command leaves behind, as `pytest > out.log` does.
func isRunOutput(name string) bool {
	return anyof.Suffix(name, ".log", ".out", ".pid", ".prof", ".tmp")
}
