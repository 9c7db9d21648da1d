package gitsim

import (
	"context"
	"slices"
	"strings"

	"planhooks/stdlib/git"
	"planhooks/stdlib/shell"
)

// refMove is what a command does to the refs. A push needs no more than that, so
// moves are followed even past commands whose files cannot be simulated.
type refMove func(ctx context.Context, refs refTable) error

// noteMove follows the commands that may bring other commits to a ref. Those of
// git pull come from a remote, and git revert brings only lines that history has.
func (c call) noteMove() {
	switch c.name {
	case "merge", "rebase":
		args := c.arguments()
		onto, _ := args.Last("--onto")
		joined := append(c.revisions(args), onto.Text)
		if c.name == "rebase" && len(args.Operands) == 2 {
			c.branch = knownText(args.Operands[1])
			c.moveBranch(joined...)
		} else if !args.Has("--squash") {
			c.moveBranch(append([]string{"HEAD"}, joined...)...)
		}
	case "cherry-pick":
		if args := c.arguments(); !args.Has("-n --no-commit") {
			c.pick(c.revisions(args))
		}
	case "reset":
		if args := c.arguments(); len(args.Operands) == 1 && args.Dashes != 0 {
			c.moveBranch(args.Operands[0].Text)
		}
	case "tag":
		args := c.arguments()
		if args.Unlisted == "" && !args.Has("-v") && len(args.Operands) > 0 {
			c.setRef(git.TagPrefix+args.Operands[0].Text, append(shell.Texts(args.Operands), "HEAD")[1])
		}
	case "am":
		if !c.resumes() && !c.arguments().Has("--abort --quit --show-current-patch") {
			c.moves = append(c.moves, func(context.Context, refTable) error {
				return &git.UnpredictableError{Push: true, Reason: "git am makes commits before it"}
			})
		}
	}
	if slices.Contains([]string{"rebase", "cherry-pick"}, c.name) && (c.resumes() || slices.Contains(shell.Texts(c.args), "--skip")) {
		c.pick(c.repo.CommitsToApply())
	}
}

// noteCommit moves the branch to the commit that the simulation has made, or says why it has made none.
func (c call) noteCommit(commit *git.Commit, result *outcome) {
	branch, conditional := c.branch, c.conditional
	c.moves = append(c.moves, func(_ context.Context, refs refTable) error {
		if to := tipAt(refs.made[commit]); conditional {
			refs.moveBranch(branch, to.with(refs.moved["HEAD"]))
		} else if len(to.commits) > 0 {
			refs.moveBranch(branch, to)
		}
		return result.err
	})
}

// revisions returns the operands, of which "-" is the previous branch.
func (c call) revisions(args shell.Arguments) []string {
	c.unknownMove = c.unknownMove || slices.ContainsFunc(args.Operands, func(word shell.Word) bool { return !word.Known })
	names := shell.Texts(args.Operands)
	for i, name := range names {
		if name == "-" || name == "@{-1}" {
			names[i] = c.previousBranch()
		}
	}
	return names
}

// moveBranch makes the current branch hold the revisions, if any of them is a commit.
func (c call) moveBranch(revisions ...string) {
	branch, conditional := c.branch, c.conditional
	c.moves = append(c.moves, func(ctx context.Context, refs refTable) error {
		to, err := refs.join(ctx, revisions...)
		if conditional {
			to = to.with(refs.moved["HEAD"])
		}
		if len(to.commits) > 0 {
			refs.moveBranch(branch, to)
		}
		return err
	})
}

// setRef points a ref at the first of the revisions that is a commit.
func (c call) setRef(name string, revisions ...string) {
	c.moves = append(c.moves, func(ctx context.Context, refs refTable) error {
		tips, err := refs.resolve(ctx, revisions...)
		if at := slices.IndexFunc(tips, func(t tip) bool { return len(t.commits) > 0 }); at >= 0 {
			refs.moved[name] = tips[at]
		}
		return err
	})
}

// pick copies commits, or ranges of them, onto the current branch.
func (c call) pick(revisions []string) {
	branch := c.branch
	c.moves = append(c.moves, func(ctx context.Context, refs refTable) error {
		list := []string{"rev-list", "--no-walk", "--ignore-missing", "--stdin"}
		out, err := refs.git.WithStdin(strings.Join(revisions, "\n")+"\n").Run(ctx, list...)
		refs.moveBranch(branch, refs.moved["HEAD"].with(tip{picks: strings.Fields(out)}))
		return err
	})
}
