package git

import (
	"cmp"
	"context"
	"strings"
)

const pushSpec = "n,dry-run no-verify d,delete u,set-upstream f,force force-with-lease? force-if-includes all branches" +
	" mirror tags follow-tags prune atomic porcelain progress thin signed? o,push-option= repo= receive-pack= exec=" +
	" recurse-submodules= 4,ipv4 6,ipv6"

// push plans a git push. It returns nil for a dry run.
func (c call) push() *Commit {
	o := parseOptions(pushSpec, c.args)
	if o.has("help") || o.has("dry-run") {
		return nil
	}
	current, source, result, earlier := c.branch, "HEAD", &outcome{}, c.steps
	if len(o.operands) > 1 && o.operands[1].Known {
		source, _, _ = strings.Cut(strings.TrimPrefix(o.operands[1].Text, "+"), ":")
		source = strings.TrimPrefix(source, localPrefix)
	}
	commit := c.act(step{push: true, action: result, run: func(ctx context.Context, r *rehearsal) (err error) {
		if c.doubt != nil {
			return c.doubt
		}
		result.untracked, err = r.untracked(ctx, c.past)
		return err
	}})
	if len(earlier) == 1 && c.plain != nil && len(c.past.writes) == 0 && c.doubt == nil {
		commit.untracked.load = c.plain.Untracked
	}
	// Few rules ask what a push holds, so that has a rehearsal of its own.
	commit.content.load = func(ctx context.Context) (held content, err error) {
		if c.doubt != nil || source == "" || o.has("delete") {
			return held, c.doubt
		}
		err = rehearse(ctx, c.repo, earlier, func(r *rehearsal) (err error) {
			branch, tip := source, ""
			if source == "HEAD" {
				branch = current
			}
			if branch != current || r.lost != nil && r.head == r.realHead && branch != "" {
				if tip, err = r.commitOf(ctx, branch); err != nil {
					return err
				}
			}
			held, err = c.repo.unpublished(ctx, r.git, branch, cmp.Or(tip, r.head))
			return err
		})
		return held, err
	}
	return commit
}

// Outgoing returns what a push of the current branch would publish, as one commit.
func (r *Repo) Outgoing() *Commit {
	if r.outgoing != nil {
		return r.outgoing
	}
	commit := &Commit{Repo: r, Branch: r.Branch()}
	r.outgoing = commit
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
