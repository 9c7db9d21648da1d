package loss

import (
	"cmp"
	"maps"
	"path/filepath"
	"slices"
	"strings"
)

// node is a file or folder in the model. A nil node is nothing. Only the model's own folders are ever changed.
type node struct {
	// origin is the path that it had before the line. A folder also holds what that folder held,
	// unless children says otherwise. It is "" for what the line or git makes.
	origin   string
	blob     string // the hash of a file that comes from git
	edited   bool   // the line has written to it
	folder   bool
	children map[string]*node // a nil child is one that is gone
	parts    []*node          // further content that it holds: that of an archive, or of an equal file that it replaced
}

// same reports whether two files surely have the same content, or are both absent.
func same(a, b *node) bool {
	if a == nil || b == nil || a == b {
		return a == b
	}
	return !a.edited && !b.edited && (a.origin != "" && a.origin == b.origin || a.blob != "" && a.blob == b.blob)
}

func (n *node) clone() *node {
	if n == nil || !n.folder {
		return n
	}
	copied := &node{origin: n.origin, folder: true, children: make(map[string]*node, len(n.children))}
	for name, child := range n.children {
		copied.children[name] = child.clone()
	}
	return copied
}

// each visits n and the nodes that the model keeps in it.
func (n *node) each(visit func(*node)) {
	if n == nil {
		return
	}
	visit(n)
	for _, child := range n.children {
		child.each(visit)
	}
	for _, part := range n.parts {
		part.each(visit)
	}
}

// stillHolds reports whether the folder has, untouched, what its origin had at a path.
func (n *node) stillHolds(path string) bool {
	if path == "" {
		// A folder is whole only if nothing in it is gone or replaced.
		for name, child := range n.children {
			if child == nil || child.origin != "" && (child.origin != filepath.Join(n.origin, name) || !child.stillHolds("")) {
				return false
			}
		}
		return true
	}
	first, _, _ := strings.Cut(path, "/")
	_, replaced := n.children[first]
	return !replaced
}

// fileTree is the file system as the line has left it so far.
type fileTree struct {
	before *inventory
	top    node // its children are the roots, by volume
}

// onDisk returns the node for what is at a path before the line.
func (t *fileTree) onDisk(path string) *node {
	if info := t.before.info(path); info != nil {
		return &node{origin: path, folder: info.IsDir()}
	}
	return nil
}

func (t *fileTree) child(folder *node, name string) *node {
	if folder == nil || !folder.folder {
		return nil
	}
	if child, known := folder.children[name]; known {
		return child
	}
	switch {
	case folder == &t.top:
		return t.onDisk(name + separator)
	case folder.origin == "":
		return nil
	}
	return t.onDisk(filepath.Join(folder.origin, name))
}

// names returns those in a folder, and whether they are all.
func (t *fileTree) names(folder *node) (names []string, complete bool) {
	if complete = true; folder.origin != "" {
		names, complete = t.before.list(folder.origin)
	}
	names = slices.AppendSeq(names, maps.Keys(folder.children))
	slices.Sort(names)
	return slices.DeleteFunc(slices.Compact(names), func(name string) bool { return t.child(folder, name) == nil }), complete
}

// elements splits a clean, absolute path. The first is its volume.
func elements(path string) []string {
	return strings.Split(strings.TrimSuffix(path, separator), separator)
}

func (t *fileTree) get(path string) *node {
	at := &t.top
	for _, name := range elements(path) {
		at = t.child(at, name)
	}
	return at
}

// set puts a node at a path, making the folders on the way. It returns what it has replaced.
func (t *fileTree) set(path string, n *node) (replaced *node) {
	at, names := &t.top, elements(path)
	for i, name := range names {
		next := t.child(at, name)
		if i == len(names)-1 {
			next, replaced = n, cmp.Or(replaced, next)
		} else if next == nil || !next.folder {
			if n == nil {
				return nil
			}
			next, replaced = &node{folder: true}, cmp.Or(replaced, next)
		}
		if at.children == nil {
			at.children = map[string]*node{}
		}
		at.children[name], at = next, next
	}
	return replaced
}

// placed is work from before the line, at the path that it has now.
type placed struct {
	Loss
	now string
}

// workIn returns the work that is in a folder now, given a function that finds the work in a folder before the line.
func (t *fileTree) workIn(n *node, path string, find func(origin string) []Loss) (work []placed) {
	if n == nil {
		return nil
	}
	if n.origin != "" {
		for _, found := range find(n.origin) {
			if !holds(n.origin, found.Path) {
				continue
			}
			if inside := below(n.origin, found.Path); inside == "" || n.stillHolds(inside) {
				work = append(work, placed{found, filepath.Join(path, inside)})
			}
		}
	}
	for name, child := range n.children {
		work = append(work, t.workIn(child, filepath.Join(path, name), find)...)
	}
	return work
}

// changedIn returns the files under a folder that the line has written, removed or put in another place.
func (t *fileTree) changedIn(n *node, path string) (changed []string) {
	if n != nil && n.origin == path && !n.edited {
		for name, child := range n.children {
			changed = append(changed, t.changedIn(child, filepath.Join(path, name))...)
		}
		return changed
	}
	return append(t.filesIn(n, path), t.filesIn(t.onDisk(path), path)...)
}

// filesIn lists the files at and under a node, except those of tools and of git itself.
func (t *fileTree) filesIn(n *node, path string) (files []string) {
	switch {
	case n == nil || t.before.isDisposable(path) || filepath.Base(path) == ".git":
		return nil
	case !n.folder:
		return []string{path}
	case t.child(n, ".git") != nil:
		return nil
	}
	names, _ := t.names(n)
	for _, name := range names {
		files = append(files, t.filesIn(t.child(n, name), filepath.Join(path, name))...)
	}
	return files
}
