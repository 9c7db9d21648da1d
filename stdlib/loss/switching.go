package loss

import (
	"cmp"
	"slices"

	"planhooks/stdlib/files"
	"planhooks/stdlib/git"
	"planhooks/stdlib/gitsim"
)

func (c *checkout) checkoutCommand(g gitsim.Command) bool {
	args := g.Args
	created, creates := args.Last("-b -B -c -C --create --force-create --orphan")
	name := verb(args)
	if name == "-" {
		name = cmp.Or(c.previous, c.PreviousBranch())
	}
	isLocal := c.ref(git.BranchPrefix+name) != nil
	onlyRemote := !isLocal && len(args.Operands) == 1 && args.Dashes < 0 && c.HasRef(git.OriginPrefix+name)
	// One word that only the shell knows is far more often a branch than a file.
	mayBeBranch := len(args.Operands) == 1 && args.Dashes < 0 && !args.Operands[0].Known
	if g.Name == "checkout" && !creates && !onlyRemote && !mayBeBranch {
		source, paths, ok := c.splitRevision(args)
		if !ok {
			return false
		}
		// After git fetch, a name that is nothing here may be a new branch.
		isNewBranch := c.unforeseen && args.Has("-f --force") && len(paths) == 1 && args.Dashes < 0 && c.info(files.Absolute(g.Dir, name)) == nil
		if len(paths) > 0 && !isNewBranch || args.Has("-p --patch --pathspec-from-file") {
			return c.restorePaths(g, paths, restoring{source: source, index: source != nil, files: true, removes: args.Has("--no-overlay")})
		}
	}
	to, branch := c.target(args.Operands), ""
	switch {
	case creates:
		if branch = created.Text; c.ref(git.BranchPrefix+branch) != nil && !args.Has("-B -C --force-create") {
			return false
		}
	case args.Has("-d --detach"):
	case len(args.Operands) == 0 || name == "HEAD":
		branch = c.branch
	case onlyRemote:
		to, branch = c.real(git.OriginPrefix+name), name
	case isLocal || to != nil && to.unknown:
		branch = name
	}
	if to != nil && args.Has("--discard-changes") && !args.Has("-f --force") && c.overwritesUntracked(to) {
		return false
	}
	return to != nil && c.switchTo(to, branch, args.Has("-f --force --discard-changes"))
}

func (c *checkout) overwritesUntracked(to *commit) bool {
	target := c.treeOf(to)
	return slices.ContainsFunc(c.changes(target), func(name string) bool {
		return c.in(target, name) != nil && c.staged(name) == nil && c.file(name) != nil && c.otherKind(name) != Ignored
	})
}

// switchTo puts HEAD on a branch, which it points at a commit, or with "" detaches it there.
func (c *checkout) switchTo(to *commit, branch string, forced bool) bool {
	if branch != "" && branch != c.branch && c.isCheckedOut(branch) {
		return false
	}
	if forced {
		c.resetFiles(to)
	} else if !c.switchFiles(to) {
		return false
	}
	if c.branch == "" {
		c.history.leave("HEAD", c.head, c.cause)
	}
	if old := c.ref(git.BranchPrefix + branch); branch != "" && (old == nil || !old.is(to)) {
		c.setRef(git.BranchPrefix+branch, to)
	}
	if c.head = to; branch != c.branch {
		c.previous, c.branch = c.branch, branch
	}
	return true
}

// switchFiles updates the files that differ between HEAD and a commit. It reports false if local changes are in the way.
func (c *checkout) switchFiles(to *commit) bool {
	if to.is(c.head) {
		return true
	}
	head, target := c.treeOf(c.head), c.treeOf(to)
	differing := slices.DeleteFunc(c.changes(head, target), func(name string) bool {
		wanted := c.in(target, name)
		return same(c.in(head, name), wanted) || same(c.staged(name), wanted) && wanted != nil
	})
	for _, name := range differing {
		staged, file := c.staged(name), c.file(name)
		if staged == nil && c.in(target, name) == nil && file == nil {
			continue
		}
		if !same(staged, c.in(head, name)) || file != nil && !same(file, staged) && c.otherKind(name) != Ignored {
			return false
		}
	}
	for _, name := range differing {
		c.setFile(name, c.in(target, name))
		c.setStaged(name, c.in(target, name))
	}
	return true
}
