package checkout

import (
	"context"
	"os"

	"planhooks/stdlib/ledger"
	"planhooks/stdlib/plan"
	"planhooks/stdlib/spec"
)

// Plans gives the specs as seen from a branch. Any git that they need runs under ctx.
func (c *Checkout) Plans(ctx context.Context, branch string) *spec.Finder {
	return c.Ledger(ctx, branch).Plans
}

// Ledger gives what is known of the escalations as seen from a branch. Any git that it needs runs under ctx.
func (c *Checkout) Ledger(ctx context.Context, branch string) *ledger.Ledger {
	l := c.ledgers[branch]
	if l == nil {
		l = &ledger.Ledger{Git: c.Git, Store: c.Memory, RangeStart: c.RangeStart}
		l.Plans = &spec.Finder{FS: c.FS, Root: c.Root, Places: c.PlanPlaces, Branch: branch, Getenv: os.Getenv, Ledger: l}
		if c.RangeStart == nil && c.Git != nil && c.Git.MayHide(plan.SpecsFolder) {
			l.Plans.FS = &sparseFS{FS: c.FS, ledger: l}
		}
		if c.ledgers == nil {
			c.ledgers = map[string]*ledger.Ledger{}
		}
		c.ledgers[branch] = l
	}
	if c.Memory != nil && branch != c.Branch() {
		l.CheckedOut = c.Ledger(ctx, c.Branch())
	}
	l.Context = ctx
	switch {
	case c.BranchChanges != nil:
		l.Plans.Changed = func() ([]string, error) { return c.BranchChanges(ctx) }
	case c.Git != nil:
		l.Plans.Changed = func() ([]string, error) { return c.Git.BranchChanges(ctx, plan.Folders(c.PlanPlaces...)...) }
	}
	if c.Git != nil {
		l.Plans.Merged = func(file string) ([]string, error) { return c.mergedTexts(ctx, file) }
	}
	return l
}

// mergedTexts gives a file as the base branches have it, or as it was before the range that is judged.
func (c *Checkout) mergedTexts(ctx context.Context, file string) ([]string, error) {
	if c.RangeStart == nil {
		return c.Git.FileOnBases(ctx, file)
	} else if *c.RangeStart == "" {
		return nil, nil
	}
	return c.Git.FileAt(ctx, file, *c.RangeStart)
}

// Invalidate drops the cached facts that a write to a file may have outdated.
func (c *Checkout) Invalidate() { c.ledgers = nil }
