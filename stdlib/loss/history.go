package loss

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"planhooks/stdlib/files"
	"planhooks/stdlib/git"
	"planhooks/stdlib/shell"
)

// commit is a real commit, or one that the line makes on top of a real one.
type commit struct {
	hash    string    // its own, or that of the real commit which files is against; "" before the first
	made    bool      // by the line
	unknown bool      // it stands for a commit that only the shell knows
	files   tree      // for one that is made
	parents []*commit // for one that is made
	keeps   []*commit // those whose work it takes over: what it amends, squashes or picks
}

// each visits a commit and the ones that it keeps alive, as far as the first real ones.
func (c *commit) each(seen map[*commit]bool, visit func(*commit)) {
	if c == nil || seen[c] {
		return
	}
	seen[c] = true
	visit(c)
	for _, next := range slices.Concat(c.parents, c.keeps) {
		next.each(seen, visit)
	}
}

// history is the refs and stashes of a repo, which its worktrees share.
type history struct {
	repo    *repo
	refs    map[string]*commit // those that the line has changed, by full name; nil for one that is gone
	left    []leftCommit
	stashes []*stash // newest first; nil until they are needed
	dropped []*stash
}

// leftCommit is where a ref pointed before the line moved or deleted it.
type leftCommit struct {
	ref    string
	commit *commit
	cause  cause
}

func (m *model) historyOf(r *repo) *history {
	shared := files.Resolve(r.CommonDir)
	if m.histories[shared] == nil {
		m.histories[shared] = &history{repo: r, refs: map[string]*commit{}}
	}
	return m.histories[shared]
}

func (h *history) leave(ref string, old *commit, why cause) {
	if old != nil {
		h.left = append(h.left, leftCommit{ref, old, why})
	}
}

// ref returns the commit of a ref, by its full name, or nil.
func (c *checkout) ref(name string) *commit {
	if moved, ok := c.history.refs[name]; ok {
		return moved
	}
	if name == git.BranchPrefix+c.Branch() {
		return &commit{hash: c.realHead}
	}
	if !c.HasRef(name) && !c.HasReftable() {
		return nil
	}
	return c.real(name)
}

func (c *checkout) real(revision string) *commit {
	hash, err := c.Resolve(c.ctx, revision)
	if c.check(err); hash == "" {
		return nil
	}
	return &commit{hash: hash}
}

// setRef moves a ref, or with nil deletes it.
func (c *checkout) setRef(name string, to *commit) {
	if old := c.ref(name); old != nil && (to == nil || !slices.ContainsFunc(slices.Concat(to.parents, to.keeps), old.is)) {
		c.history.leave(name, old, c.cause)
	}
	c.history.refs[name] = to
}

func (c *commit) is(other *commit) bool {
	return c == other || !c.made && !other.made && c.hash == other.hash
}

// resolve returns the commit that a revision names at this point of the line, or nil.
func (c *checkout) resolve(revision string) *commit {
	if revision == "-" || revision == "@{-1}" {
		revision = cmp.Or(c.previous, c.PreviousBranch())
	}
	end := strings.IndexAny(revision+"~", "~^")
	name, steps := revision[:end], revision[end:]
	at, moved := c.head, name == "HEAD" || name == "@"
	for _, prefix := range []string{"", git.TagPrefix, git.BranchPrefix} {
		if !moved {
			at, moved = c.history.refs[prefix+name]
		}
	}
	if !moved {
		return c.real(revision)
	}
	// Each step back through the line's own commits takes one from the count.
	for at != nil && at.made && steps != "" {
		rest := strings.TrimLeft(steps[1:], "0123456789")
		count, err := strconv.Atoi(steps[1 : len(steps)-len(rest)])
		switch {
		case err == nil && count == 0:
		case len(at.parents) == 0:
			return nil
		case err == nil && count > 1 && steps[0] == '~':
			at, rest = at.parents[0], "~"+strconv.Itoa(count-1)+rest
		default:
			at = at.parents[0]
		}
		steps = rest
	}
	if at == nil || steps == "" {
		return at
	}
	return c.real(at.hash + steps)
}

// target returns the commit that the first of the words names, or HEAD without one. If only the
// shell knows it, or a program may have fetched it, it is one with HEAD's files and no history.
func (c *checkout) target(words []shell.Word) *commit {
	if len(words) == 0 {
		return c.head
	}
	var found *commit
	if words[0].Known {
		found = c.resolve(words[0].Text)
	}
	if found == nil && (!words[0].Known || c.unforeseen) {
		return &commit{hash: c.head.hash, made: true, unknown: true}
	}
	return found
}
