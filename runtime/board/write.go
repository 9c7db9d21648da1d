package board

import (
	"bytes"
	"context"
	"fmt"
	"math/rand/v2"
	"path/filepath"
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
)

// DefaultPath is in the git folder, where the board is never taken for a change, or else in the root.
func DefaultPath(c *checkout.Checkout) string {
	dir := c.Root
	if c.Git != nil {
		dir = c.Git.GitDir
	}
	return filepath.Join(dir, "planhooks-board.html")
}

// Write puts a page at an absolute path in one step. It leaves an equal page alone, and replaces nothing but a board.
func Write(path string, page []byte) error {
	return files.Update(path, func(old []byte) ([]byte, error) {
		if len(old) > 0 && !bytes.HasPrefix(old, []byte(signature)) {
			return nil, &files.Error{Path: path, Text: "this file is not a board, so it was left alone; remove it, or name another with --out"}
		}
		return page, nil
	})
}

// Watch keeps the board of the repo at root current until ctx ends, which is no error.
// It calls ready once the file at path is first there.
func Watch(ctx context.Context, root, path string, ready func()) error {
	// The file hands its content only to an open page that has the same key, and not to any page that frames it.
	key := fmt.Sprintf("%016x%016x", rand.Uint64(), rand.Uint64())
	for first := true; ; first = false {
		start := time.Now()
		page, err := build(ctx, workspace.Open(root), key)
		if err == nil {
			err = Write(path, page)
		}
		if err != nil && ctx.Err() == nil {
			return err
		}
		if first && err == nil {
			ready()
		}
		select {
		case <-ctx.Done():
			return nil
		case <-time.After(max(minPause, restFactor*time.Since(start))):
		}
	}
}
