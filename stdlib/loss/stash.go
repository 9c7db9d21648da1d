package loss

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"planhooks/stdlib/git"
	"planhooks/stdlib/gitsim"
	"planhooks/stdlib/shell"
)

// stash is one that was there before the line, or one that the line makes.
type stash struct {
	real  *git.CommitInfo
	ref   string  // for a real one, its name before the line
	base  *commit // where it was made
	cause cause   // why it is dropped

	// Against base. For a real one they are read on first use.
	index, tracked, untracked tree
}

func (c *checkout) stashes() []*stash {
	if c.history.stashes == nil {
		infos, err := c.Stashes(c.ctx)
		c.check(err)
		c.history.stashes = make([]*stash, len(infos))
		for i := range infos {
			c.history.stashes[i] = &stash{real: &infos[i], ref: fmt.Sprintf("stash@{%d}", i), base: &commit{hash: infos[i].Parents[0]}}
		}
	}
	return c.history.stashes
}

// readStash fills in the files of a real stash. Its parents are the base, the index and perhaps the untracked files.
func (m *model) readStash(r *repo, s *stash) {
	if s.tracked != nil {
		return
	}
	read := func(from, to string) tree {
		blobs, err := r.Blobs(m.ctx, from, to)
		m.check(err)
		t := tree{}
		for name, hash := range blobs {
			t[name] = blobNode(hash)
		}
		return t
	}
	if s.tracked = read(s.base.hash, s.real.Hash); len(s.real.Parents) > 2 {
		s.untracked = read("", s.real.Parents[2])
	}
}

func (c *checkout) stashCommand(g gitsim.Command) bool {
	action, operands := verb(g.Args), g.Args.Operands
	switch action {
	case "list", "show", "create", "store":
		return true
	case "clear":
		c.clearStashes()
		return true
	case "save":
		return c.pushStash(g, nil)
	case "push":
		return c.pushStash(g, operands[1:])
	case "":
		return c.pushStash(g, operands)
	case "branch":
		operands = operands[1:]
	}
	at := 0
	if len(operands) > 1 && !operands[1].Known && action == "drop" {
		for c.cause.uncertain = true; len(c.stashes()) > 0; {
			c.drop(0)
		}
	} else if len(operands) > 1 {
		var err error
		if at, err = strconv.Atoi(strings.TrimSuffix(strings.TrimPrefix(strings.TrimPrefix(operands[1].Text, "refs/"), "stash@{"), "}")); err != nil {
			return true
		}
	}
	if at < 0 || at >= len(c.stashes()) || action != "drop" && !c.applyStash(c.stashes()[at]) {
		return false
	}
	if action != "apply" {
		c.drop(at)
	}
	return true
}

func (c *checkout) drop(at int) {
	s := c.stashes()[at]
	s.cause = c.cause
	c.history.stashes, c.history.dropped = slices.Delete(c.history.stashes, at, at+1), append(c.history.dropped, s)
	s.each(c.risk)
}

func (c *checkout) clearStashes() {
	for len(c.stashes()) > 0 {
		c.drop(0)
	}
}

// each visits the stash's files.
func (s *stash) each(visit func(*node)) {
	for _, t := range []tree{s.index, s.tracked, s.untracked} {
		for _, n := range t {
			visit(n)
		}
	}
}

func (c *checkout) pushStash(g gitsim.Command, paths []shell.Word) bool {
	args, specs, head := g.Args, c.pathspecs(g, paths), c.treeOf(c.head)
	withOthers := args.Has("-u --include-untracked -a --all")
	if args.Has("-p --patch") || c.head.hash == "" && !c.head.made || !c.allMatch(specs, withOthers) {
		return false
	}
	s := &stash{base: c.head, index: tree{}, tracked: tree{}, untracked: tree{}}
	for _, name := range c.changes(head) {
		if status := c.status.Changed[name]; status.Conflict || status.IntentToAdd && c.staged(name) != nil && c.staged(name).origin == "" {
			return false
		}
		s.index[name] = c.staged(name) // also outside the pathspecs
		if specs.surelyTake(name) && c.isChanged(head, name) && (!args.Has("-S --staged") || !same(c.staged(name), c.in(head, name))) {
			s.tracked[name] = c.file(name)
		}
	}
	if withOthers {
		for _, name := range c.others(specs, true, args.Has("-a --all")) {
			if specs.surelyTake(name) && !c.isNestedRepo(name) {
				s.untracked[name] = c.files.set(c.absolute(name), nil)
			}
		}
	}
	for name := range s.tracked {
		if !args.Has("-k --keep-index") {
			c.index[name] = c.in(head, name)
		}
		c.setFile(name, c.index[name])
	}
	if len(s.tracked)+len(s.untracked) > 0 {
		c.history.stashes = slices.Insert(c.stashes(), 0, s)
	}
	return true
}

// applyStash reports false if local changes are in the way.
func (c *checkout) applyStash(s *stash) bool {
	c.readStash(c.repo, s)
	head, all := c.treeOf(c.head), maps.Clone(s.tracked)
	for name := range s.tracked {
		if c.isChanged(head, name) || c.staged(name) == nil && c.file(name) != nil {
			return false
		}
	}
	applies := true
	for name, n := range s.untracked {
		if c.files.get(c.absolute(name)) != nil {
			applies = false
		} else {
			all[name] = n
		}
	}
	for name, n := range all {
		if _, isTracked := s.tracked[name]; isTracked && c.staged(name) == nil {
			c.index[name] = n
		}
		c.setFile(name, n)
	}
	return applies
}
