package loss

import (
	"cmp"
	"strings"

	"planhooks/stdlib/gitsim"
	"planhooks/stdlib/shell"
)

// splitRevision parts the operands of git reset or git checkout into a commit, which may be nil, and paths.
func (c *checkout) splitRevision(args shell.Arguments) (revision *commit, paths []shell.Word, ok bool) {
	switch {
	case len(args.Operands) == 0 || args.Dashes == 0:
		return nil, args.Operands, true
	case args.Dashes > 0:
		revision = c.target(args.Operands)
		return revision, args.Operands[args.Dashes:], revision != nil
	case args.Operands[0].Known && !strings.HasPrefix(args.Operands[0].Text, "."):
		if revision = c.resolve(args.Operands[0].Text); revision != nil {
			return revision, args.Operands[1:], true
		}
	}
	return nil, args.Operands, true
}

func (c *checkout) reset(g gitsim.Command) bool {
	args := g.Args
	to, paths, ok := c.splitRevision(args)
	if args.Has("--soft --hard --merge --keep") {
		to, paths = c.target(args.Operands), nil
		ok = to != nil && len(args.Operands) <= 1 && (args.Dashes != 0 || len(args.Operands) == 0)
	}
	if to = cmp.Or(to, c.head); !ok || args.Has("-p --patch") {
		return false
	}
	switch {
	case args.Has("--hard"):
		c.resetFiles(to)
		if args.Has("--recurse-submodules") {
			c.resetSubmodules(pathspecs{})
		}
	case args.Has("--merge"): // it keeps only the changes that are not staged
		target := c.treeOf(to)
		for _, name := range c.changes(target) {
			if same(c.file(name), c.staged(name)) {
				c.setFile(name, c.in(target, name))
			}
			c.setStaged(name, c.in(target, name))
		}
	case args.Has("--keep"):
		if !c.switchFiles(to) {
			return false
		}
		fallthrough
	case !args.Has("--soft"):
		c.restore(c.pathspecs(g, paths), restoring{source: to, index: true, removes: true})
	}
	if len(paths) == 0 && to != c.head {
		c.cause.uncertain = to.unknown && args.Has("--hard")
		c.moveHead(to)
	}
	return true
}

// resetFiles gives the index and the tracked files the content of a commit.
func (c *checkout) resetFiles(to *commit) {
	c.merged = nil
	c.restore(pathspecs{}, restoring{source: to, index: true, files: true, removes: true})
}

// restoring says what a command puts back.
type restoring struct {
	source       *commit // nil for the index
	index, files bool
	removes      bool // a tracked file that the source lacks goes
}

func (c *checkout) restore(specs pathspecs, how restoring) {
	c.loadIndex()
	source := c.index
	if how.source != nil {
		source = c.treeOf(how.source)
	}
	for _, name := range c.changes(source) {
		wanted := c.in(source, name)
		if !specs.mayTake(name) || wanted == nil && (!how.removes || c.staged(name) == nil) {
			continue
		}
		if how.source == nil && c.status.Changed[name].Conflict {
			continue // git refuses, or takes one side of the conflict as it was told to
		}
		if how.files {
			c.setFile(name, wanted)
		}
		if how.index {
			c.setStaged(name, wanted)
		}
	}
}

func (c *checkout) restoreCommand(g gitsim.Command) bool {
	args := g.Args
	how := restoring{index: args.Has("-S --staged"), files: args.Has("-W --worktree") || !args.Has("-S --staged"), removes: !args.Has("--overlay")}
	if source, given := args.Last("-s --source"); given {
		if how.source = c.target([]shell.Word{source}); how.source == nil {
			return false
		}
	} else if how.index {
		how.source = c.head
	}
	return c.restorePaths(g, args.Operands, how)
}

// restorePaths is restore for git restore and git checkout, which refuse a path that they do not know.
func (c *checkout) restorePaths(g gitsim.Command, paths []shell.Word, how restoring) bool {
	specs := c.pathspecs(g, paths)
	var sources []tree
	if how.source != nil {
		sources = append(sources, c.treeOf(how.source))
	}
	if len(paths) == 0 && !specs.unknown && !g.Args.Has("-p --patch") || !c.allMatch(specs, false, sources...) {
		return false
	}
	c.cause.uncertain = specs.unknown || g.Args.Has("-p --patch")
	c.restore(specs, how)
	return true
}
