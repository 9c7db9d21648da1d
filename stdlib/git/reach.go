package git

import (
	"context"
	"slices"
	"strconv"
	"strings"
	"time"
)

// StashRef is the ref whose log holds the stashes.
const StashRef = "refs/stash"

// CommitInfo is a commit without its content.
type CommitInfo struct {
	Hash, Subject string
	Parents       []string  // [""] for a root commit
	Time          time.Time // the earlier of its two dates
}

func infoOf(history []loggedCommit, err error) ([]CommitInfo, error) {
	infos := make([]CommitInfo, len(history))
	for i, commit := range history {
		subject, _, _ := strings.Cut(commit.message, "\n")
		infos[i] = CommitInfo{commit.hash, subject, commit.parents, commit.time}
	}
	return infos, err
}

// Stashes returns the stashes, newest first.
func (r *Repo) Stashes(ctx context.Context) ([]CommitInfo, error) {
	if !r.HasRef(StashRef) && !r.HasReftable() {
		return nil, nil
	}
	return infoOf(readLog(ctx, r.query, "--walk-reflogs", "--ignore-missing", StashRef))
}

// Resolve returns the hash of the commit that a revision names, or "".
func (r *Repo) Resolve(ctx context.Context, revision string) (string, error) {
	return commitOf(ctx, r.query, revision)
}

// Branches returns the names of the local branches.
func (r *Repo) Branches(ctx context.Context) ([]string, error) {
	out, err := r.query(ctx, "for-each-ref", "--format=%(refname:lstrip=2)", BranchPrefix)
	return strings.Fields(out), err
}

// Unreferenced returns the commits in the history of tip that neither the commits in kept have,
// nor any ref but those in dropped. The newest comes first.
func (r *Repo) Unreferenced(ctx context.Context, tip string, kept, dropped []string) ([]CommitInfo, error) {
	args := slices.Concat([]string{"--topo-order", "--max-count=" + strconv.Itoa(maxUnpublished), tip, "--not"}, kept)
	for _, ref := range dropped {
		args = append(args, "--exclude="+ref)
	}
	return infoOf(readLog(ctx, r.query, append(args, "--glob=refs/*")...))
}

// HasUnpushed reports whether a branch, the stash or HEAD has a commit that no remote is known to have.
func (r *Repo) HasUnpushed(ctx context.Context) (bool, error) {
	out, err := r.query(ctx, "rev-list", "--max-count=1", "--ignore-missing", "--branches", StashRef, "HEAD", "--not", "--remotes", "--tags", "--")
	if out == "" && err == nil && !r.HasRemote() { // then the tags are nowhere else either
		out, err = r.query(ctx, "rev-list", "--max-count=1", "--tags", "--")
	}
	return out != "", err
}

// HasEverTracked reports whether the index has a file, or a commit on any ref has changed it.
func (r *Repo) HasEverTracked(ctx context.Context, path string) (bool, error) {
	if tracks, err := r.Tracks(ctx, path); tracks || err != nil {
		return tracks, err
	}
	out, err := r.query(ctx, "rev-list", "--max-count=1", "--all", "--", Literal(path)[0])
	return out != "", err
}

// Blobs maps each file that differs between two commits to the hash of its content in the
// second, or to "" if it is absent there. Either commit may be "", for none. Submodules are left out.
func (r *Repo) Blobs(ctx context.Context, from, to string) (blobs map[string]string, err error) {
	blobs = map[string]string{}
	if from == to {
		return blobs, nil
	}
	sides := []string{from, to}
	for i := 0; i < len(sides) && err == nil; i++ {
		sides[i], err = r.Runner().Treeish(ctx, sides[i])
	}
	if err != nil {
		return nil, err
	}
	out, err := r.query(ctx, "diff-tree", "-r", "--raw", "-z", "--no-abbrev", "--no-renames", "--ignore-submodules", sides[0], sides[1], "--")
	if err != nil {
		return nil, err
	}
	entries, _, err := parseRecords(out)
	for _, e := range entries {
		blobs[e.path] = nonZero(e.new.hash)
	}
	return blobs, err
}

// maxMergedCommits is how far back MergedSince looks.
const maxMergedCommits = 1000

// MergedSince returns the hashes that files have been given since a commit, on the base branches and on other
// commits. The hash "" stands for a deletion. The refs in dropped do not count.
func (r *Repo) MergedSince(ctx context.Context, since string, others, dropped, paths []string) (map[string][]string, error) {
	bases := slices.DeleteFunc(baseRefs(), func(ref string) bool { return slices.Contains(dropped, ref) })
	input := slices.Concat(bases, others, []string{"^" + since, "--"}, Literal(paths...))
	input = slices.DeleteFunc(input, func(line string) bool { return strings.Contains(line, "\n") })
	out, err := r.Runner().WithStdin(strings.Join(input, "\n")+"\n").Run(ctx, slices.Concat(logFlags, []string{
		"--raw", "--no-abbrev", "--no-renames", "--format=", "--max-count=" + strconv.Itoa(maxMergedCommits), "--ignore-missing", "--stdin",
	})...)
	if err != nil {
		return nil, err
	}
	entries, _, err := parseRecords(out)
	hashes := map[string][]string{}
	for _, e := range entries {
		hashes[e.path] = append(hashes[e.path], nonZero(e.new.hash))
	}
	return hashes, err
}

// Sizes returns the size of each of the objects that the repo has.
func (r *Repo) Sizes(ctx context.Context, hashes []string) (map[string]int, error) {
	if len(hashes) == 0 {
		return nil, nil
	}
	return r.Runner().readSizes(ctx, hashes)
}
