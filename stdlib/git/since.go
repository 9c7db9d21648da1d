package git

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"planhooks/stdlib/lists"
)

// StoredHead returns the hash of HEAD as git's files have it, and starts no process.
// It is "" before the first commit, and where the refs are in a reftable.
func (r *Repo) StoredHead() string {
	content := readTrimmed(r.GitDir, "HEAD")
	if ref, ok := strings.CutPrefix(content, "ref: "); ok && filepath.IsLocal(ref) {
		if content = readTrimmed(r.CommonDir, ref); content == "" {
			before, _, found := strings.Cut(readTrimmed(r.CommonDir, "packed-refs")+"\n", " "+ref+"\n")
			if found {
				content = before[strings.LastIndexByte(before, '\n')+1:]
			}
		}
	}
	if isHash(content) {
		return content
	}
	return ""
}

// CommittedSince returns the paths in the commits that were made from a time on, and that HEAD has
// and base has not. Older ones that a pull or a switch has brought do not count. base may be "".
func (r *Repo) CommittedSince(ctx context.Context, base string, at time.Time) ([]string, error) {
	return r.committedSince(ctx, base, at)
}

// CommittedHereSince is CommittedSince for the commits that bear this user's address. If git knows none, all count.
func (r *Repo) CommittedHereSince(ctx context.Context, base string, at time.Time) ([]string, error) {
	identity, _ := r.query(ctx, "var", "GIT_COMMITTER_IDENT")
	_, address, _ := strings.Cut(identity, "<")
	address, _, _ = strings.Cut(address, ">")
	return r.committedSince(ctx, base, at, "--fixed-strings", "--committer="+address)
}

func (r *Repo) committedSince(ctx context.Context, base string, at time.Time, filters ...string) ([]string, error) {
	if base != "" && base == r.StoredHead() {
		return nil, nil
	}
	args := slices.Concat(logFlags, filters, []string{
		"--format=", "--name-only", "--no-renames", "--no-merges", "--no-relative", "--max-age=" + strconv.FormatInt(at.Unix(), 10), "--ignore-missing", "HEAD",
	})
	if base != "" {
		args = append(args, "^"+base)
	}
	out, err := r.query(ctx, append(args, "--")...)
	return r.view.paths(lists.SortedSet(splitNUL(out))), err
}

// ChangedFrom returns the paths in which HEAD differs from a commit.
func (r *Repo) ChangedFrom(ctx context.Context, commit string) ([]string, error) {
	if commit == r.StoredHead() {
		return nil, nil
	}
	// diff-tree has no use for the index here, and would take longer to read a large one than to answer.
	git := r.Runner().WithEnv("GIT_INDEX_FILE=" + filepath.Join(os.TempDir(), "planhooks-no-index", "index"))
	paths, err := git.List(ctx, "diff-tree", "-r", "-z", "--name-only", "--no-renames", commit, "HEAD", "--")
	return r.view.paths(paths), err
}

// Fork returns the commit at which this branch has left its base, or HEAD if it has none.
func (r *Repo) Fork(ctx context.Context) (string, error) {
	head, err := r.Head(ctx)
	if err != nil {
		return "", err
	}
	_, fork, err := r.commitsOf(ctx, r.Branch(), head)
	return fork, err
}

// WorkSince returns how the checkout differs from a commit, which is "" for none. Untracked files are included.
func (r *Repo) WorkSince(ctx context.Context, commit string) ([]Change, error) {
	changes, err := r.changesSince(ctx, commit)
	return r.view.changes(changes), err
}

// MergeBase returns the nearest commit that two others share, or "".
func (r *Repo) MergeBase(ctx context.Context, a, b string) (string, error) {
	return optional(r.query(ctx, "merge-base", a, b))
}

// Between returns how one commit differs from an earlier one, which is "" for none.
func (r *Repo) Between(ctx context.Context, from, to string) ([]Change, error) {
	start, err := r.Runner().Treeish(ctx, from)
	if err != nil {
		return nil, err
	}
	entries, err := r.Runner().diff(ctx, "diff-tree", "-r", start, to, "--")
	if err != nil {
		return nil, err
	}
	content, err := r.Runner().contentOf(ctx, [][]entry{entries})
	return r.view.changes(content.changes), err
}

// FirstWith returns the oldest commit after from, which may be "", and up to to that changes a path, or "".
func (r *Repo) FirstWith(ctx context.Context, from, to, path string) (string, error) {
	args := []string{"rev-list", "--reverse", "--ignore-missing", to}
	if from != "" {
		args = append(args, "^"+from)
	}
	out, err := r.query(ctx, append(args, "--", Literal(r.fromRoot(path))[0])...)
	first, _, _ := strings.Cut(out, "\n")
	return first, err
}
