package copies

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"

	"planhooks/stdlib/files"
	"planhooks/stdlib/loss"
)

// Result is what Restore has done.
type Result struct {
	Restored    []Item   // those that were not in their place
	FromGit     int      // how many removed files git gave back
	Notes       []string // on what went to another place, or was left alone
	Faults      []error
	Overwritten *Copy // nil if nothing was in the way
}

type restorer struct {
	*Copy
	Result
	ctx  context.Context
	data *os.File
}

// Restore puts the items back, once it has saved what is in their way. Each file is replaced
// in one step and the copy stays, so a run that is cut short loses nothing and can be repeated.
func (c *Copy) Restore(ctx context.Context) (Result, error) {
	data, err := os.Open(c.stem + ".data")
	if err != nil {
		return Result{}, err
	}
	defer data.Close()
	info, err := data.Stat()
	if err != nil || slices.ContainsFunc(c.Items, func(item Item) bool { return item.Offset+item.Size > info.Size() }) {
		return Result{}, cmp.Or(err, errors.New(data.Name()+" is cut short, so nothing was changed"))
	}
	r := &restorer{Copy: c, ctx: ctx, data: data}
	items := r.withoutLiveRepos(c.Items)
	if err := r.saveWhatIsInTheWay(items); err != nil {
		return Result{}, fmt.Errorf("what is in the way cannot be saved, so nothing was changed: %w", err)
	}
	slices.SortStableFunc(items, func(a, b Item) int { return cmp.Or(cmp.Compare(a.stage(), b.stage()), compareStashes(a, b)) })
	for _, item := range items {
		if changed, err := r.restore(item); err != nil {
			r.Faults = append(r.Faults, fmt.Errorf("%s: %w", cmp.Or(item.Path, item.Ref), err))
		} else if changed {
			r.Restored = append(r.Restored, item)
		}
	}
	r.restoreTracked()
	return r.Result, nil
}

// stage orders the work: a repo before what lives in it, and a branch before the files that were changed on it.
func (item Item) stage() int {
	if item.Kind == loss.Repository && !item.isHead() {
		return 0 // without HEAD, git takes a half-restored folder for no repo
	}
	if at := slices.Index([]loss.Kind{loss.Repository, loss.Commits, loss.Stash, loss.Staged}, item.Kind); at >= 0 {
		return 1 + at
	}
	return 5
}

func (item Item) isHead() bool {
	return item.Kind == loss.Repository && string(item.Path) == filepath.Join(string(item.Repo), ".git", "HEAD")
}

func (r *restorer) saveWhatIsInTheWay(items []Item) error {
	var inTheWay []loss.Loss
	for _, item := range items {
		one := loss.Loss{Kind: item.Kind, Path: string(item.Path), Repo: string(item.Repo)}
		if item.Kind == loss.Staged {
			if one.Object = r.stagedNow(item); one.Object != "" && one.Object != item.Object {
				inTheWay = append(inTheWay, one)
			}
		} else if info, err := os.Lstat(one.Path); err == nil && !info.IsDir() && !r.isInPlace(item) {
			inTheWay = append(inTheWay, one)
		}
	}
	if len(inTheWay) == 0 {
		return nil
	}
	r.Overwritten = &Copy{Project: r.Project, Command: "planhooks undo " + r.ID, ByUndo: true}
	return r.Overwritten.Save(r.ctx, inTheWay)
}

func (r *restorer) content(item Item) io.Reader {
	return io.NewSectionReader(r.data, item.Offset, item.Size)
}

func (r *restorer) isInPlace(item Item) bool {
	info, err := os.Lstat(string(item.Path))
	if err != nil || info.Mode() != item.Mode || info.Mode().IsRegular() && info.Size() != item.Size {
		return err == nil && info.IsDir() && item.Mode.IsDir()
	}
	present, err := open(string(item.Path), info)
	if err != nil {
		return false
	}
	defer present.Close()
	return bytes.Equal(digest(present), digest(r.content(item)))
}

func digest(content io.Reader) []byte {
	sum := sha256.New()
	_, _ = io.Copy(sum, content) // a part differs from the whole
	return sum.Sum(nil)
}

func (r *restorer) restore(item Item) (changed bool, err error) {
	switch {
	case item.Object != "":
		return r.restoreObjects(item)
	case r.isInPlace(item):
		return false, nil
	}
	return true, r.place(string(item.Path), item.Mode, r.content(item))
}

// place makes a folder, or puts a file or link in the place of any other.
func (r *restorer) place(path string, mode fs.FileMode, content io.Reader) error {
	if link := r.linkAbove(path); link != "" {
		return errors.New("the link " + link + " is in the place of its folder; move that away, and run this again")
	} else if err := r.makeFolder(filepath.Dir(path)); err != nil {
		return err
	} else if mode.IsDir() {
		return os.Mkdir(path, mode.Perm()|0o700)
	} else if info, err := os.Lstat(path); err == nil && info.IsDir() {
		return errors.New("a folder is in its place; move that away, and run this again")
	}
	// The name is always the same, so that a second run clears what a killed one has left.
	draft := filepath.Join(filepath.Dir(path), ".planhooks-undo-"+r.ID)
	os.Remove(draft)
	defer os.Remove(draft)
	if err := write(draft, mode, content); err != nil {
		return err
	}
	return os.Rename(draft, path)
}

// linkAbove returns a link in the project that would lead a write elsewhere, or "". The saved paths had none.
func (r *restorer) linkAbove(path string) string {
	for folder := filepath.Dir(path); len(folder) > len(r.Project) && files.Contains(string(r.Project), folder); folder = filepath.Dir(folder) {
		if _, err := os.Readlink(folder); err == nil {
			return folder
		}
	}
	return ""
}

func write(path string, mode fs.FileMode, content io.Reader) error {
	if mode.Type() == fs.ModeSymlink {
		target, err := io.ReadAll(content)
		return cmp.Or(err, os.Symlink(string(target), path))
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	_, err = io.Copy(file, content)
	return cmp.Or(err, file.Chmod(mode), file.Close())
}

// makeFolder gives each folder that it makes the mode that it had.
func (r *restorer) makeFolder(path string) error {
	if _, err := os.Stat(path); !errors.Is(err, fs.ErrNotExist) || path == filepath.Dir(path) {
		return err
	}
	if err := cmp.Or(r.makeFolder(filepath.Dir(path)), os.Mkdir(path, 0o700)); err != nil {
		return err
	}
	return os.Chmod(path, r.Folders[strconv.Quote(path)]|0o700)
}
