package git

import (
	"context"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"planhooks/stdlib/files"
)

// Ignored tells for each path, absolute or from the root, whether git ignores
// it. A tracked file is never ignored, and one in .git always is. Git is asked about each path once.
func (r *Repo) Ignored(ctx context.Context, paths []string) (map[string]bool, error) {
	if r.ignored == nil {
		r.ignored = map[string]bool{}
	}
	names := make([]string, len(paths))
	folders := map[string]folder{}
	var fresh []string
	for i, path := range paths {
		names[i] = r.ignoreName(path, folders)
		if _, known := r.ignored[names[i]]; !known && names[i] != "" {
			fresh = append(fresh, names[i])
		}
	}
	if len(fresh) > 0 {
		ignored, err := r.git().ignoredAmong(ctx, fresh)
		if err != nil {
			return nil, err
		}
		for _, name := range fresh {
			r.ignored[name] = false
		}
		for _, name := range ignored {
			r.ignored[name] = true
		}
	}
	result := make(map[string]bool, len(paths))
	for i, path := range paths {
		result[path] = r.ignored[names[i]] || strings.Contains(names[i], "/.git/")
	}
	return result, nil
}

func (g runner) ignoredAmong(ctx context.Context, names []string) ([]string, error) {
	// Git looks through the whole index for each name, so for many it is quicker to ask twice.
	const many = 200
	if len(names) < many {
		out, err := optional(g.fed(joinNUL(names)).run(ctx, "check-ignore", "-z", "--stdin"))
		return splitNUL(out), err
	}
	out, err := optional(g.fed(joinNUL(names)).run(ctx, "check-ignore", "-z", "--stdin", "--no-index"))
	if err != nil || out == "" {
		return nil, err
	}
	tracked, err := g.list(ctx, "ls-files", "-z", "--cached", "--ignored", "--exclude-standard")
	slices.Sort(tracked)
	return slices.DeleteFunc(splitNUL(out), func(name string) bool {
		_, isTracked := slices.BinarySearch(tracked, filepath.ToSlash(filepath.Clean(name)))
		return isTracked
	}), err
}

// folder is where a folder really lies.
type folder struct {
	name   string // from the root; "" if outside
	nested bool   // in a checkout of its own, which is then what name names
}

// ignoreName returns what to ask check-ignore about, or "" for nothing. That
// command refuses a path behind a symlink or in a submodule.
func (r *Repo) ignoreName(path string, folders map[string]folder) string {
	dir, base := filepath.Split(files.Absolute(r.Root, path))
	place, known := folders[dir]
	if !known {
		root, resolved := files.Resolve(r.Root), files.Resolve(dir)
		if inner := Find(resolved); inner != nil && len(inner.Root) > len(root) {
			resolved, place.nested = inner.Root, true
		}
		if name, inside := files.Relative(root, resolved); inside {
			place.name = "./" + name
		}
		folders[dir] = place
	}
	if place.name == "" || place.nested {
		return place.name
	}
	return place.name + "/" + base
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
	out, err := r.ask(ctx, slices.Concat(logFlags, []string{
		"--format=%H%x00%h%x00%s%x00%an%x00%at", "--max-count=" + strconv.Itoa(max(n, 0)), "--ignore-missing", "HEAD", "--",
	})...)
	if err != nil {
		return nil, err
	}
	var entries []LogEntry
	for fields := splitNUL(out); len(fields) >= 5; fields = fields[5:] {
		seconds, _ := strconv.ParseInt(fields[4], 10, 64)
		entries = append(entries, LogEntry{fields[0], fields[1], fields[2], fields[3], time.Unix(seconds, 0).UTC()})
	}
	return entries, nil
}

// Modified returns the paths with uncommitted changes, untracked ones included, sorted.
func (r *Repo) Modified(ctx context.Context) ([]string, error) { return r.modified(ctx, nil) }

func (r *Repo) modified(ctx context.Context, pathspecs []string) ([]string, error) {
	out, err := r.ask(ctx, append([]string{
		"status", "--porcelain", "-z", "--untracked-files=all", "--no-renames", "--ignore-submodules=dirty", "--",
	}, pathspecs...)...)
	if err != nil {
		return nil, err
	}
	paths := splitNUL(out)
	for i, entry := range paths {
		paths[i] = strings.TrimSuffix(entry[len("XY "):], "/")
	}
	return sortedSet(paths), nil
}

// BranchChanges returns the paths that this branch has changed since it left
// its base, committed or not, untracked ones included, sorted. On a base branch
// it returns the uncommitted ones. With under, it looks only in those folders.
func (r *Repo) BranchChanges(ctx context.Context, under ...string) ([]string, error) {
	pathspecs := literal(under...)
	paths, err := r.modified(ctx, pathspecs)
	if err != nil || r.isBase(ctx, r.Branch()) {
		return paths, err
	}
	head, err := r.head(ctx)
	if err != nil || head == "" {
		return paths, err
	}
	fork, err := forkPoint(ctx, r.ask, head, baseRefs())
	if err != nil || fork == "" || fork == head {
		return paths, err
	}
	out, err := r.ask(ctx, append([]string{"diff-tree", "-r", "-z", "--name-only", "--no-renames", fork, head, "--"}, pathspecs...)...)
	if err != nil {
		return nil, err
	}
	return sortedSet(append(paths, splitNUL(out)...)), nil
}

// HooksDir returns the absolute folder that git takes its hooks from.
func (r *Repo) HooksDir(ctx context.Context) (string, error) {
	if r.hooksDir != "" {
		return r.hooksDir, nil
	}
	git := r.git()
	git.config = nil // readOnly would hide the user's core.hooksPath
	dir, err := git.value(ctx, "rev-parse", "--git-path", "hooks")
	if err != nil {
		return "", err
	}
	r.hooksDir = filepath.Clean(files.Absolute(r.Root, dir))
	return r.hooksDir, nil
}

func sortedSet(paths []string) []string {
	slices.Sort(paths)
	return slices.Compact(paths)
}
