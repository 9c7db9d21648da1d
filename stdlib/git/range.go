package git

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
)

// Range is a stretch of history.
type Range struct {
	From    string // "" if the range holds the whole history of To
	To      string
	Commits []*Commit // oldest first
}

// Range returns the commits that B has and A lacks, for "A..B". For "A...B",
// From is their merge base. An all-zero A, which CI gives for a new branch,
// stands for the point where B left its base branch.
func (r *Repo) Range(ctx context.Context, spec string) (*Range, error) {
	a, b, ok := strings.Cut(strings.TrimSpace(spec), "..")
	if !ok {
		return nil, fmt.Errorf("%q is not a range; write it as A..B, such as origin/main..HEAD", spec)
	}
	b, threeDots := strings.CutPrefix(b, ".")
	to, err := r.revision(ctx, cmp.Or(b, "HEAD"))
	if err != nil {
		return nil, err
	}
	branch := r.Branch()
	var from string
	if isZero(a) {
		from, err = r.newBranchBase(ctx, to, branch)
	} else {
		from, err = r.revision(ctx, cmp.Or(a, "HEAD"))
	}
	if err != nil {
		return nil, err
	}
	history, err := r.history(ctx, from, to)
	if err != nil {
		return nil, fmt.Errorf("range %s: %w", spec, err)
	}
	if threeDots && from != "" {
		if from, err = optional(r.query(ctx, "merge-base", from, to)); err != nil {
			return nil, err
		}
	}
	result := &Range{From: from, To: to}
	for batch := range slices.Chunk(history, commitsPerDiff) {
		for _, commit := range r.commitsIn(r.Runner(), batch) {
			commit.Branch = branch
			commit.requireWhole()
			result.Commits = append(result.Commits, commit)
		}
	}
	return result, nil
}

// newBranchBase returns where tip left its base. The first push of a base
// branch has none, so all of its history is new.
func (r *Repo) newBranchBase(ctx context.Context, tip, branch string) (string, error) {
	fork, err := forkPoint(ctx, r.query, tip, baseRefs())
	if fork == tip && (branch == "" || r.IsBase(ctx, branch)) {
		return "", err
	}
	return fork, err
}

const deepenAdvice = "fetch the whole history (git fetch --unshallow, or fetch-depth: 0 in CI)"

// revision returns the hash of the commit that rev names.
func (r *Repo) revision(ctx context.Context, rev string) (string, error) {
	hash, err := commitOf(ctx, r.query, rev)
	switch {
	case err != nil || hash != "":
		return hash, err
	case len(r.shallow()) > 0:
		return "", fmt.Errorf("unknown revision %q in this shallow clone; %s", rev, deepenAdvice)
	}
	return "", fmt.Errorf("unknown revision %q; check its spelling, or fetch it", rev)
}

// shallow returns the commits whose parents this clone lacks.
func (r *Repo) shallow() []string { return strings.Fields(readTrimmed(r.CommonDir, "shallow")) }

// history returns the commits from one to another, oldest first.
func (r *Repo) history(ctx context.Context, from, to string) ([]loggedCommit, error) {
	args := []string{"--topo-order", "--reverse", to}
	if from != "" {
		args = append(args, "^"+from)
	}
	history, err := readLog(ctx, r.query, args...)
	shallow := r.shallow()
	for _, commit := range history {
		if commit.parents[0] == "" && slices.Contains(shallow, commit.hash) {
			return nil, fmt.Errorf("the history of this shallow clone ends at %.7s, before the base; %s", commit.hash, deepenAdvice)
		}
	}
	return history, err
}
