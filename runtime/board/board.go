// Package board shows a repo's specs, git state and log as one self-contained HTML page.
package board

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"

	"planhooks/runtime/engine"
	"planhooks/runtime/report"
	"planhooks/runtime/workspace"
	"planhooks/stdlib/risk"
	"planhooks/stdlib/secret"
)

// board is all that the page shows.
type board struct {
	Repo, Branch string
	Gates        []risk.Gate
	Enforced     bool // an enabled rule acts on the gates
	Rules        []rule
	Changes      []*change
	Session      *report.Standing // what a session here was given; nil if none was
	Specs        int
	Waiting      int
	Faults       faults
	Key          string // see Watch
}

// Build gives the page, the same bytes for the same state. A file that cannot be understood is no
// error: the page names it. A workspace remembers what it has read, so it serves one build.
func Build(ctx context.Context, w *workspace.Workspace) ([]byte, error) { return build(ctx, w, "") }

func build(ctx context.Context, w *workspace.Workspace, key string) ([]byte, error) {
	b := gather(ctx, w)
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	b.Key = key
	return b.render(), nil
}

func gather(ctx context.Context, w *workspace.Workspace) *board {
	b := &board{Repo: filepath.Base(w.Root), Branch: w.Branch(), Rules: rules(w)}
	b.Faults.add(w.Config.Faults...)
	w.TrackDecisions(true)
	gates, enforced, err := engine.GatesInForce(ctx, w)
	b.Faults.add(err)
	b.Gates, b.Enforced = gates, enforced
	if work, _ := w.NewTracker("", true).LatestGiven(w.Plans(ctx, w.Branch())); work != nil {
		b.Session, err = report.StandingOf(ctx, work)
		b.Faults.add(err)
	}
	subjects, branches := pairSpecs(ctx, w, gates, &b.Faults)
	log := readLog(w.Checkout, branches, &b.Faults)
	for _, s := range subjects {
		c := newChange(s, log)
		b.Changes = append(b.Changes, c)
		if s.spec != nil {
			b.Specs++
		}
		if c.Waits() {
			b.Waiting++
		}
	}
	slices.SortFunc(b.Changes, func(a, b *change) int {
		return cmp.Or(cmp.Compare(a.urgency(), b.urgency()), cmp.Compare(a.Slug, b.Slug))
	})
	return b
}

// faults are what could not be read, each once and with its file and line.
type faults []string

func (f *faults) add(errs ...error) {
	for _, err := range errs {
		if joined, ok := err.(interface{ Unwrap() []error }); ok {
			f.add(joined.Unwrap()...)
		} else if err != nil {
			if text := secret.Mask(err.Error()); !slices.Contains(*f, text) {
				*f = append(*f, text)
			}
		}
	}
}
