package git

import (
	"context"
)

// Outgoing returns what a push of the current branch would publish, as one commit.
func (r *Repo) Outgoing() *Commit {
	commit := &Commit{Repo: r, Branch: r.Branch()}
	commit.untracked.load = r.git().untracked
	commit.content.load = func(ctx context.Context) (content, error) {
		head, err := r.head(ctx)
		if err != nil {
			return content{}, err
		}
		return r.unpublished(ctx, r.git(), commit.Branch, head)
	}
	return commit
}

// unpublished compares the tip of a branch with the nearest commit that its
// upstream or a base branch has.
func (r *Repo) unpublished(ctx context.Context, git runner, branch, tip string) (content, error) {
	if tip == "" {
		return content{}, nil
	}
	upstream, err := git.value(ctx, "for-each-ref", "--count=1", "--format=%(upstream)", localPrefix+branch)
	if err != nil {
		return content{}, err
	}
	published := []string{originPrefix + branch, originPrefix + "HEAD"}
	for _, name := range baseNames {
		published = append(published, originPrefix+name)
	}
	if branch != "" && upstream != "" {
		published = append(published, upstream)
	}
	fork, err := forkPoint(ctx, git.run, tip, published)
	if err == nil && fork == "" && !r.isBase(ctx, branch) {
		fork, err = forkPoint(ctx, git.run, tip, baseRefs())
	}
	if err != nil {
		return content{}, err
	}
	base, err := git.treeish(ctx, fork)
	if err != nil {
		return content{}, err
	}
	entries, err := git.diff(ctx, "diff-tree", "-r", base, tip, "--")
	if err != nil {
		return content{}, err
	}
	held, err := git.contentOf(ctx, [][]entry{entries})
	held.parentTree = func(context.Context) (string, error) { return base, nil }
	return held, err
}
