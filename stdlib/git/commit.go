package git

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"os"
	"path/filepath"
	"strings"
	"time"

	"planhooks/stdlib/files"
)

// Commit is a commit that is about to be made, one from history, or all that a
// push would publish. Nothing starts git until a method needs it.
type Commit struct {
	Repo    *Repo
	Branch  string    // after any earlier switch on the line; "" if detached
	Hash    string    // only from history
	Time    time.Time // only from history: the earlier of its two dates
	Message string    // "" if it is not known
	// Throwaway marks a commit in a scratch repo, which need not be predictable.
	Throwaway bool

	view      shift // set by SeenFrom
	content   lazy[Content]
	untracked lazy[[]string]
	readPush  func(context.Context, func(*Outgoing) error) error
}

// Content is what a commit holds.
type Content struct {
	changes []Change
	// A fingerprint is made of these two. They describe the step from HEAD, also
	// for --amend, since that is all that git's hook can see.
	parentTree func(context.Context) (string, error)
	entries    []entry
}

// IsEmpty reports whether the commit holds what HEAD holds.
func (c Content) IsEmpty() bool { return len(c.entries) == 0 }

// The values of Change.Status.
const (
	Added    = "added"
	Modified = "modified"
	Deleted  = "deleted"
	Renamed  = "renamed"
)

// Change is what a commit does to one file.
type Change struct {
	Path           string
	OldPath        string // only for a rename
	Status         string
	Binary         bool   // then it has no lines
	Added, Removed []Line // numbered as in the new and the old file

	diff *entry // against the first parent, for Texts
}

// Line is a line of text, without its line ending or a BOM.
type Line struct {
	Number int
	Text   string
}

// UnpredictableError says why a command line does not show what it would commit or push.
type UnpredictableError struct {
	Reason string
	Push   bool
}

func (e *UnpredictableError) Error() string {
	if e.Push {
		return "cannot tell what this line would push: " + e.Reason +
			". Run the earlier steps first, then run the push as a command of its own, with its folder spelled out."
	}
	return "cannot tell what this line would commit: " + e.Reason +
		". Run the earlier steps first, then run the commit as a command of its own, with its paths spelled out."
}

// Changes returns the files that the commit changes, in git's order. For a
// merge it holds only what is new against all parents.
func (c *Commit) Changes(ctx context.Context) ([]Change, error) {
	content, err := c.content.get(ctx)
	return content.changes, err
}

// Untracked returns the files that are not ignored and would stay untracked.
func (c *Commit) Untracked(ctx context.Context) ([]string, error) { return c.untracked.get(ctx) }

// Fingerprint identifies what the commit holds and what its parent holds. A
// predicted commit has the same one as Staged has inside git's hook for it.
func (c *Commit) Fingerprint(ctx context.Context) (string, error) {
	content, err := c.content.get(ctx)
	if err != nil {
		return "", err
	}
	sum := sha256.New()
	if content.parentTree != nil {
		tree, err := content.parentTree(ctx)
		if err != nil {
			return "", err
		}
		sum.Write([]byte(tree))
	}
	for _, e := range content.entries {
		sum.Write([]byte(joinNUL([]string{e.oldPath, e.path, e.new.mode, e.new.hash})))
	}
	return hex.EncodeToString(sum.Sum(nil)), nil
}

// treeOf defers the look-up of a commit's tree until a fingerprint is wanted.
func (g Runner) treeOf(commit string) func(context.Context) (string, error) {
	if commit == "" {
		return nil
	}
	tree := &lazy[string]{load: func(ctx context.Context) (string, error) {
		return g.Value(ctx, "rev-parse", "--verify", commit+"^{tree}")
	}}
	return tree.get
}

// lazy is a value that is worked out on first use. With no load it stays empty.
type lazy[T any] struct {
	load  func(context.Context) (T, error)
	value T
	err   error
}

func (l *lazy[T]) get(ctx context.Context) (T, error) {
	if l.load != nil {
		l.value, l.err = l.load(ctx)
		// One caller's deadline must not spoil the answer for the next.
		if l.err == nil || ctx.Err() == nil {
			l.load = nil
		}
	}
	return l.value, l.err
}

// Staged returns the commit that the index holds. Inside git's pre-commit hook
// that is the index which git names in GIT_INDEX_FILE.
func (r *Repo) Staged() *Commit {
	if r.staged != nil {
		return r.staged
	}
	committed, after := r.Runner(), r.Runner()
	if index := r.inheritedIndex(); index != "" {
		committed = committed.WithEnv("GIT_INDEX_FILE=" + index)
		// A commit of named paths has an index of its own, beside the one that stays.
		if lock := filepath.Join(r.GitDir, "index.lock"); strings.HasPrefix(filepath.Base(index), "next-index-") && files.Exists(lock) {
			index = lock
		}
		after = after.WithEnv("GIT_INDEX_FILE=" + index)
	}
	r.staged = &Commit{Repo: r, Branch: r.Branch()}
	r.staged.readIndex(committed, after)
	return r.staged
}

// readIndex makes c the commit of one index. The other is the index after the commit, which tells what stays untracked.
func (c *Commit) readIndex(committed, after Runner) {
	c.untracked.load = after.Untracked
	c.content.load = func(ctx context.Context) (Content, error) {
		head, err := c.Repo.Head(ctx)
		if err != nil {
			return Content{}, err
		}
		return committed.IndexContent(ctx, head, append([]string{head}, c.Repo.MergeHeads()...))
	}
}

// IndexCommit returns the commit that the repo's own index holds, whatever GIT_INDEX_FILE says.
func (r *Repo) IndexCommit(branch string) *Commit {
	commit := &Commit{Repo: r, Branch: branch}
	commit.readIndex(r.Runner(), r.Runner())
	return commit
}

// PendingCommit returns a commit that is yet to be made. Each function is called when its answer is first needed.
func (r *Repo) PendingCommit(branch string, content func(context.Context) (Content, error), untracked func(context.Context) ([]string, error)) *Commit {
	commit := &Commit{Repo: r, Branch: branch}
	commit.content.load, commit.untracked.load = content, untracked
	return commit
}

// inheritedIndex returns GIT_INDEX_FILE if it is meant for this repo. Git
// starts its hooks at the root of the checkout that the variable belongs to.
func (r *Repo) inheritedIndex() string {
	index := os.Getenv("GIT_INDEX_FILE")
	if index == "" {
		return ""
	}
	gitDir := files.Resolve(r.GitDir)
	if filepath.IsAbs(index) && files.Resolve(filepath.Dir(index)) == gitDir {
		return index
	}
	if here := Find("."); here != nil && files.Resolve(here.GitDir) == gitDir {
		return files.Absolute(here.Root, index)
	}
	return ""
}

// Untracked lists the files that are neither in the index nor ignored.
func (g Runner) Untracked(ctx context.Context) ([]string, error) {
	paths, err := g.List(ctx, "ls-files", "-z", "--others", "--exclude-standard")
	for i, path := range paths {
		paths[i] = strings.TrimSuffix(path, "/")
	}
	return paths, err
}
