package gitsim

import (
	"context"
	"maps"
	"slices"
	"strings"

	"planhooks/stdlib/git"
	"planhooks/stdlib/lists"
)

// tip is what a ref would hold.
type tip struct {
	commits []string // with all their ancestors; several after a merge
	picks   []string // single commits that are copied onto it
}

func (t tip) with(other tip) tip {
	return tip{slices.Concat(t.commits, other.commits), slices.Concat(t.picks, other.picks)}
}

func tipAt(commit string) tip { return tip{commits: strings.Fields(commit)} }

// refTable is a repo's refs, as the earlier commands of a line would leave them.
type refTable struct {
	git   git.Runner
	moved map[string]tip         // by full name; it always has HEAD
	made  map[*git.Commit]string // as in the state
}

// moveBranch moves HEAD, and the branch that it is on.
func (t refTable) moveBranch(branch string, to tip) {
	if t.moved["HEAD"] = to; branch != "" {
		t.moved[git.BranchPrefix+branch] = to
	}
}

// names returns the full name of each ref that a pattern can push, sorted. The stash is none.
func (t refTable) names(ctx context.Context) ([]string, error) {
	out, err := t.git.Run(ctx, "for-each-ref", "--format=%(refname)")
	names := slices.AppendSeq(strings.Fields(out), maps.Keys(t.moved))
	return lists.SortedSet(slices.DeleteFunc(names, func(name string) bool { return strings.Count(name, "/") < 2 })), err
}

// resolve returns the tip of each revision, which is empty if it names no commit.
func (t refTable) resolve(ctx context.Context, revisions ...string) ([]tip, error) {
	tips := make([]tip, len(revisions))
	var asked []int
	var questions []string
	for i, revision := range revisions {
		at := strings.IndexAny(revision+"~", "~^")
		moved, isMoved := t.find(revision[:at])
		if isMoved && (at == len(revision) || len(moved.commits) == 0) {
			tips[i] = moved
			continue
		} else if isMoved {
			revision = moved.commits[0] + revision[at:]
		}
		asked, questions = append(asked, i), append(questions, revision+"^{commit}")
	}
	hashes, err := t.git.ObjectNames(ctx, questions)
	for i, hash := range hashes {
		tips[asked[i]] = tipAt(hash)
	}
	return tips, err
}

// join returns one tip that holds all the revisions.
func (t refTable) join(ctx context.Context, revisions ...string) (all tip, err error) {
	tips, err := t.resolve(ctx, revisions...)
	for _, one := range tips {
		all = all.with(one)
	}
	return all, err
}

func (t refTable) find(name string) (tip, bool) {
	if name == "@" {
		name = "HEAD"
	}
	for _, prefix := range []string{"", "refs/", git.TagPrefix, git.BranchPrefix} {
		if moved, ok := t.moved[prefix+name]; ok {
			return moved, true
		}
	}
	return tip{}, false
}
