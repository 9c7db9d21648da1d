package copies

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/natefinch/atomic"

	"planhooks/runtime/store"
	"planhooks/stdlib/files"
	"planhooks/stdlib/git"
	"planhooks/stdlib/loss"
)

func tooLarge() error {
	return fmt.Errorf("it is past the limit of %d MB or %d files", maxSize>>20, maxItems)
}

// writer fills a copy.
type writer struct {
	*Copy
	data       *os.File
	size, room int64
	staged     map[string]map[string]git.Version // by repo
}

// Save stores as much of the losses as it can. An error says why that is not all, and c.ID stays "" if it is nothing.
func (c *Copy) Save(ctx context.Context, losses []loss.Loss) error {
	w, err := c.create()
	if err != nil {
		return err
	}
	state := files.Resolve(store.Dir())
	var incomplete error
	for _, one := range slices.SortedStableFunc(slices.Values(losses), bySize) {
		if one.Path != "" && (files.Contains(state, one.Path) || files.Contains(one.Path, state)) {
			incomplete = errors.New("the command removes the folder that holds the copies")
		} else {
			incomplete = cmp.Or(incomplete, w.add(ctx, one))
		}
	}
	if err := w.finish(); err != nil {
		return err
	}
	if !c.ByUndo { // or the copy that is being restored might go
		prune(w.size)
	}
	return incomplete
}

// bySize puts first what is likeliest to fit. The size of a folder that is too large to list is not known.
func bySize(a, b loss.Loss) int {
	if a.TooLarge {
		a.Size += maxSize
	}
	if b.TooLarge {
		b.Size += maxSize
	}
	return cmp.Compare(a.Size, b.Size)
}

func (c *Copy) create() (*writer, error) {
	if err := os.MkdirAll(dir(), 0o700); err != nil {
		return nil, err
	}
	c.Time, c.Folders = time.Now(), map[string]fs.FileMode{}
	c.stem = filepath.Join(dir(), fmt.Sprintf("%s-%06x", c.Time.UTC().Format("20060102T150405.000000"), rand.N(1<<24)))
	data, err := os.OpenFile(c.stem+".data", os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	w := &writer{Copy: c, data: data, room: maxSize, staged: map[string]map[string]git.Version{}}
	if c.ByUndo {
		w.room = math.MaxInt64
	}
	return w, err
}

func (w *writer) finish() error {
	// What an item that failed has written takes no room.
	err := cmp.Or(w.data.Truncate(w.size), w.data.Sync(), w.data.Close())
	if err == nil && len(w.Items) > 0 {
		index, _ := json.Marshal(w.Copy)
		if err = atomic.WriteFile(w.stem+".json", bytes.NewReader(index)); err == nil {
			w.ID = idOf(w.stem)
			return nil
		}
	}
	os.Remove(w.stem + ".data")
	return err
}

// add stores all of a loss, or nothing of it.
func (w *writer) add(ctx context.Context, one loss.Loss) (err error) {
	items, size := len(w.Items), w.size
	switch item := (Item{Kind: one.Kind, Path: Path(one.Path), Repo: Path(one.Repo)}); {
	case ctx.Err() != nil:
		return context.Cause(ctx)
	case one.Size > w.room-w.size:
		return tooLarge()
	case one.TooLarge && one.Outside: // the question must not wait for a walk through a whole disk
		return errors.New("a folder outside the project has too many files")
	case one.Object != "":
		err = w.addObjects(ctx, item, one)
	default:
		err = w.addTree(ctx, item)
	}
	if err != nil {
		w.Items, w.size = w.Items[:items], size
	}
	return err
}

// addTree stores a file, a link, or a folder with all that it holds.
func (w *writer) addTree(ctx context.Context, top Item) error {
	for folder := filepath.Dir(string(top.Path)); w.Folders[strconv.Quote(folder)] == 0; folder = filepath.Dir(folder) {
		info, err := os.Stat(folder)
		if err != nil {
			return err
		}
		w.Folders[strconv.Quote(folder)] = info.Mode()
	}
	return filepath.Walk(string(top.Path), func(path string, info fs.FileInfo, err error) error {
		if err = cmp.Or(err, context.Cause(ctx)); err != nil {
			return err
		}
		item := top
		item.Path, item.Mode = Path(path), info.Mode()
		content, err := open(path, info)
		if content == nil || err != nil {
			return err
		}
		defer content.Close()
		return w.write(item, content, info.Size())
	})
}

// open gives a file's bytes, a link's target, or nothing for a folder. It is nil for a socket or a device.
func open(path string, info fs.FileInfo) (io.ReadCloser, error) {
	switch info.Mode().Type() {
	case 0:
		return os.Open(path)
	case fs.ModeSymlink:
		target, err := os.Readlink(path)
		return io.NopCloser(strings.NewReader(target)), err
	case fs.ModeDir:
		return io.NopCloser(strings.NewReader("")), nil
	}
	return nil, nil
}

// addObjects stores a pack, since git may drop its own objects once nothing refers to them.
func (w *writer) addObjects(ctx context.Context, item Item, one loss.Loss) (err error) {
	repo := git.Find(one.Repo)
	if repo == nil {
		return errors.New(one.Repo + " is no longer a git repository")
	}
	if one.Kind == loss.Staged {
		if w.staged[one.Repo] == nil {
			if w.staged[one.Repo], err = repo.Runner().Entries(ctx); err != nil {
				return err
			}
		}
		item.IndexMode = w.staged[one.Repo][item.nameInRepo()].Mode()
	}
	item.Ref, item.Object, item.Title = Path(one.Ref), one.Object, one.Title
	revisions := strings.Join(append([]string{one.Object}, one.Parents...), "\n^") + "\n"
	pack, err := repo.Runner().WithStdin(revisions).Run(ctx, "pack-objects", "--revs", "--stdout", "--quiet")
	if errors.Is(err, git.ErrTooMuch) {
		return errors.New("git takes too long to pack it, or the pack is too large")
	} else if err != nil {
		return err
	}
	return w.write(item, strings.NewReader(pack), int64(len(pack)))
}

func (w *writer) write(item Item, content io.Reader, size int64) (err error) {
	if size > w.room-w.size || len(w.Items) >= maxItems && !w.ByUndo {
		return tooLarge()
	} else if _, err := w.data.Seek(w.size, io.SeekStart); err != nil {
		return err
	}
	item.Offset = w.size
	item.Size, err = io.Copy(w.data, io.LimitReader(content, size))
	w.Items, w.size = append(w.Items, item), w.size+item.Size
	return err
}

func (item Item) nameInRepo() string {
	name, _ := files.Relative(string(item.Repo), string(item.Path))
	return name
}
