package progress

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"slices"

	"planhooks/stdlib/plan"
	"planhooks/stdlib/spec"
)

// MayHavePlan reports, without git and without reading a plan, whether the session might have a current one.
func (t *Tracker) MayHavePlan(finder *spec.Finder) bool {
	return t.session().hasOpenPlan() || len(t.session().Paths) > 0 || finder.MayHavePlan()
}

// HasActed reports whether the session has made a call in this turn that may have changed a file.
func (t *Tracker) HasActed() bool { return t.actedSince(t.Turn()) }

// HasChangedCode reports whether it has changed code here in this turn. It is false if git fails.
func (t *Tracker) HasChangedCode(ctx context.Context) bool {
	changed, _ := t.changedSince(ctx, t.session().Turn)
	return slices.ContainsFunc(changed, t.IsCode)
}

// HasJustTicked reports whether the call at hand has ticked a task.
func (t *Tracker) HasJustTicked() bool { return len(t.justTicked) > 0 }

// Filter says which plans Current may give.
type Filter struct {
	Guess bool // an active lane plan will do, though nothing ties it to the branch
	Scope bool // a session plan that no longer bounds the work gives way to the next
}

// Current returns the work on the plan that the session was given, or else on the branch's.
// It is nil if neither has anything left to do, unless that has become so in this turn.
func (t *Tracker) Current(ctx context.Context, finder *spec.Finder, filter Filter) *Work {
	if work := t.givenWork(ctx, finder, filter); work != nil {
		return work
	}
	current, err := finder.Current()
	if t.noteFault(err); current == nil || current.Guessed && !filter.Guess {
		return nil
	}
	return t.newWork(finder, current, t.isUnderWay(ctx, finder.FS))
}

func (t *Tracker) givenWork(ctx context.Context, finder *spec.Finder, filter Filter) *Work {
	s, text := t.session(), ""
	if s.hasOpenPlan() && (!filter.Scope || !s.Plan.Prompted) {
		text = s.text()
	}
	return t.newWork(finder, finder.Given(text, s.Paths), t.isUnderWay(ctx, finder.FS))
}

func (t *Tracker) isUnderWay(ctx context.Context, repo fs.FS) func(*plan.Plan) bool {
	return func(p *plan.Plan) bool {
		return p.Active() || len(t.seenTicks(p)) > 0 || len(t.ticksInTurn(ctx, repo, p)) > 0
	}
}

// Latest is Current for a command, which has no session. It takes what the latest session in this checkout still
// works on, else the branch's plan, else what some session was given on this branch. A finished plan counts too.
func (t *Tracker) Latest(finder *spec.Finder) *Work {
	given, isLive := t.LatestGiven(finder)
	if isLive {
		return given
	}
	current, err := finder.Current()
	if t.noteFault(err); current != nil && (!current.Guessed || given == nil) {
		return cmp.Or(t.newWork(finder, current, anyPlan), given)
	}
	return given
}

func anyPlan(*plan.Plan) bool { return true }

// LatestGiven returns the work on what a session was given, or nil. isLive is set if the latest session has not finished it.
func (t *Tracker) LatestGiven(finder *spec.Finder) (work *Work, isLive bool) {
	for i, seen := range t.recentSessions() {
		other := *t
		other.Session, other.state = seen.Session, t.open(seen.Session)
		s := other.state
		work := other.newWork(finder, finder.Given(s.text(), s.Paths), anyPlan)
		if work == nil {
			continue
		}
		isOpen := s.hasOpenPlan() || slices.ContainsFunc(work.Plans, func(p *plan.Plan) bool { return p.Path != "" && p.Active() })
		if isLive = isOpen && i == 0; isLive || s.Branch == finder.Branch {
			t.noteFault(other.Fault)
			return work, isLive
		}
	}
	return nil, false
}

// Of returns the work on one plan, whether it is current or not.
func (t *Tracker) Of(finder *spec.Finder, p *plan.Plan) *Work {
	return &Work{Plans: []*plan.Plan{p}, tracker: t, finder: finder}
}

// newWork leaves out a plan with a fault: what could be read of it is too little to hold anyone to.
func (t *Tracker) newWork(finder *spec.Finder, current *spec.Current, keep func(*plan.Plan) bool) *Work {
	if current == nil {
		return nil
	}
	work := &Work{tracker: t, finder: finder}
	for _, s := range current.Specs {
		if p, err := s.Plan(); err != nil {
			t.noteFault(err)
		} else if p != nil && keep(t.withProgress(finder.FS, p)) {
			work.Plans = append(work.Plans, p)
		}
	}
	if work.Plans == nil {
		return nil
	}
	return work
}

func (t *Tracker) noteFault(err error) {
	if err != nil && (t.Fault == nil || t.Fault.Error() != err.Error() && !errors.Is(t.Fault, err)) {
		t.Fault = errors.Join(t.Fault, err)
	}
}
