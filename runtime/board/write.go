package board

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"planhooks/runtime/workspace"
	"planhooks/stdlib/checkout"
	"planhooks/stdlib/files"
)

const (
	// minPause is the least time between two looks at a watched repo.
	minPause = 500 * time.Millisecond
	// restFactor makes the pause longer than the look before it, so that a large repo costs a share of one core.
	restFactor = 3
	// heartbeat is how often an unchanged board is written again, to show that it is still watched.
	heartbeat = 5 * time.Second
)

// DefaultPath is in the git folder, where the board is never taken for a change, or else in the root.
func DefaultPath(c *checkout.Checkout) string {
	dir := c.Root
	if c.Git != nil {
		dir = c.Git.GitDir
	}
	return filepath.Join(dir, "planhooks-board.html")
}

// stamp is what a board's file says of itself.
type stamp struct {
	version string
	// The file hands its content only to an open page that has the same key, and not to any page that frames it.
	key string
	due time.Time // by when a watcher will have written it again; an open page warns after that
}

func stampOf(file []byte) stamp {
	line, _, _ := bytes.Cut(file, []byte("\n"))
	value := func(name string) string {
		_, rest, _ := strings.Cut(string(line), " data-"+name+`="`)
		value, _, _ := strings.Cut(rest, `"`)
		return value
	}
	due, _ := strconv.ParseInt(value("due"), 10, 64) // an older board has none
	return stamp{value("version"), value("key"), time.UnixMilli(due)}
}

// replace changes the file at an absolute path in one step, unless change gives nil. It replaces nothing but a board.
func replace(path string, change func(old stamp) []byte) error {
	return files.Update(path, func(old []byte) ([]byte, error) {
		if len(old) > 0 && !bytes.HasPrefix(old, []byte(signature)) {
			return nil, &files.Error{Path: path, Text: "this file is not a board, so it was left alone; remove it, or name another with --out"}
		} else if updated := change(stampOf(old)); updated != nil {
			return updated, nil
		}
		return old, nil
	})
}

// Write puts a workspace's board at an absolute path. A file of the repo that cannot be understood is no error: the page names it.
// A page that a watcher keeps current goes on following.
func Write(ctx context.Context, w *workspace.Workspace, path string) error {
	p, err := newPage(ctx, w)
	if err != nil {
		return err
	}
	return replace(path, func(old stamp) []byte {
		if old.due.Before(time.Now()) {
			old.due = time.Time{}
		}
		return p.document(old.key, old.due)
	})
}

// Watch keeps the board of the repo at root current until ctx ends, which is no error. It then tells the page that it has stopped.
// It calls ready once the file at path is first there.
func Watch(ctx context.Context, root, path string, ready func()) error {
	key := fmt.Sprintf("%016x%016x", rand.Uint64(), rand.Uint64())
	var last *page
	for ctx.Err() == nil {
		p, interrupted := newPage(ctx, workspace.Open(root))
		if interrupted != nil {
			break
		}
		pause := max(minPause, restFactor*time.Since(p.read))
		if err := replace(path, func(old stamp) []byte { return p.renewed(old, key, pause) }); err != nil {
			return err
		} else if last == nil {
			ready()
		}
		last = p
		select {
		case <-ctx.Done():
		case <-time.After(pause):
		}
	}
	if last == nil {
		return nil
	}
	return replace(path, func(old stamp) []byte { return last.document(old.key, time.Now()) })
}

// renewed gives the file to write, with a new time by which the next write is due. It gives nil
// if the content is unchanged and the old due time is still well past the next check.
func (p *page) renewed(old stamp, key string, pause time.Duration) []byte {
	slack := heartbeat + 2*pause
	if old.version == p.version && time.Until(old.due) > slack {
		return nil
	}
	return p.document(cmp.Or(old.key, key), time.Now().Add(slack+heartbeat))
}
