package loss

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"planhooks/stdlib/git"
	"planhooks/stdlib/gitsim"
	"planhooks/stdlib/shell"
)

// isCheckedOut reports whether a worktree is on a branch, so that git refuses to delete or move it.
func (c *checkout) isCheckedOut(branch string) bool {
	return slices.ContainsFunc(c.Worktrees(), func(other *git.Repo) bool {
		r := c.open(other)
		if known := c.checkouts[r]; known != nil {
			return known.branch == branch && c.isPresent(r)
		}
		return other.Branch() == branch && c.isPresent(r)
	})
}

// isPresent reports whether the line has left a checkout its .git.
func (m *model) isPresent(r *repo) bool {
	return m.info(r.absolute(".git")) == nil || m.files.get(r.absolute(".git")) != nil
}

// branchCommand follows git branch.
func (c *checkout) branchCommand(g gitsim.Command) bool {
	args, names := g.Args, g.Args.Operands
	forced := args.Has("-f --force -D -M -C")
	switch {
	case args.Has("-r --remotes") || len(names) == 0:
	case args.Has("-d -D --delete"):
		for _, name := range names {
			c.deleteBranches(name, forced)
		}
	case args.Has("-m -M --move -c -C --copy"):
		from, to := c.branch, names[len(names)-1].Text
		if len(names) > 1 {
			from = names[0].Text
		}
		tip := c.ref(git.BranchPrefix + from)
		if tip == nil || from == to || !c.createBranch(to, tip, forced) {
			return false
		}
		if args.Has("-m -M --move") {
			if c.history.refs[git.BranchPrefix+from] = nil; c.branch == from {
				c.branch = to
			}
		}
	case args.Unlisted == "" && !args.Has("-u --set-upstream-to"):
		return c.createBranch(names[0].Text, c.target(names[1:]), forced)
	}
	return true
}

func (c *checkout) createBranch(name string, at *commit, forced bool) bool {
	if at == nil || c.ref(git.BranchPrefix+name) != nil && (!forced || c.isCheckedOut(name)) {
		return false
	}
	c.setRef(git.BranchPrefix+name, at)
	return true
}

func (c *checkout) deleteBranches(name shell.Word, forced bool) {
	names := []string{name.Text}
	if !name.Known && forced {
		var err error
		names, err = c.Branches(c.ctx)
		c.check(err)
		c.cause.uncertain = true
	}
	for _, name := range names {
		switch ref := git.BranchPrefix + name; {
		case c.isCheckedOut(name):
		case forced:
			c.setRef(ref, nil)
		case c.isMerged(c.ref(ref)):
			c.history.refs[ref] = nil
		}
	}
}

// isMerged reports whether HEAD has a commit, so that git branch -d deletes its branch.
func (c *checkout) isMerged(tip *commit) (merged bool) {
	var hashes []string
	c.head.each(map[*commit]bool{}, func(at *commit) {
		if merged = merged || tip == nil || at.is(tip); at.hash != "" {
			hashes = append(hashes, at.hash)
		}
	})
	if merged || tip.made {
		return merged
	}
	ahead, err := c.Unreferenced(c.ctx, tip.hash, hashes, []string{"refs/*"})
	c.check(err)
	return len(ahead) == 0
}

// refCommand follows git tag and git update-ref.
func (c *checkout) refCommand(g gitsim.Command) {
	args, prefix := g.Args, map[string]string{"tag": git.TagPrefix}[g.Name]
	switch names := args.Operands; {
	case len(names) == 0:
	case args.Has("-d --delete"):
		for _, name := range names {
			c.setRef(prefix+name.Text, nil)
		}
	case args.Unlisted != "":
	case g.Name == "tag" && !args.Has("-f --force") && c.ref(prefix+names[0].Text) != nil:
	default:
		if to := c.target(names[1:]); to != nil && (names[0].Text == "HEAD" || names[0].Text == git.BranchPrefix+c.branch) {
			c.moveHead(to)
		} else if to != nil {
			c.setRef(prefix+names[0].Text, to)
		}
	}
}

// join follows git merge, git rebase and git cherry-pick, which keep the work of both sides.
func (c *checkout) join(g gitsim.Command) {
	var others []*commit
	for _, name := range g.Args.Operands {
		_, tip, _ := strings.Cut(name.Text, "..")
		others = append(others, c.resolve(cmp.Or(tip, name.Text)))
	}
	if others = slices.DeleteFunc(others, func(other *commit) bool { return other == nil }); len(others) > 0 {
		c.moveHead(&commit{hash: c.head.hash, made: true, files: c.head.files, parents: []*commit{c.head}, keeps: others})
	}
}

// push follows git push, after which a remote has the commits.
func (c *checkout) push(g gitsim.Command) {
	sources := []string{"HEAD"}
	if len(g.Args.Operands) > 1 {
		sources = shell.Texts(g.Args.Operands[1:])
	}
	for _, source := range sources {
		if source, _, _ = strings.Cut(strings.TrimPrefix(source, "+"), ":"); source != "" && !g.Args.Has("-n --dry-run -d --delete") {
			c.history.refs["pushed "+strconv.Itoa(len(c.history.refs))] = c.resolve(source)
		}
	}
}
