// Package board shows a repo's plans, git state and log as one self-contained HTML page.
//
// It reads each branch (branches.go), chooses which copies of the specs to show (subjects.go),
// makes a change of each (change.go), and renders those (view.go).
package board

import (
	"cmp"
	"context"
	"errors"
	"path/filepath"
	"slices"

	"planhooks/runtime/engine"
	"planhooks/runtime/workspace"
	"planhooks/stdlib/risk"
)

// board is all that the page shows.
type board struct {
	Repo, Branch string
	Gates        []risk.Gate
	Enforced     bool // an enabled rule acts on the gates
	Rules        []rule
	Changes      []*change // the most urgent first
	Faults       faults
}

// gather names what it cannot read, and goes on. A workspace remembers what it has read, so it serves one board.
func gather(ctx context.Context, w *workspace.Workspace) *board {
	b := &board{Repo: filepath.Base(w.Root), Branch: w.Branch(), Rules: rules(w)}
	w.TrackDecisions(true)
	var err error
	b.Gates, b.Enforced, err = engine.GatesInForce(ctx, w)
	b.Faults.add(err)

	branches := readBranches(ctx, w, &b.Faults)
	log, merges := readLog(branches, &b.Faults), readMerges(ctx, branches, &b.Faults)
	taken := map[string]bool{}
	for _, s := range chooseSubjects(branches, merges) {
		c := newChange(ctx, s, log, merges)
		if c.Key = c.Name; taken[c.Key] {
			c.Key += "@" + s.branch.label()
		}
		b.Changes, taken[c.Key] = append(b.Changes, c), true
	}
	slices.SortStableFunc(b.Changes, func(a, b *change) int {
		return cmp.Or(cmp.Compare(a.urgency(), b.urgency()), cmp.Compare(a.Name, b.Name))
	})
	return b
}

func (b *board) count(holds func(*change) bool) (count int) {
	for _, c := range b.Changes {
		if holds(c) {
			count++
		}
	}
	return count
}

// faults are what could not be read, each once and with its file and line.
type faults []string

// addFrom names the worktree of a fault that the board's own does not have.
func (f *faults) addFrom(b *branch, own faults) {
	for _, fault := range own {
		if b.checkedOut && !b.here && !slices.Contains(*f, fault) {
			fault = b.Root + ": " + fault
		}
		f.add(errors.New(fault))
	}
}

func (f *faults) add(errs ...error) {
	for _, err := range errs {
		if joined, ok := err.(interface{ Unwrap() []error }); ok {
			f.add(joined.Unwrap()...)
		} else if err != nil && !slices.Contains(*f, err.Error()) {
			*f = append(*f, err.Error())
		}
	}
}
