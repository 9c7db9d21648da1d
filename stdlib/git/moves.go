package git

import (
	"context"
	"slices"
	"strings"

	"planhooks/stdlib/shell"
)

// refMove is what a command does to the refs. A push needs no more than that, so
// moves are followed even past commands whose files cannot be rehearsed.
type refMove func(ctx context.Context, refs refTable) error

// noteMove follows the commands that may bring other commits to a ref. Those of
// git pull come from a remote, and git revert brings only lines that history has.
func (c call) noteMove() {
	switch c.name {
	case "merge", "rebase":
		o := parseOptions("squash onto= m,message= F,file= s,strategy= X,strategy-option= x,exec=", c.args)
		onto, _ := o.value("onto")
		joined := append(c.revisions(o), onto.Text)
		if c.name == "rebase" && len(o.operands) == 2 {
			c.branch = knownText(o.operands[1])
			c.moveBranch(joined...)
		} else if !o.has("squash") {
			c.moveBranch(append([]string{"HEAD"}, joined...)...)
		}
	case "cherry-pick":
		if o := parseOptions("n,no-commit m,mainline= strategy= X,strategy-option=", c.args); !o.has("no-commit") {
			c.pick(c.revisions(o))
		}
	case "reset":
		if o := parseOptions("", c.args); len(o.operands) == 1 && o.dashes != 0 {
			c.moveBranch(o.operands[0].Text)
		}
	case "tag":
		o := parseOptions("a,annotate s,sign f,force e,edit m,message= F,file= u,local-user=", c.args)
		if o.stray == "" && len(o.operands) > 0 {
			c.setRef(tagPrefix+o.operands[0].Text, append(texts(o.operands), "HEAD")[1])
		}
	case "am":
		if !c.resumes() && !parseOptions("abort quit show-current-patch?", c.args).has("abort", "quit", "show-current-patch") {
			c.moves = append(c.moves, func(context.Context, refTable) error {
				return &UnpredictableError{Push: true, Reason: "git am makes commits before it"}
			})
		}
	}
	if slices.Contains([]string{"rebase", "cherry-pick"}, c.name) && (c.resumes() || slices.Contains(texts(c.args), "--skip")) {
		c.pick(c.repo.commitsToApply())
	}
}

// noteCommit moves the branch to the commit that the rehearsal has made, or says why it has made none.
func (c call) noteCommit(commit *Commit, result *outcome) {
	branch, maybe := c.branch, c.maybe
	c.moves = append(c.moves, func(_ context.Context, refs refTable) error {
		if to := tipAt(refs.made[commit]); maybe {
			refs.moveBranch(branch, to.with(refs.moved["HEAD"]))
		} else if len(to.commits) > 0 {
			refs.moveBranch(branch, to)
		}
		return result.err
	})
}

// revisions returns the operands, of which "-" is the previous branch.
func (c call) revisions(o options) []string {
	c.unknownMove = c.unknownMove || slices.ContainsFunc(o.operands, func(word shell.Word) bool { return !word.Known })
	names := texts(o.operands)
	for i, name := range names {
		if name == "-" || name == "@{-1}" {
			names[i] = c.previousBranch()
		}
	}
	return names
}

// moveBranch makes the current branch hold the revisions, if any of them is a commit.
func (c call) moveBranch(revisions ...string) {
	branch, maybe := c.branch, c.maybe
	c.moves = append(c.moves, func(ctx context.Context, refs refTable) error {
		to, err := refs.join(ctx, revisions...)
		if maybe {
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
		out, err := refs.git.fed(strings.Join(revisions, "\n")+"\n").run(ctx, list...)
		refs.moveBranch(branch, refs.moved["HEAD"].with(tip{picks: strings.Fields(out)}))
		return err
	})
}

// commitsToApply returns those that a rebase or cherry-pick which has stopped will go on with.
func (r *Repo) commitsToApply() (commits []string) {
	todo := readTrimmed(r.GitDir, "rebase-merge", "git-rebase-todo")
	if todo == "" {
		_, todo, _ = strings.Cut(readTrimmed(r.GitDir, "sequencer", "todo"), "\n") // the first is where it stopped
	}
	for line := range strings.Lines(todo) {
		words := slices.DeleteFunc(strings.Fields(line), func(word string) bool { return word[0] == '-' })
		if len(words) > 1 && slices.Contains(strings.Fields("p pick r reword e edit s squash f fixup"), words[0]) {
			commits = append(commits, words[1])
		}
	}
	return commits
}
