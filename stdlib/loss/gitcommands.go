package loss

import (
	"path/filepath"
	"slices"

	"planhooks/stdlib/files"
	"planhooks/stdlib/gitsim"
	"planhooks/stdlib/shell"
)

// git follows a git command, and reports false if git would refuse it.
func (m *model) git(command shell.Command) bool {
	g := gitsim.ReadCommand(command)
	m.cause, g.Dir = cause{by: "git " + g.Name}, files.Resolve(g.Dir)
	if root := g.Makes(); root != "" && m.info(filepath.Join(root, ".git")) == nil {
		m.newRepos, m.unforeseen = append(m.newRepos, files.Resolve(root)), true
	}
	switch {
	case g.Temp || g.Args.Has("-h --help"):
		return true
	case g.Unknown:
		if isDestructiveGit(g) {
			m.noteUnknown("the repo of git " + g.Name)
		}
		return true
	}
	r := m.open(g.Repo())
	if r == nil || m.isDisposable(r.root) || m.files.get(g.Dir) == nil || len(innermost(m.newRepos, g.Dir)) > len(r.root) {
		return true
	}
	return m.checkout(r).run(g, command)
}

func (c *checkout) run(g gitsim.Command, command shell.Command) bool {
	switch g.Name {
	case "add", "stage":
		return c.add(g)
	case "commit":
		return c.commit(g)
	case "stash":
		return c.stashCommand(g)
	case "reset":
		return c.reset(g)
	case "checkout", "switch":
		return c.checkoutCommand(g)
	case "restore":
		return c.restoreCommand(g)
	case "branch":
		return c.branchCommand(g)
	case "mv":
		return c.move(command.Transfers)
	case "rm":
		return c.remove(g)
	case "clean":
		c.clean(g)
	case "tag", "update-ref":
		c.refCommand(g)
	case "merge", "rebase", "cherry-pick":
		c.join(g)
	case "push":
		c.push(g)
	case "diff":
		c.diff(g, command.Output)
	case "reflog":
		if isDestructiveGit(g) {
			c.clearStashes()
		}
	case "fetch":
		c.fetch(g)
	case "worktree":
		c.removeWorktree(g)
	case "submodule":
		c.submoduleCommand(g, command)
	case "checkout-index":
		if isDestructiveGit(g) && (g.Args.Has("-a --all") || len(g.Args.Operands) > 0) && !g.Args.Has("--prefix") {
			c.restore(c.pathspecs(g, g.Args.Operands), restoring{files: true})
		}
	case "read-tree":
		if to := c.target(g.Args.Operands); isDestructiveGit(g) && to != nil {
			c.resetFiles(to)
		}
	}
	return true
}

func (c *checkout) pathspecs(g gitsim.Command, words []shell.Word) pathspecs {
	specs := c.readPathspecs(g.Dir, words)
	specs.unknown = specs.unknown || g.Args.Has("--pathspec-from-file")
	c.cause.uncertain = specs.unknown
	return specs
}

// allMatch reports whether each plain pathspec names something that git knows or, with others, that exists.
func (c *checkout) allMatch(specs pathspecs, others bool, trees ...tree) bool {
	names := c.changes(trees...)
	return c.unforeseen || !slices.ContainsFunc(specs.include, func(s pathspec) bool {
		isKnown := func(name string) bool {
			return c.staged(name) != nil || slices.ContainsFunc(trees, func(t tree) bool { return c.in(t, name) != nil })
		}
		if !s.literal || s.icase || others && c.files.get(c.absolute(s.pattern)) != nil || isKnown(s.pattern) {
			return false
		}
		isTrackedFolder := c.isFolder(c.absolute(s.pattern)) && c.otherKind(s.pattern) == ""
		return !isTrackedFolder && !slices.ContainsFunc(names, func(name string) bool { return s.matches(name) && isKnown(name) })
	})
}
