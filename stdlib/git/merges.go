package git

import (
	"context"
	"slices"
	"strconv"
	"strings"
)

const (
	// arrivalLimit bounds the history that is searched for merged work.
	arrivalLimit = "--max-count=2000"
	// maxComparedPaths bounds the size of a branch that can be recognised once it is squashed.
	maxComparedPaths = 200
)

// Arrival is one step by which work reached a base branch.
type Arrival struct {
	Commit, Subject string
	Time            int64 // of the commit, in Unix seconds
	IsMerge         bool  // a merge commit or a fast-forward, and not a single commit
	Paths           []string

	before string
}

// Arrivals returns the steps of the base branches that changed something in the folders, then the merges whose subject is wanted,
// then the fast-forwards that were made in this clone. Each part starts with the newest, and each step has all the paths that it changed.
func (r *Repo) Arrivals(ctx context.Context, folders []string, wanted func(subject string) bool) ([]Arrival, error) {
	arrivals, err := r.baseSteps(ctx, "--min-parents=1", Literal(r.allFromRoot(folders)...))
	if err != nil {
		return nil, err
	}
	merges, err := r.baseSteps(ctx, "--merges", nil)
	if err != nil {
		return nil, err
	}
	arrivals = append(arrivals, slices.DeleteFunc(merges, func(a Arrival) bool { return !wanted(a.Subject) })...)
	for _, base := range baseNames {
		arrivals = append(arrivals, r.fastForwards(ctx, base)...)
	}
	return arrivals, r.addPaths(ctx, arrivals, nil)
}

func (r *Repo) baseSteps(ctx context.Context, kind string, within []string) (arrivals []Arrival, err error) {
	commits, err := r.Runner().List(ctx, slices.Concat(logFlags,
		[]string{"--first-parent", kind, "--no-follow", "--format=%H %ct %P%n%s", arrivalLimit, "--ignore-missing"}, baseRefs(), []string{"--"}, within)...)
	for _, commit := range commits {
		head, subject, _ := strings.Cut(commit, "\n")
		if fields := strings.Fields(head); len(fields) > 2 {
			arrivals = append(arrivals, Arrival{Commit: fields[0], Time: seconds(fields[1]), before: fields[2], Subject: subject, IsMerge: len(fields) > 3})
		}
	}
	return arrivals, err
}

// fastForwards reads a branch's reflog, which it may not have. It leaves out the updates from a remote, which lump much work together.
func (r *Repo) fastForwards(ctx context.Context, branch string) (arrivals []Arrival) {
	moves, _ := r.Runner().List(ctx, slices.Concat(logFlags, []string{"--walk-reflogs", "--format=%H %ct %gs", arrivalLimit, BranchPrefix + branch, "--"})...)
	for i := 0; i+1 < len(moves); i++ {
		commit, rest, _ := strings.Cut(moves[i], " ")
		at, move, _ := strings.Cut(rest, " ")
		before, _, _ := strings.Cut(moves[i+1], " ")
		if merged, ok := strings.CutPrefix(move, "merge "); ok && strings.Contains(merged, ": Fast-forward") && !strings.Contains(merged, "/"+branch+":") {
			arrivals = append(arrivals, Arrival{Commit: commit, Time: seconds(at), before: before, Subject: move, IsMerge: true})
		}
	}
	return arrivals
}

func seconds(digits string) int64 {
	n, _ := strconv.ParseInt(digits, 10, 64) // git wrote it
	return n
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

// IsSquashed reports whether a base branch, without merging a ref, has had all the paths that the ref changed as they are there.
func (r *Repo) IsSquashed(ctx context.Context, ref string, paths []string) (bool, error) {
	if len(paths) == 0 || len(paths) > maxComparedPaths {
		return false, nil
	}
	within := Literal(r.allFromRoot(paths)...)
	out, err := r.query(ctx, slices.Concat([]string{"rev-list", "--first-parent", "--ignore-missing", "^" + ref}, baseRefs(), []string{"--"}, within)...)
	if err != nil || out == "" {
		return false, err
	}
	tip, err := r.revision(ctx, ref)
	if err != nil {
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
