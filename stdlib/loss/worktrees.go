package loss

import (
	"path/filepath"
	"slices"
	"strings"

	"planhooks/stdlib/files"
	"planhooks/stdlib/gitsim"
	"planhooks/stdlib/shell"
)

// removeWorktree follows git worktree remove, which takes ignored files along even without force.
func (c *checkout) removeWorktree(g gitsim.Command) {
	if verb(g.Args) != "remove" || len(g.Args.Operands) < 2 {
		return
	}
	name := g.Args.Operands[1]
	c.cause.uncertain = !name.Known
	for _, worktree := range c.Worktrees() {
		r := c.open(worktree)
		isNamed := r.root == files.Resolve(files.Absolute(g.Dir, name.Text)) || strings.HasSuffix(r.root, separator+filepath.Clean(name.Text))
		if r.GitDir == r.CommonDir || !isNamed && (name.Known || name.IsTemp()) {
			continue
		}
		if g.Args.Has("-f --force") || !c.checkout(r).isDirty() {
			c.replace(r.root, nil)
		}
	}
}

func (c *checkout) isDirty() bool {
	head := c.treeOf(c.head)
	return len(c.others(pathspecs{}, true, false)) > 0 || slices.ContainsFunc(c.changes(head), func(name string) bool { return c.isChanged(head, name) })
}

// submodules returns those that are checked out, and that the pathspecs may take.
func (c *checkout) submodules(specs pathspecs) (found []*checkout) {
	names, err := c.SubmodulePaths(c.ctx)
	c.check(err)
	for _, name := range names {
		if specs.mayTake(name) && c.isNestedRepo(name) {
			found = append(found, c.checkout(c.repoOf(c.absolute(name))))
		}
	}
	return found
}

func (c *checkout) resetSubmodules(specs pathspecs) {
	for _, submodule := range c.submodules(specs) {
		submodule.resetFiles(submodule.head)
	}
}

func (c *checkout) submoduleCommand(g gitsim.Command, command shell.Command) {
	if !isDestructiveGit(g) {
		return
	}
	switch verb(g.Args) {
	case "update":
		c.resetSubmodules(c.pathspecs(g, g.Args.Operands[1:]))
	case "deinit":
		for _, submodule := range c.submodules(c.pathspecs(g, g.Args.Operands[1:])) {
			c.replace(submodule.root, &node{folder: true})
		}
	case "foreach":
		words := shell.Texts(command.Args)
		words = words[slices.Index(words, "foreach")+1:]
		for len(words) > 0 && strings.HasPrefix(words[0], "-") {
			words = words[1:]
		}
		for _, submodule := range c.submodules(pathspecs{}) {
			script, _ := shell.Parse(strings.Join(words, " "), submodule.root)
			c.model.run(script.Commands, scenario{failures: c.commitsFail})
		}
	}
}
