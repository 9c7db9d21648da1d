package checkout

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"planhooks/stdlib/escalation"
	"planhooks/stdlib/git"
	"planhooks/stdlib/spec"
)

// A session's prompts arrive in one checkout, while its subagents may work in other worktrees of the repo.

// OpenAt takes a resolved folder for a checkout, whether it is a repo's root or lies below.
func OpenAt(dir string) *Checkout {
	repo := git.Find(dir)
	if repo != nil {
		repo = repo.In(dir)
	}
	return Open(dir, repo)
}

func (c *Checkout) otherWorktree(root string) *Checkout {
	other := OpenAt(root)
	other.Memory, other.PlanPlaces = c.Memory, c.PlanPlaces
	return other
}

// EndTurn ends the calls of an agent ("" for the main one) that no event has closed, wherever its session has worked.
func (c *Checkout) EndTurn(ctx context.Context, session, agent string) {
	ledger := c.Ledger(ctx, c.Branch())
	ledger.CloseCallsOf(agent)
	for _, root := range ledger.CallsElsewhere(session) {
		other := c.otherWorktree(root)
		other.Ledger(ctx, other.Branch()).CloseCallsOf(agent)
	}
}

// FindEntry gives the spec that has an entry, with its checkout: this one, or else the only other worktree
// in which the entry waits. The slug may be "".
func (c *Checkout) FindEntry(ctx context.Context, slug, id string) (*Checkout, *spec.Spec, error) {
	s, err := c.SpecWithEntry(ctx, slug, id)
	if s != nil && hasEntry(s.Escalations, id) || errors.Is(err, errSeveralSpecs) {
		return c, s, err
	}
	where := c
	var roots []string
	for _, root := range c.Ledger(ctx, c.Branch()).WaitingElsewhere() {
		other := c.otherWorktree(root)
		if theirs, _ := other.SpecWithEntry(ctx, slug, id); theirs != nil && hasEntry(theirs.Pending, id) {
			where, s, err, roots = other, theirs, nil, append(roots, root)
		}
	}
	if len(roots) > 1 {
		return nil, nil, fmt.Errorf("%s waits in several worktrees; name its spec with --spec, or decide in one of them: %s", id, strings.Join(roots, ", "))
	}
	return where, s, err
}

func hasEntry(entries func() ([]escalation.Entry, error), id string) bool {
	list, _ := entries()
	return escalation.Find(list, id) != nil
}

// PathIn names a file of a worktree for a message that is read in this one.
func (c *Checkout) PathIn(worktree *Checkout, file string) string {
	name, _ := c.Path(filepath.Join(worktree.Root, file))
	return name
}
