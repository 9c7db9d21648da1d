package git

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// commitsPerDiff is how many commits of a range share one git process.
const commitsPerDiff = 100

// Range is a stretch of history.
type Range struct {
	From    string // "" if the range holds the whole history of To
	To      string
	Commits []*Commit // oldest first
}

// Range returns the commits that B has and A lacks, for "A..B". For "A...B",
// From is their merge base. An all-zero A, which CI gives for a new branch,
// stands for the point where B left its base branch.
func (r *Repo) Range(ctx context.Context, spec string) (*Range, error) {
	a, b, ok := strings.Cut(strings.TrimSpace(spec), "..")
	if !ok {
		return nil, fmt.Errorf("%q is not a range; write it as A..B, such as origin/main..HEAD", spec)
	}
	b, threeDots := strings.CutPrefix(b, ".")
	to, err := r.revision(ctx, cmp.Or(b, "HEAD"))
	if err != nil {
		return nil, err
	}
	branch := r.Branch()
	var from string
	if isZero(a) {
		from, err = r.newBranchBase(ctx, to, branch)
	} else {
		from, err = r.revision(ctx, cmp.Or(a, "HEAD"))
	}
	if err != nil {
		return nil, err
	}
	history, err := r.history(ctx, from, to)
	if err != nil {
		return nil, fmt.Errorf("range %s: %w", spec, err)
	}
	if threeDots && from != "" {
		if from, err = optional(r.ask(ctx, "merge-base", from, to)); err != nil {
			return nil, err
		}
	}
	result := &Range{From: from, To: to}
	for batch := range slices.Chunk(history, commitsPerDiff) {
		for i, load := range r.loaders(batch) {
			commit := &Commit{Repo: r, Branch: branch, Hash: batch[i].hash, Message: batch[i].message}
			commit.content.load = load
			result.Commits = append(result.Commits, commit)
		}
	}
	return result, nil
}

// newBranchBase returns where tip left its base. The first push of a base
// branch has none, so all of its history is new.
func (r *Repo) newBranchBase(ctx context.Context, tip, branch string) (string, error) {
	fork, err := forkPoint(ctx, r.ask, tip, baseRefs())
	if fork == tip && (branch == "" || r.isBase(ctx, branch)) {
		return "", err
	}
	return fork, err
}

const deepenAdvice = "fetch the whole history (git fetch --unshallow, or fetch-depth: 0 in CI)"

// revision returns the hash of the commit that rev names.
func (r *Repo) revision(ctx context.Context, rev string) (string, error) {
	hash, err := commitOf(ctx, r.ask, rev)
	switch {
	case err != nil || hash != "":
		return hash, err
	case len(r.shallow()) > 0:
		return "", fmt.Errorf("unknown revision %q in this shallow clone; %s", rev, deepenAdvice)
	}
	return "", fmt.Errorf("unknown revision %q; check its spelling, or fetch it", rev)
}

// shallow returns the commits whose parents this clone lacks.
func (r *Repo) shallow() []string { return strings.Fields(readTrimmed(r.CommonDir, "shallow")) }

type pastCommit struct {
	hash, message string
	parents       []string // [""] for a root commit
}

func (r *Repo) history(ctx context.Context, from, to string) ([]pastCommit, error) {
	args := slices.Concat(logFlags, []string{"--format=%H%x00%P%x00%B", "--topo-order", "--reverse", to})
	if from != "" {
		args = append(args, "^"+from)
	}
	out, err := r.ask(ctx, append(args, "--")...)
	if err != nil {
		return nil, err
	}
	shallow := r.shallow()
	var history []pastCommit
	for fields := splitNUL(out); len(fields) >= 3; fields = fields[3:] {
		if fields[1] == "" && slices.Contains(shallow, fields[0]) {
			return nil, fmt.Errorf("the history of this shallow clone ends at %.7s, before the base; %s", fields[0], deepenAdvice)
		}
		history = append(history, pastCommit{fields[0], strings.TrimSpace(fields[2]), strings.Split(fields[1], " ")})
	}
	return history, nil
}

// Past this many, a merge's files would not fit on a command line.
const maxMergePaths = 200

// loaders returns a function for each commit. The first to be called reads the whole batch, but for its merges.
func (r *Repo) loaders(batch []pastCommit) []func(context.Context) (content, error) {
	var together []pastCommit
	all := &lazy[[]content]{load: func(ctx context.Context) ([]content, error) { return r.diffCommits(ctx, together) }}
	loaders := make([]func(context.Context) (content, error), len(batch))
	for i, commit := range batch {
		if len(commit.parents) > 1 {
			loaders[i] = func(ctx context.Context) (content, error) { return r.diffMerge(ctx, commit) }
			continue
		}
		at := len(together)
		together = append(together, commit)
		loaders[i] = func(ctx context.Context) (content, error) {
			contents, err := all.get(ctx)
			if errors.Is(err, errTooLarge) && len(together) > 1 {
				return r.diffCommit(ctx, commit)
			} else if err != nil {
				return content{}, err
			}
			return contents[at], nil
		}
	}
	return loaders
}

// diffMerge looks only at the files that differ from all parents. Against one
// parent, a merge holds all the work of the other, which may be years of it.
func (r *Repo) diffMerge(ctx context.Context, merge pastCommit) (content, error) {
	fields, err := r.git().list(ctx,
		"diff-tree", "-r", "-c", "--raw", "-z", "--combined-all-paths", "--find-renames", "--no-commit-id", merge.hash)
	isRecord := func(field string) bool { return strings.HasPrefix(field, "::") && strings.Contains(field, " ") }
	paths := sortedSet(slices.DeleteFunc(fields, isRecord))
	switch {
	case err != nil || len(paths) == 0:
		return content{parentTree: r.treeOf(merge.parents[0])}, err
	case len(paths) > maxMergePaths:
		paths = nil
	}
	return r.diffCommit(ctx, merge, paths...)
}

func (r *Repo) diffCommit(ctx context.Context, commit pastCommit, paths ...string) (content, error) {
	contents, err := r.diffCommits(ctx, []pastCommit{commit}, paths...)
	if err != nil {
		return content{}, err
	}
	return contents[0], nil
}

// diffCommits compares each commit with each of its parents, in one process.
func (r *Repo) diffCommits(ctx context.Context, commits []pastCommit, paths ...string) ([]content, error) {
	var requests strings.Builder
	for _, commit := range commits {
		for _, parent := range commit.parents {
			// diff-tree repeats a line that names no commit.
			requests.WriteString(strings.TrimSpace(commit.hash+" "+parent) + "\n" + endOfDiff)
		}
	}
	git := r.git().fed(requests.String())
	git.wait = maxHistoryWait
	command := []string{"diff-tree", "--stdin", "--root", "-r", "--no-commit-id"}
	out, err := git.run(ctx, slices.Concat(command, patchFlags, treeFlags, []string{"--"}, literal(paths...))...)
	if err != nil {
		return nil, err
	}
	diffs := make([][]entry, strings.Count(requests.String(), endOfDiff))
	for i := range diffs {
		if diffs[i], out, err = parseDiff(out); err != nil {
			return nil, err
		}
	}
	if err := r.git().recoverText(ctx, diffs); err != nil {
		return nil, err
	}
	contents := make([]content, len(commits))
	for i, commit := range commits {
		contents[i] = combine(diffs[:len(commit.parents)])
		contents[i].parentTree = r.treeOf(commit.parents[0])
		diffs = diffs[len(commit.parents):]
	}
	return contents, nil
}
