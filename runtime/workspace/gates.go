package workspace

import (
	"context"

	"planhooks/stdlib/git"
	"planhooks/stdlib/risk"
)

type scanKey struct {
	commit    *git.Commit
	repoGates bool
}

// Hits gives the hard gates that a commit trips, with or without the repo's changes to the gates.
// It scans the commit once, however many rules ask.
func (w *Workspace) Hits(ctx context.Context, commit *git.Commit, repoGates bool) ([]risk.Hit, error) {
	key := scanKey{commit, repoGates}
	if hits, done := w.hits[key]; done {
		return hits, nil
	}
	changes, err := commit.Changes(ctx)
	if err != nil {
		return nil, err
	}
	gates, err := w.Config.Gates(repoGates)
	if err != nil {
		return nil, err
	}
	hits, err := risk.Scan(ctx, gates, changes, commit.Repo.Texts)
	if err == nil {
		w.hits = map[scanKey][]risk.Hit{key: hits}
	}
	return hits, err
}

// WorkHits gives the hard gates that the branch's work trips, committed or not.
func (w *Workspace) WorkHits(ctx context.Context) ([]risk.Hit, error) {
	work, err := w.Git.Work(ctx)
	if err != nil {
		return nil, err
	}
	return w.Hits(ctx, git.NewCommit(w.Git, work.Changes), true)
}
