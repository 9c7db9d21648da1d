package files

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"
)

// errOutside marks a path that leads out of a Root.
var errOutside = errors.New("leads outside the repo")

// Root is a file system confined to a folder. Links may point within it only.
type Root struct {
	dir  string
	open func() (*os.Root, error)
}

// NewRoot confines to dir, which must be resolved already.
func NewRoot(dir string) *Root {
	return &Root{dir: dir, open: sync.OnceValues(func() (*os.Root, error) { return os.OpenRoot(dir) })}
}

// Open implements fs.FS. It does not wait for the other end of a FIFO.
func (r *Root) Open(name string) (fs.File, error) {
	return confined(r, name, func(root *os.Root, name string) (fs.File, error) {
		return root.OpenFile(name, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	})
}

// Stat implements fs.StatFS.
func (r *Root) Stat(name string) (fs.FileInfo, error) {
	return confined(r, name, (*os.Root).Stat)
}

// IsLink reports whether a name in the root is a symbolic link.
func (r *Root) IsLink(name string) bool {
	dir, base := path.Split(name)
	inside, err := r.locate(dir)
	if err == nil {
		_, err = os.Readlink(filepath.Join(r.dir, inside, base))
	}
	return err == nil
}

// Update is the package's Update on a file in the root, outside any .git.
func (r *Root) Update(name string, change func(old []byte) ([]byte, error)) error {
	inside, err := r.locate(name)
	if err != nil {
		return err
	}
	isGit := func(part string) bool { return strings.EqualFold(strings.TrimRight(part, ". "), ".git") }
	if slices.ContainsFunc(strings.Split(inside, "/"), isGit) {
		return &Error{Path: name, Text: "lies in .git, which is never written"}
	}
	return Update(Absolute(r.dir, inside), change)
}

// confined retries by the resolved path, since os.Root refuses absolute paths
// and links even when they stay inside.
func confined[T any](r *Root, name string, do func(*os.Root, string) (T, error)) (result T, err error) {
	root, err := r.open()
	if err != nil {
		return result, err
	}
	result, err = do(root, name)
	if errors.Is(err, syscall.ENOTDIR) {
		return result, &fs.PathError{Op: "open", Path: name, Err: fs.ErrNotExist}
	}
	if err == nil || errors.Is(err, fs.ErrNotExist) {
		return result, err
	}
	inside, err := r.locate(name)
	if err != nil {
		return result, err
	}
	return do(root, inside)
}

func (r *Root) locate(name string) (string, error) {
	inside, ok := Relative(r.dir, Resolve(Absolute(r.dir, name)))
	if !ok {
		return "", &fs.PathError{Op: "open", Path: name, Err: errOutside}
	}
	return inside, nil
}
