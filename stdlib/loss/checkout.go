package loss

import (
	"cmp"
	"maps"
	"path/filepath"
	"slices"

	"planhooks/stdlib/git"
)

// tree holds the files in which an index or a commit differs from another commit; nil for one that is absent.
type tree map[string]*node

// checkout is the HEAD and index of one work tree, as the line has left them so far.
type checkout struct {
	*model
	*repo
	history *history

	realHead         string
	head             *commit
	branch, previous string    // "" if detached
	index            tree      // against the real HEAD; nil until it is needed
	merged           []*commit // the further parents of the next commit
	removed          bool      // its .git is gone at the end of the line
}

func (m *model) checkout(r *repo) *checkout {
	if m.checkouts[r] == nil {
		hash, err := r.Head(m.ctx)
		m.check(err)
		c := &checkout{model: m, repo: r, history: m.historyOf(r), realHead: hash, head: &commit{hash: hash}, branch: r.Branch()}
		for _, other := range r.MergeHeads() {
			c.merged = append(c.merged, &commit{hash: other})
		}
		m.checkouts[r] = c
	}
	return m.checkouts[r]
}

// loadIndex is the one git status that a line may cost.
func (c *checkout) loadIndex() {
	if c.index != nil {
		return
	}
	c.readStatus(c.repo, "")
	c.index = tree{}
	for name, status := range c.status.Changed {
		switch {
		case status.IntentToAdd:
			c.index[name] = &node{}
		case status.Index == "" || status.Unstaged:
			c.index[name] = blobNode(status.Index)
		default:
			c.index[name] = &node{origin: c.absolute(name), blob: status.Index}
		}
	}
}

func blobNode(hash string) *node {
	if hash == "" {
		return nil
	}
	return &node{blob: hash}
}

// in returns a file of a tree that is kept against the real HEAD.
func (c *checkout) in(t tree, name string) *node {
	if n, differs := t[name]; differs {
		return n
	}
	if status, changed := c.status.Changed[name]; changed {
		return blobNode(status.Head)
	}
	if n := c.files.onDisk(c.absolute(name)); n != nil && !n.folder && c.otherKind(name) == "" {
		return n
	}
	return nil
}

func (c *checkout) staged(name string) *node { return c.in(c.index, name) }

// file returns what the work tree has.
func (c *checkout) file(name string) *node {
	n := c.files.get(c.absolute(name))
	if n == nil || n.folder {
		return nil
	}
	return n
}

// treeOf returns a commit's files against the real HEAD.
func (c *checkout) treeOf(commit *commit) tree {
	c.loadIndex()
	blobs, err := c.Blobs(c.ctx, c.realHead, commit.hash)
	c.check(err)
	t := make(tree, len(blobs))
	for name, hash := range blobs {
		t[name] = blobNode(hash)
	}
	maps.Copy(t, commit.files)
	return t
}

// changes returns each file that may differ among the real HEAD, the index, the work tree and some trees.
// Untracked files are among them only if the line has touched them.
func (c *checkout) changes(trees ...tree) []string {
	c.loadIndex()
	names := slices.Collect(maps.Keys(c.index))
	for _, t := range trees {
		names = slices.AppendSeq(names, maps.Keys(t))
	}
	if root := c.files.get(c.root); root != nil && root.origin == c.root {
		for _, path := range c.files.changedIn(root, c.root) {
			if r := c.repoOf(path); r == c.repo {
				names = append(names, below(c.root, path))
			}
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// others returns the files outside the index that may matter: those of the kinds Untracked or
// Ignored that are wanted and that the pathspecs may take. A nested repo is listed as its folder.
func (c *checkout) others(specs pathspecs, untracked, ignored bool) (names []string) {
	wanted := map[Kind]bool{Untracked: untracked, Ignored: ignored}
	candidates, kinds := c.changes(), map[string]Kind{}
	for _, listed := range c.sorted {
		if isIgnored, isOther := c.status.Others[listed]; !isOther || isIgnored && !ignored {
			continue
		}
		for _, name := range specs.within(listed) {
			for _, work := range c.work(c.absolute(name)) {
				candidates = append(candidates, below(c.root, c.nestedRoot(work.Path)))
			}
		}
	}
	var unsure []string
	slices.Sort(candidates)
	for _, name := range slices.Compact(candidates) {
		n := c.files.get(c.absolute(name))
		if n == nil || c.staged(name) != nil || !specs.mayTake(name) && (!n.folder || specs.areLiteral()) {
			continue
		}
		if kinds[name] = c.otherKind(name); kinds[name] == "" || kinds[name] == Untracked && c.info(c.absolute(name)) == nil {
			unsure = append(unsure, name) // git has not seen it at this path
		}
		names = append(names, name)
	}
	isIgnored, err := c.Ignored(c.ctx, unsure)
	c.check(err)
	for _, name := range unsure {
		if kinds[name] = Untracked; isIgnored[name] {
			kinds[name] = Ignored
		}
	}
	return slices.DeleteFunc(names, func(name string) bool { return !wanted[kinds[name]] })
}

// nestedRoot returns the outermost repo inside this one that holds a path, or else the path.
func (c *checkout) nestedRoot(path string) (root string) {
	for r := c.repoOf(path); r != nil && len(r.root) > len(c.root); r = c.repoOf(filepath.Dir(r.root)) {
		root = r.root
	}
	return cmp.Or(root, path)
}

func (c *checkout) isNestedRepo(name string) bool { return c.repoOf(c.absolute(name)) != c.repo }

func (c *checkout) setStaged(name string, n *node) {
	if old := c.staged(name); !same(old, n) {
		c.risk(old)
		c.index[name] = n
	}
}

func (c *checkout) setFile(name string, n *node) {
	if !same(c.file(name), n) && (n != nil || c.file(name) != nil) {
		c.replace(c.absolute(name), n)
	}
}

// moveHead moves HEAD, and the branch that it is on.
func (c *checkout) moveHead(to *commit) {
	if c.branch != "" {
		c.setRef(git.BranchPrefix+c.branch, to)
	} else {
		c.history.leave("HEAD", c.head, c.cause)
	}
	c.head = to
}

// isChanged reports whether a tracked file differs from HEAD, in the index or on disk.
func (c *checkout) isChanged(head tree, name string) bool {
	staged := c.staged(name)
	return !same(staged, c.in(head, name)) || staged != nil && !same(staged, c.file(name))
}
