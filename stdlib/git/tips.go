package git

import (
	"context"
	"maps"
	"slices"
	"strings"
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
	git   runner
	moved map[string]tip     // by full name; it always has HEAD
	made  map[*Commit]string // as in the rehearsal
}

// moveBranch moves HEAD, and the branch that it is on.
func (t refTable) moveBranch(branch string, to tip) {
	if t.moved["HEAD"] = to; branch != "" {
		t.moved[localPrefix+branch] = to
	}
}

// names returns the full name of each ref that a pattern can push, sorted. The stash is none.
func (t refTable) names(ctx context.Context) ([]string, error) {
	out, err := t.git.run(ctx, "for-each-ref", "--format=%(refname)")
	names := slices.AppendSeq(strings.Fields(out), maps.Keys(t.moved))
	return sortedSet(slices.DeleteFunc(names, func(name string) bool { return strings.Count(name, "/") < 2 })), err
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
	hashes, err := t.git.objectNames(ctx, questions)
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
	for _, prefix := range []string{"", "refs/", tagPrefix, localPrefix} {
		if moved, ok := t.moved[prefix+name]; ok {
			return moved, true
		}
	}
	return tip{}, false
}

// objectNames returns the hash that each name stands for, or "", with one process.
func (g runner) objectNames(ctx context.Context, names []string) ([]string, error) {
	if len(names) == 0 {
		return nil, nil
	}
	var input strings.Builder
	for _, name := range names {
		input.WriteString(strings.ReplaceAll(name, "\n", " ") + "\n")
	}
	out, err := g.fed(input.String()).run(ctx, "cat-file", "--batch-check=%(objectname)", "--buffer")
	hashes := make([]string, len(names))
	for i := range hashes {
		var line string
		if line, out, _ = strings.Cut(out, "\n"); isHash(line) {
			hashes[i] = line
		}
	}
	return hashes, err
}
