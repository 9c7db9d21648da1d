package loss

import (
	"maps"
	"path/filepath"
	"slices"

	"planhooks/stdlib/gitsim"
	"planhooks/stdlib/shell"
)

func (c *checkout) add(g gitsim.Command) bool {
	args, specs := g.Args, c.pathspecs(g, g.Args.Operands)
	if args.Has("-n --dry-run -p --patch -i --interactive -N --intent-to-add") || len(args.Operands) == 0 && !args.Has("-A --all -u --update") {
		return true
	}
	if !c.allMatch(specs, true) {
		return false
	}
	c.stageTracked(specs)
	if !args.Has("-u --update") {
		for _, name := range c.others(specs, true, args.Has("-f --force")) {
			if specs.surelyTake(name) && !c.isNestedRepo(name) {
				c.index[name] = c.files.get(c.absolute(name)).clone()
			}
		}
	}
	return true
}

// stageTracked is git add --update.
func (c *checkout) stageTracked(specs pathspecs) {
	for _, name := range c.changes() {
		if c.staged(name) != nil && specs.surelyTake(name) {
			c.setStaged(name, c.file(name))
		}
	}
}

func (c *checkout) commit(g gitsim.Command) bool {
	args, specs := g.Args, c.pathspecs(g, g.Args.Operands)
	if args.Has("--dry-run -p --patch --interactive") || c.commitsFail && !args.Has("-n --no-verify") && c.hasCommitHook() || !c.allMatch(specs, false) {
		return false
	}
	if args.Has("-a --all") || len(args.Operands) > 0 {
		c.stageTracked(specs)
	}
	made := &commit{hash: c.head.hash, made: true, files: tree{}, parents: append([]*commit{c.head}, c.merged...)}
	maps.Copy(made.files, c.head.files)
	head, isEmpty := c.treeOf(c.head), len(c.merged) == 0
	for _, name := range c.changes(head) {
		if staged := c.staged(name); !same(staged, c.in(head, name)) && (specs.surelyTake(name) || args.Has("-i --include")) {
			made.files[name], isEmpty = staged, false
		}
	}
	if args.Has("--amend") {
		made.parents, made.keeps = nil, made.parents
		if parent := c.resolve("HEAD^"); parent != nil {
			made.parents = []*commit{parent}
		}
	} else if isEmpty && !args.Has("--allow-empty") && !c.unforeseen {
		return false
	}
	c.merged = nil
	c.moveHead(made)
	return true
}

func (c *checkout) hasCommitHook() bool {
	folder, err := c.HooksDir(c.ctx)
	c.check(err)
	return c.info(filepath.Join(folder, "pre-commit")) != nil || c.info(filepath.Join(folder, "commit-msg")) != nil
}

// remove follows git rm.
func (c *checkout) remove(g gitsim.Command) bool {
	args, specs, head := g.Args, c.pathspecs(g, g.Args.Operands), c.treeOf(c.head)
	named := tree{}
	for _, s := range specs.include {
		if s.literal {
			for _, path := range c.files.filesIn(c.files.get(c.absolute(s.pattern)), c.absolute(s.pattern)) {
				named[below(c.root, path)] = nil
			}
		}
		if s.literal && c.isFolder(c.absolute(s.pattern)) && !args.Has("-r") {
			return false
		}
	}
	if args.Has("-n --dry-run") || len(args.Operands) == 0 && !specs.unknown || !args.Has("--ignore-unmatch") && !c.allMatch(specs, false) {
		return false
	}
	names := slices.DeleteFunc(c.changes(head, named), func(name string) bool { return !specs.mayTake(name) || c.staged(name) == nil })
	for _, name := range names {
		inHead, inFile := same(c.staged(name), c.in(head, name)), same(c.staged(name), c.file(name))
		if safe := inHead && inFile || args.Has("--cached") && (inHead || inFile); !safe && c.file(name) != nil && !args.Has("-f --force") {
			return false
		}
	}
	for _, name := range names {
		if c.setStaged(name, nil); !args.Has("--cached") {
			c.setFile(name, nil)
		}
	}
	return true
}

// move follows git mv.
func (c *checkout) move(transfers []shell.Transfer) bool {
	c.loadIndex()
	for _, t := range transfers {
		from, to := c.links.Folder(t.From), c.links.Folder(t.To)
		if t.From == "" || t.To == "" || !holds(c.root, from) || !holds(c.root, to) {
			continue
		}
		tracked := slices.DeleteFunc(c.files.filesIn(c.files.get(from), from), func(path string) bool { return c.staged(below(c.root, path)) == nil })
		if len(tracked) == 0 || t.Keeps && c.files.get(to) != nil || !c.transfer(t) {
			return false
		}
		for _, path := range tracked {
			name := below(c.root, path)
			c.setStaged(below(c.root, to+path[len(from):]), c.staged(name))
			c.index[name] = nil
		}
	}
	return true
}
