package git

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"

	"planhooks/stdlib/anyof"
	"planhooks/stdlib/files"
	"planhooks/stdlib/lists"
)

// FoldersWith lists the subfolders in which git tracks a file of this name, as absolute paths.
// Where the index plainly holds none, it starts no process.
func (r *Repo) FoldersWith(ctx context.Context, name string) (dirs []string, err error) {
	if r.planned || !r.mayTrack("/"+name) {
		return nil, nil
	}
	out, err := r.query(ctx, "ls-files", "-z", "--", ":(glob)*/**/"+name)
	root := files.Resolve(r.Root)
	for _, path := range lists.SortedSet(splitNUL(out)) {
		dirs = append(dirs, filepath.Join(root, filepath.Dir(path)))
	}
	return dirs, err
}

// mayTrack is false if no path in the index ends so. Only versions 2 and 3 spell out every
// path, and only if the index is not split.
func (r *Repo) mayTrack(ending string) bool {
	file, err := os.OpenFile(cmp.Or(r.inheritedIndex(), filepath.Join(r.GitDir, "index")), os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return !errors.Is(err, fs.ErrNotExist)
	}
	defer file.Close()
	index, wanted := bufio.NewReaderSize(file, 64<<10), []byte(ending+"\x00")
	header, _ := index.Peek(8)
	shared, _ := fs.Glob(os.DirFS(r.GitDir), "sharedindex.*")
	if shared != nil || !anyof.Prefix(string(header), "DIRC\x00\x00\x00\x02", "DIRC\x00\x00\x00\x03") {
		return true
	}
	for {
		chunk, err := index.Peek(index.Size())
		if found := bytes.Contains(chunk, wanted); found || err != nil {
			return found || !errors.Is(err, io.EOF)
		}
		_, _ = index.Discard(len(chunk) - len(wanted))
	}
}
