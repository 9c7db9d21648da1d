package git

import (
	"context"
	"slices"
)

// Work is all that a branch has done since it left its base.
type Work struct {
	Changes  []Change
	Subjects []string // of its commits, newest first
	OnBase   bool     // the branch is a base itself, so only what is uncommitted counts
	HasBase  bool     // it is a base, or shares a commit with one
}

// Work returns what this checkout holds against its base: committed or not, untracked files included.
func (r *Repo) Work(ctx context.Context) (*Work, error) {
	head, err := r.Head(ctx)
	if err != nil {
		return nil, err
	}
	work, fork, err := r.commitsOf(ctx, r.Branch(), head)
	if err != nil {
		return nil, err
	}
	changes, err := r.changesSince(ctx, fork)
	work.Changes = r.view.changes(changes)
	return work, err
}

// Uncommitted returns how the files differ from HEAD, untracked ones included, and then how the index does.
func (r *Repo) Uncommitted(ctx context.Context) ([]Change, error) {
	head, err := r.Head(ctx)
	if err != nil {
		return nil, err
	}
	changes, err := r.changesSince(ctx, head)
	if err != nil {
		return nil, err
	}
	staged, err := r.IndexCommit("").Changes(ctx)
	return slices.Concat(changes, staged), err
}

// changesSince compares the files, untracked ones included, with a commit.
func (r *Repo) changesSince(ctx context.Context, commit string) ([]Change, error) {
	scratch, err := r.NewScratch(ctx)
	if err != nil {
		return nil, err
	}
	defer scratch.Remove()
	if err := scratch.SkipLargeFiles(ctx, scratch.Runner, nil, UnignoredFiles); err != nil {
		return nil, err
	}
	// Status 1 means that some file, such as an empty nested repo, was left out.
	if _, err := optional(scratch.Run(ctx, "-c", "core.safecrlf=false", "add", "--all", "--ignore-errors")); err != nil {
		return nil, err
	}
	content, err := scratch.diffIndex(ctx, []string{commit})
	return content.changes, err
}

// CommittedWork returns what a branch has committed against its base.
func (r *Repo) CommittedWork(ctx context.Context, branch OpenBranch) (*Work, error) {
	work, fork, err := r.commitsOf(ctx, branch.Name, branch.Ref)
	if err != nil {
		return nil, err
	}
	entries, err := r.Runner().diff(ctx, "diff-tree", "-r", fork, branch.Ref, "--")
	if err != nil {
		return nil, err
	}
	content, err := r.Runner().contentOf(ctx, [][]entry{entries})
	work.Changes = r.view.changes(content.changes)
	return work, err
}

// commitsOf also returns where the work starts, which is tip itself if there is no base to have left.
func (r *Repo) commitsOf(ctx context.Context, branch, tip string) (work *Work, fork string, err error) {
	work = &Work{OnBase: r.IsBase(ctx, branch)}
	if work.HasBase = work.OnBase; work.OnBase || tip == "" {
		return work, tip, nil
	}
	if fork, err = forkPoint(ctx, r.query, tip, baseRefs()); err != nil || fork == "" {
		return work, tip, err
	}
	work.HasBase = true
	work.Subjects, err = r.Runner().List(ctx, "log", "-z", "--no-show-signature", "--format=%s", fork+".."+tip, "--")
	return work, fork, err
}
