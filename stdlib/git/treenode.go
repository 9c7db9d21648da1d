package git

import (
	"errors"
	"io"
	"io/fs"
	"slices"
	"strings"
	"time"
)

// node is a file or folder of a tree, and its own fs.FileInfo.
type node struct {
	name, hash, data string
	mode             fs.FileMode
	size             int64
	place            int // in tree.blobs
	measured, loaded bool
	absent           bool // from a partial clone
	tree             *tree
	children         []*node
}

func (n *node) Name() string       { return n.name }
func (n *node) Mode() fs.FileMode  { return n.mode }
func (n *node) ModTime() time.Time { return time.Time{} }
func (n *node) IsDir() bool        { return n.mode.IsDir() }
func (n *node) Sys() any           { return nil }

func (n *node) Size() int64 {
	if !n.IsDir() {
		_ = n.tree.measure(n) // reading the file reports the fault
	}
	return n.size
}

func (n *node) entries() []fs.DirEntry {
	entries := make([]fs.DirEntry, len(n.children))
	for i, child := range n.children {
		entries[i] = fs.FileInfoToDirEntry(child)
	}
	slices.SortFunc(entries, func(a, b fs.DirEntry) int { return strings.Compare(a.Name(), b.Name()) })
	return entries
}

type opened struct{ node *node }

func (o opened) Stat() (fs.FileInfo, error) { return o.node, nil }
func (o opened) Close() error               { return nil }

type openFile struct {
	opened
	*strings.Reader
}

type openFolder struct {
	opened
	unread []fs.DirEntry
}

func (f *openFolder) Read([]byte) (int, error) {
	return 0, &fs.PathError{Op: "read", Path: f.node.name, Err: errors.New("is a folder")}
}

func (f *openFolder) ReadDir(count int) ([]fs.DirEntry, error) {
	if count > 0 && len(f.unread) == 0 {
		return nil, io.EOF
	}
	if count <= 0 || count > len(f.unread) {
		count = len(f.unread)
	}
	entries := f.unread[:count]
	f.unread = f.unread[count:]
	return entries, nil
}
