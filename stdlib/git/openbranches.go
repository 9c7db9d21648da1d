package git

import (
	"context"
	"slices"
	"strings"
)

const remotesPrefix = "refs/remotes/"

// OpenBranch is a branch that still holds work.
type OpenBranch struct {
	Name     string // without that of its remote
	Ref      string
	Remote   string // "" for a local branch
	Worktree string // where it is checked out, or ""
	// Shadowed is set for a remote's branch if `git switch Name` would not lead to it.
	Shadowed bool

	tip string
}

// OpenBranches returns the local branches that are bases, are checked out or have commits which no base has.
// It adds origin's bases where they differ, and the remotes' branches with changes in the folders that no local branch has.
// The one with the newest commit comes first.
func (r *Repo) OpenBranches(ctx context.Context, folders []string) ([]OpenBranch, error) {
	all, err := r.allBranches(ctx)
	if err != nil {
		return nil, err
	}
	tips, namesakes := map[string]string{}, map[string]int{}
	for _, b := range all {
		tips[b.Ref] = b.tip
		namesakes[b.Name]++
	}
	unmerged, err := r.unmergedRefs(ctx, slices.DeleteFunc(baseRefs(), func(ref string) bool { return tips[ref] == "" }), folders)
	var open []OpenBranch
	for _, b := range all {
		isBase := r.IsBase(ctx, b.Name) && (b.Remote == "" || b.Remote == "origin" && b.tip != tips[BranchPrefix+b.Name])
		if isBase || unmerged[b.Ref] || b.Worktree != "" {
			b.Shadowed = b.Remote != "" && namesakes[b.Name] > 1
			open = append(open, b)
		}
	}
	return open, err
}

func (r *Repo) allBranches(ctx context.Context) (all []OpenBranch, err error) {
	out, err := r.query(ctx, "for-each-ref", "--sort=-committerdate", "--format=%(refname) %(objectname) %(worktreepath)%00", BranchPrefix, remotesPrefix)
	for record := range strings.SplitSeq(out, "\x00\n") {
		if fields := strings.SplitN(record, " ", 3); len(fields) == 3 {
			b := OpenBranch{Name: strings.TrimPrefix(fields[0], BranchPrefix), Ref: fields[0], tip: fields[1], Worktree: fields[2]}
			if name, isRemote := strings.CutPrefix(b.Ref, remotesPrefix); isRemote {
				b.Remote, b.Name, _ = strings.Cut(name, "/")
			}
			all = append(all, b)
		}
	}
	return all, err
}

// unmergedRefs gives a commit that several remote branches share to only one of them.
func (r *Repo) unmergedRefs(ctx context.Context, bases, folders []string) (map[string]bool, error) {
	list := []string{"for-each-ref", "--format=%(refname)"}
	for _, base := range bases {
		list = append(list, "--no-merged="+base)
	}
	local, err := r.query(ctx, append(list, BranchPrefix)...)
	if err != nil {
		return nil, err
	}
	remote, err := r.Runner().List(ctx, slices.Concat(logFlags,
		[]string{"--format=%S", "--no-merges", "--no-follow", "--full-history", "--exclude=" + remotesPrefix + "*/HEAD", "--glob=" + remotesPrefix + "*"},
		[]string{"--not", "--branches"}, bases, []string{"--"}, Literal(r.allFromRoot(folders)...))...)
	refs := map[string]bool{}
	for _, ref := range append(remote, strings.Split(local, "\n")...) {
		refs[ref] = true
	}
	return refs, err
}
