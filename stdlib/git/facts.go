package git

import (
	"context"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"planhooks/stdlib/files"
	"planhooks/stdlib/lists"
)

// Files returns every path that git tracks or would add, sorted.
func (r *Repo) Files(ctx context.Context) ([]string, error) {
	out, err := r.query(ctx, "ls-files", "-z", "--cached", "--others", "--exclude-standard")
	return r.view.paths(lists.SortedSet(splitNUL(out))), err
}

// Differing returns the tracked files at or under a path whose working copy is not as in a revision.
func (r *Repo) Differing(ctx context.Context, revision, path string) ([]string, error) {
	out, err := r.query(ctx, "diff", "--name-only", "-z", "--no-renames", "--end-of-options", revision, "--", Literal(r.fromRoot(path))[0])
	return r.view.paths(splitNUL(out)), err
}

// Tracks reports whether the index has a path, in any letter case, or anything under it.
func (r *Repo) Tracks(ctx context.Context, path string) (bool, error) {
	out, err := r.query(ctx, "ls-files", "-z", "--", ":(literal,icase)"+path)
	return out != "", err
}

// LogEntry is a commit in the history.
type LogEntry struct {
	Hash, Short, Subject, Author string
	Time                         time.Time
}

// logFlags make git log print NUL-ended fields, whatever the user's settings.
var logFlags = []string{"log", "-z", "--no-show-signature", "--no-color", "--encoding=UTF-8", "--abbrev=7"}

// Log returns the last n commits, newest first. It is empty before the first commit.
func (r *Repo) Log(ctx context.Context, n int) ([]LogEntry, error) {
	out, err := r.query(ctx, slices.Concat(logFlags, []string{
		"--format=%H%x00%h%x00%s%x00%an%x00%at", "--max-count=" + strconv.Itoa(max(n, 0)), "--ignore-missing", "HEAD", "--",
	})...)
	if err != nil {
		return nil, err
	}
	var entries []LogEntry
	for fields := splitNUL(out); len(fields) >= 5; fields = fields[5:] {
		entries = append(entries, LogEntry{fields[0], fields[1], fields[2], fields[3], time.Unix(seconds(fields[4]), 0).UTC()})
	}
	return entries, nil
}

// Modified returns the paths with uncommitted changes, untracked ones included, sorted.
func (r *Repo) Modified(ctx context.Context) ([]string, error) { return r.modified(ctx, nil) }

func (r *Repo) modified(ctx context.Context, pathspecs []string) ([]string, error) {
	out, err := r.query(ctx, append([]string{
		"status", "--porcelain", "-z", "--untracked-files=all", "--no-renames", "--ignore-submodules=dirty", "--",
	}, pathspecs...)...)
	if err != nil {
		return nil, err
	}
	paths := splitNUL(out)
	for i, entry := range paths {
		paths[i] = strings.TrimSuffix(entry[len("XY "):], "/")
	}
	return r.view.paths(lists.SortedSet(paths)), nil
}

// BranchChanges returns the paths that this branch has changed since it left
// its base, committed or not, untracked ones included, sorted. On a base branch
// it returns the uncommitted ones. With under, it looks only in those folders.
func (r *Repo) BranchChanges(ctx context.Context, under ...string) ([]string, error) {
	pathspecs := Literal(r.allFromRoot(under)...)
	paths, err := r.modified(ctx, pathspecs)
	if err != nil || r.IsBase(ctx, r.Branch()) {
		return paths, err
	}
	head, err := r.Head(ctx)
	if err != nil || head == "" {
		return paths, err
	}
	fork, err := forkPoint(ctx, r.query, head, baseRefs())
	if err != nil || fork == "" || fork == head {
		return paths, err
	}
	out, err := r.query(ctx, append([]string{"diff-tree", "-r", "-z", "--name-only", "--no-renames", fork, head, "--"}, pathspecs...)...)
	if err != nil {
		return nil, err
	}
	return lists.SortedSet(append(paths, r.view.paths(splitNUL(out))...)), nil
}

// HooksDir returns the absolute folder that git takes its hooks from.
func (r *Repo) HooksDir(ctx context.Context) (string, error) {
	if r.hooksDir != "" {
		return r.hooksDir, nil
	}
	git := r.Runner()
	git.config = nil // readOnly would hide the user's core.hooksPath
	dir, err := git.Value(ctx, "rev-parse", "--git-path", "hooks")
	if err != nil {
		return "", err
	}
	r.hooksDir = filepath.Clean(files.Absolute(r.Root, dir))
	return r.hooksDir, nil
}
