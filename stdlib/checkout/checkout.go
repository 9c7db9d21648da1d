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
	"planhooks/stdlib/plan"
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

	plans map[string]*plan.Workspace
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
	return &Checkout{Root: root, Git: repo, Disk: disk, FS: disk}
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

// Plans gives the specs as seen from a branch. Any git that they need runs under ctx.
func (c *Checkout) Plans(ctx context.Context, branch string) *plan.Workspace {
	if c.plans == nil {
		c.plans = map[string]*plan.Workspace{}
	}
	if c.plans[branch] == nil {
		c.plans[branch] = &plan.Workspace{FS: c.FS, Branch: branch, Getenv: os.Getenv}
	}
	workspace := c.plans[branch]
	switch {
	case c.BranchChanges != nil:
		workspace.Changed = func() ([]string, error) { return c.BranchChanges(ctx) }
	case c.Git != nil:
		workspace.Changed = func() ([]string, error) { return c.Git.BranchChanges(ctx, plan.Folders()...) }
	}
	return workspace
}

// Wrote drops what a write may have outdated.
func (c *Checkout) Wrote() { c.plans = nil }

// Path gives a resolved path from the root, or whole if it lies outside.
func (c *Checkout) Path(resolved string) (path string, inside bool) {
	if path, inside = files.Relative(c.Root, resolved); inside {
		return path, true
	}
	return filepath.ToSlash(resolved), false
}
