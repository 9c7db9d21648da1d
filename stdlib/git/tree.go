package git

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"strings"

	"planhooks/stdlib/files"
)

const (
	// firstBatch is how many files the first read of a tree fetches. Each later one fetches four times more.
	firstBatch = 32
	// sizesAtOnce is how many files one git is asked the size of.
	sizesAtOnce = 2000
	// maxLinks is how many symlinks one path may pass through.
	maxLinks = 40
)

// Tree returns a revision as a file system, which also implements fs.ReadDirFS,
// fs.ReadFileFS and fs.StatFS. It follows symlinks that stay inside it, and
// shows a submodule as an empty folder. Files are read later, under ctx.
// With under, it holds only those top-level folders.
func (r *Repo) Tree(ctx context.Context, rev string, under ...string) (fs.FS, error) {
	commit, err := r.revision(ctx, rev)
	if err != nil {
		return nil, err
	}
	out, err := r.query(ctx, append([]string{"ls-tree", "-r", "-t", "-z", "--full-tree", commit, "--"}, r.allFromRoot(under)...)...)
	if err != nil {
		return nil, err
	}
	t := &tree{ctx: ctx, git: r.Runner(), batch: firstBatch, nodes: map[string]*node{".": {name: ".", mode: fs.ModeDir | 0o755}}}
	for _, record := range splitNUL(out) {
		head, name, _ := strings.Cut(record, "\t")
		fields, parent := strings.Fields(head), t.nodes[path.Dir(name)]
		if len(fields) != 3 || parent == nil {
			return nil, fmt.Errorf("cannot read the entry %q of revision %s", name, rev)
		}
		n := &node{name: path.Base(name), mode: fileMode(fields[0]), hash: fields[2], place: len(t.blobs), tree: t}
		if !n.IsDir() {
			t.blobs = append(t.blobs, n)
		}
		t.nodes[name], parent.children = n, append(parent.children, n)
	}
	return fs.Sub(t, path.Clean(r.view.cut))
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
	ctx   context.Context
	git   Runner
	nodes map[string]*node
	blobs []*node // in git's order
	batch int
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
	if err := t.measure(wanted); err != nil {
		return err
	} else if wanted.absent {
		return missingObject("its content")
	} else if wanted.size > files.MaxSize {
		return fmt.Errorf("larger than the limit of %d MB", files.MaxSize>>20)
	}
	batch, hashes, size := []*node{wanted}, []string{wanted.hash}, wanted.size
	for _, n := range t.alike(wanted, t.batch, func(n *node) bool { return n.measured && !n.loaded && !n.absent }) {
		if size+n.size <= batchBytes {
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

// measure finds a file's size, and those of the next ones of its kind. Asking
// for all sizes at the start would take a second in a large repo.
func (t *tree) measure(wanted *node) error {
	if wanted.measured {
		return nil
	}
	batch := append(t.alike(wanted, sizesAtOnce, func(n *node) bool { return !n.measured }), wanted)
	hashes := make([]string, len(batch))
	for i, n := range batch {
		hashes[i] = n.hash
	}
	sizes, err := t.git.readSizes(t.ctx, hashes)
	if err != nil {
		return err
	}
	for _, n := range batch {
		size, isHere := sizes[n.hash]
		n.size, n.measured, n.absent = int64(size), true, !isHere
	}
	return nil
}

// alike gives up to count other files with the same extension, the next ones first.
func (t *tree) alike(to *node, count int, keep func(*node) bool) (found []*node) {
	for i := 1; i < len(t.blobs) && len(found) < count; i++ {
		if n := t.blobs[(to.place+i)%len(t.blobs)]; keep(n) && path.Ext(n.name) == path.Ext(to.name) {
			found = append(found, n)
		}
	}
	return found
}
