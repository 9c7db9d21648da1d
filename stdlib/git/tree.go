package git

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"slices"
	"strconv"
	"strings"
	"time"

	"planhooks/stdlib/files"
)

const (
	// firstBatch is how many files the first read of a tree fetches. Each later one fetches four times more.
	firstBatch = 32
	// maxLinks is how many symlinks one path may pass through.
	maxLinks = 40
)

// Tree returns a revision as a file system, which also implements fs.ReadDirFS,
// fs.ReadFileFS and fs.StatFS. It follows symlinks that stay inside it, and
// shows a submodule as an empty folder. Files are read later, under ctx.
func (r *Repo) Tree(ctx context.Context, rev string) (fs.FS, error) {
	commit, err := r.revision(ctx, rev)
	if err != nil {
		return nil, err
	}
	t := &tree{ctx: ctx, git: r.git(), commit: commit, batch: firstBatch, nodes: map[string]*node{".": {name: ".", mode: fs.ModeDir | 0o755}}}
	return t, t.list(".")
}

// list adds the entries of the root, or all that one of its folders holds. Git
// looks up each file's size, so the folders that nobody opens are left out.
func (t *tree) list(folder string) error {
	args := []string{"ls-tree", "-z", "--long", "--full-tree", t.commit}
	if folder != "." {
		args = []string{"ls-tree", "-r", "-t", "-z", "--long", "--full-tree", t.nodes[folder].hash}
	}
	out, err := t.git.run(t.ctx, args...)
	if err != nil {
		return err
	}
	t.nodes[folder].unlisted = false
	for _, record := range splitNUL(out) {
		head, name, _ := strings.Cut(record, "\t")
		name = path.Join(folder, name)
		fields, parent := strings.Fields(head), t.nodes[path.Dir(name)]
		if len(fields) != 4 || parent == nil {
			return fmt.Errorf("cannot read the entry %q of commit %s", name, t.commit)
		}
		n := &node{name: path.Base(name), mode: fileMode(fields[0]), hash: fields[2], place: len(t.blobs)}
		n.size, _ = strconv.ParseInt(fields[3], 10, 64)
		n.unlisted = folder == "." && fields[1] == "tree"
		if !n.IsDir() {
			t.blobs = append(t.blobs, n)
		}
		t.nodes[name], parent.children = n, append(parent.children, n)
	}
	return nil
}

func fileMode(mode string) fs.FileMode {
	switch mode {
	case "040000", modeSubmodule:
		return fs.ModeDir | 0o755
	case modeSymlink:
		return fs.ModeSymlink | 0o777
	case "100755":
		return 0o755
	}
	return 0o644
}

type tree struct {
	ctx    context.Context
	git    runner
	commit string
	nodes  map[string]*node
	blobs  []*node // in git's order
	batch  int
}

func (t *tree) Stat(name string) (fs.FileInfo, error) {
	n, err := t.find("stat", name)
	if err != nil {
		return nil, err
	}
	return n, nil
}

func (t *tree) ReadDir(name string) ([]fs.DirEntry, error) {
	n, err := t.find("readdir", name)
	if err != nil {
		return nil, err
	}
	if !n.IsDir() {
		return nil, &fs.PathError{Op: "readdir", Path: name, Err: errors.New("not a folder")}
	}
	return n.entries(), nil
}

func (t *tree) ReadFile(name string) ([]byte, error) {
	file, err := t.Open(name)
	if err != nil {
		return nil, err
	}
	return io.ReadAll(file)
}

func (t *tree) Open(name string) (fs.File, error) {
	n, err := t.find("open", name)
	if err != nil {
		return nil, err
	}
	if n.IsDir() {
		return &openFolder{opened{n}, n.entries()}, nil
	}
	if err := t.load(n); err != nil {
		return nil, &fs.PathError{Op: "open", Path: name, Err: err}
	}
	return openFile{opened{n}, strings.NewReader(n.data)}, nil
}

func (t *tree) find(op, name string) (*node, error) {
	fail := func(err error) (*node, error) { return nil, &fs.PathError{Op: op, Path: name, Err: err} }
	if !fs.ValidPath(name) {
		return fail(fs.ErrInvalid)
	}
	at, links := ".", 0
	for parts := strings.Split(name, "/"); len(parts) > 0; {
		next := path.Join(at, parts[0])
		n := t.nodes[next]
		if parts = parts[1:]; n == nil {
			return fail(fs.ErrNotExist)
		}
		if n.unlisted {
			if err := t.list(next); err != nil {
				return fail(err)
			}
		}
		if n.mode&fs.ModeSymlink == 0 {
			at = next
			continue
		}
		if err := t.load(n); err != nil {
			return fail(err)
		}
		if links++; links > maxLinks || path.IsAbs(n.data) {
			return fail(fs.ErrNotExist)
		}
		parts = append(strings.Split(n.data, "/"), parts...)
	}
	return t.nodes[at], nil
}

// load reads a file, and with it the next ones of its kind: who reads one plan
// soon reads the others.
func (t *tree) load(wanted *node) error {
	if wanted.loaded {
		return nil
	}
	if wanted.size > files.MaxSize {
		return fmt.Errorf("larger than the limit of %d MB", files.MaxSize>>20)
	}
	batch, hashes, size := []*node{wanted}, []string{wanted.hash}, wanted.size
	for i := 1; i < len(t.blobs) && len(batch) < t.batch; i++ {
		n := t.blobs[(wanted.place+i)%len(t.blobs)]
		if !n.loaded && size+n.size <= batchBytes && path.Ext(n.name) == path.Ext(wanted.name) {
			batch, hashes, size = append(batch, n), append(hashes, n.hash), size+n.size
		}
	}
	t.batch = min(4*t.batch, len(t.blobs))
	blobs, err := t.git.readBlobs(t.ctx, hashes)
	for i, blob := range blobs {
		batch[i].data, batch[i].loaded = blob, true
	}
	return err
}

// node is a file or folder of a tree, and its own fs.FileInfo.
type node struct {
	name, hash, data string
	mode             fs.FileMode
	size             int64
	place            int // in tree.blobs
	loaded, unlisted bool
	children         []*node
}

func (n *node) Name() string       { return n.name }
func (n *node) Size() int64        { return n.size }
func (n *node) Mode() fs.FileMode  { return n.mode }
func (n *node) ModTime() time.Time { return time.Time{} }
func (n *node) IsDir() bool        { return n.mode.IsDir() }
func (n *node) Sys() any           { return nil }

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
