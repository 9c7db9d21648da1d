// Package checkout finds the repo that a path belongs to, and opens its files,
// git facts and plans.
package checkout

import (
	"context"
	"io/fs"
	"os"
	"path/filepath"

	"planhooks/stdlib/files"
	"planhooks/stdlib/git"
	"planhooks/stdlib/ledger"
	"planhooks/stdlib/pushscan"
)

// Checkout is one working tree. It remembers what it reads, so it serves one event.
type Checkout struct {
	Root string    // with symlinks resolved
	Git  *git.Repo // nil outside git
	Disk *files.Root
	// FS is what rules read: Disk, unless a revision is being judged.
	FS fs.FS
	// BranchChanges, if set, stands in for asking git what the branch has changed.
	BranchChanges func(context.Context) ([]string, error)
	// PlanPlaces are globs of plan files, beside those of the known tools.
	PlanPlaces []string
	// RangeStart and Memory are the ledger's RangeStart and Store.
	RangeStart *string
	Memory     ledger.Store
	// PushScans keeps what a scan has found for the next rule that asks.
	PushScans map[PushScan]*pushscan.Result

	ledgers map[string]*ledger.Ledger // by branch
}

// PushScan identifies the scan of a push by one scanner.
type PushScan struct {
	Push    *git.Commit
	Scanner string
}

// Find gives the checkout that holds a resolved folder: git's, or else the
// nearest folder with the marker file. It is nil if there is neither.
func Find(dir, marker string) *Checkout {
	if repo := git.Find(dir); repo != nil {
		return Open(repo.Root, repo)
	}
	for ; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Lstat(filepath.Join(dir, marker)); err == nil {
			return Open(dir, nil)
		}
	}
	return nil
}

// Open takes a resolved folder for a checkout.
func Open(root string, repo *git.Repo) *Checkout {
	disk := files.NewRoot(root)
	return &Checkout{Root: root, Git: repo, Disk: disk, FS: disk, PushScans: map[PushScan]*pushscan.Result{}}
}

// Identity is the same for all worktrees of a repo.
func (c *Checkout) Identity() string {
	if c.Git == nil {
		return c.Root
	}
	return files.Resolve(c.Git.CommonDir)
}

// Branch is "" outside git, or if HEAD is detached.
func (c *Checkout) Branch() string {
	if c.Git == nil {
		return ""
	}
	return c.Git.Branch()
}

// Path gives a resolved path from the root, or whole if it lies outside.
func (c *Checkout) Path(resolved string) (path string, inside bool) {
	if path, inside = files.Relative(c.Root, resolved); inside {
		return path, true
	}
	return filepath.ToSlash(resolved), false
}
