package git

import (
	"context"
	"slices"
	"strconv"
	"strings"
)

const (
	// maxArrivals bounds the history that is searched for merged work.
	maxArrivals = 2000
	// maxComparedPaths bounds the size of a branch that can be recognised once it is squashed.
	maxComparedPaths = 200
)

// Arrival is one step by which work reached a base branch.
type Arrival struct {
	Commit, Subject string
	IsMerge         bool // a merge commit or a fast-forward, and not a single commit
	Paths           []string

	before string
}

// Arrivals returns the steps of the base branches that changed something in the folders, with all that each changed.
// The fast-forwards that were made in this clone follow, whatever they changed.
func (r *Repo) Arrivals(ctx context.Context, folders []string) ([]Arrival, error) {
	limit := "--max-count=" + strconv.Itoa(maxArrivals)
	commits, err := r.Runner().List(ctx, slices.Concat(logFlags,
		[]string{"--first-parent", "--min-parents=1", "--no-follow", "--format=%H %P%n%s", limit, "--ignore-missing"},
		baseRefs(), []string{"--"}, Literal(r.allFromRoot(folders)...))...)
	if err != nil {
		return nil, err
	}
	var arrivals []Arrival
	for _, commit := range commits {
		head, subject, _ := strings.Cut(commit, "\n")
		if hashes := strings.Fields(head); len(hashes) > 1 {
			arrivals = append(arrivals, Arrival{Commit: hashes[0], before: hashes[1], Subject: subject, IsMerge: len(hashes) > 2})
		}
	}
	for _, base := range baseNames {
		arrivals = append(arrivals, r.fastForwards(ctx, base, limit)...)
	}
	return arrivals, r.addPaths(ctx, arrivals, nil)
}

// fastForwards reads a branch's reflog, which it may not have. It leaves out the updates from a remote, which lump much work together.
func (r *Repo) fastForwards(ctx context.Context, branch, limit string) (arrivals []Arrival) {
	moves, _ := r.Runner().List(ctx, slices.Concat(logFlags, []string{"--walk-reflogs", "--format=%H %gs", limit, BranchPrefix + branch, "--"})...)
	for i := 0; i+1 < len(moves); i++ {
		commit, move, _ := strings.Cut(moves[i], " ")
		before, _, _ := strings.Cut(moves[i+1], " ")
		if merged, ok := strings.CutPrefix(move, "merge "); ok && strings.Contains(merged, ": Fast-forward") && !strings.Contains(merged, "/"+branch+":") {
			arrivals = append(arrivals, Arrival{Commit: commit, before: before, Subject: move, IsMerge: true})
		}
	}
	return arrivals
}

// addPaths compares all the pairs of commits in one process, within some paths if any are given.
func (r *Repo) addPaths(ctx context.Context, arrivals []Arrival, within []string) error {
	if len(arrivals) == 0 {
		return nil
	}
	var pairs strings.Builder
	for _, a := range arrivals {
		pairs.WriteString(a.Commit + " " + a.before + "\n")
	}
	records, err := r.Runner().WithStdin(pairs.String()).List(ctx,
		append([]string{"diff-tree", "--stdin", "--always", "-r", "-z", "--name-only", "--no-renames", "--"}, within...)...)
	at := -1
	for _, record := range records {
		if at+1 < len(arrivals) && record == arrivals[at+1].Commit {
			at++
		} else if at >= 0 {
			arrivals[at].Paths = append(arrivals[at].Paths, r.view.paths([]string{record})...)
		}
	}
	return err
}

// IsSquashed reports whether a base branch, without merging a branch, has had all the paths that it changed just as it has them.
func (r *Repo) IsSquashed(ctx context.Context, branch string, paths []string) (bool, error) {
	if len(paths) == 0 || len(paths) > maxComparedPaths {
		return false, nil
	}
	tip, within := BranchPrefix+branch, Literal(r.allFromRoot(paths)...)
	out, err := r.query(ctx, slices.Concat([]string{"rev-list", "--first-parent", "--ignore-missing", "^" + tip}, baseRefs(), []string{"--"}, within)...)
	if err != nil || out == "" {
		return false, err
	}
	if tip, err = r.revision(ctx, tip); err != nil {
		return false, err
	}
	var candidates []Arrival
	for commit := range strings.FieldsSeq(out) {
		candidates = append(candidates, Arrival{Commit: commit, before: tip})
	}
	if err := r.addPaths(ctx, candidates, within); err != nil {
		return false, err
	}
	return slices.ContainsFunc(candidates, func(a Arrival) bool { return len(a.Paths) == 0 }), nil
}
