// Package loss works out what a command line would destroy that git cannot give back.
//
// It follows the line's commands on a model of the files, indexes and refs, in which content is known
// by where it was before the line. Whatever a command removes or overwrites is at risk, and is lost if
// the model holds it nowhere at the end. Nothing on disk changes.
package loss

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"
	"time"

	"planhooks/stdlib/files"
	"planhooks/stdlib/git"
	"planhooks/stdlib/shell"
)

// Kind says what sort of thing is lost.
type Kind string

// The kinds of loss.
const (
	Modified    Kind = "modified"    // a tracked file with uncommitted changes
	Staged      Kind = "staged"      // content that only the index has
	Untracked   Kind = "untracked"   // a file that git would add
	Ignored     Kind = "ignored"     // an ignored file that no build remakes
	Unversioned Kind = "unversioned" // a file in no repo
	Stash       Kind = "stash"       // a stash whose changes are nowhere else
	Commits     Kind = "commits"     // those that only one ref has
	Repository  Kind = "repository"  // the project's .git, or another with commits that no remote has
	Unknown     Kind = "unknown"     // whatever a word stands for that only the shell knows
)

// Loss is one thing that a line would destroy.
type Loss struct {
	Kind Kind
	// Path is absolute, with the links among its folders resolved. For Unknown it is the
	// text on the line, and for Stash and Commits it is "".
	Path   string
	Ref    string // for Stash and Commits: stash@{1}, refs/heads/idea, or HEAD if that is detached
	Object string // for Staged, Stash and Commits: the hash of the blob, or of the newest commit
	Title  string // for Stash and Commits: the subject of that commit
	Count  int    // for Commits: how many
	Repo   string // the root of its checkout, or ""

	Base    string   // for Modified and Staged: the hash of the file in HEAD, if it is there
	Parents []string // for Stash and Commits: the commits that they build on
	// Files gives, for Stash and Commits, the Base of each absolute path that they change.
	Files map[string]string

	Size int64 // in bytes; for Stash and Commits, that of the files which they change
	// Changed is when it last changed. Of several commits it is the time of the oldest, and of a folder that
	// of the oldest file seen. It is zero if it is not known.
	Changed time.Time

	Outside   bool   // it lies in neither the project nor one of its worktrees
	TooLarge  bool   // Path is a folder with more files than are listed; Size covers those seen
	Uncertain bool   // only the shell knows whether the command takes it, as in rm notes/$NAME
	Empty     bool   // an empty file, which is worth a copy only along with the rest
	By        string // the command that destroys it: "rm", "git reset", "a redirect"
}

// maxScenarios is how many of a line's optional parts are each left out once.
const maxScenarios = 8

// Find returns what a line would destroy, ordered by path and ref. The project is the absolute folder that the
// session works in. The line's git aliases must be expanded. For a line that is not Possible it starts no git.
// It uses what git has already said about the repos that are open.
func Find(ctx context.Context, script *shell.Script, project string, open ...*git.Repo) ([]Loss, error) {
	places := newPlaces(project)
	last := places.lastDestructive(script.Commands)
	if last < 0 {
		return nil, nil
	}
	commands, before := script.Commands[:last+1], newInventory(ctx, places)
	for _, repo := range open {
		before.open(repo)
	}
	var losses []Loss
	for _, skips := range scenarios(commands) {
		m := newModel(before)
		m.run(commands, skips)
		losses = append(losses, m.losses()...)
	}
	if before.err != nil {
		return nil, before.err
	} else if !slices.ContainsFunc(losses, func(loss Loss) bool { return !loss.Empty }) {
		return nil, nil
	}
	order := func(a, b Loss) int {
		return cmp.Or(cmp.Compare(a.Path, b.Path), cmp.Compare(a.Ref, b.Ref), cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Repo, b.Repo))
	}
	slices.SortStableFunc(losses, order)
	return withoutParts(slices.CompactFunc(losses, func(a, b Loss) bool { return order(a, b) == 0 })), nil
}

// Work returns the files in a folder that git could not give back, as they are now.
func Work(ctx context.Context, folder string) ([]Loss, error) {
	now := newInventory(ctx, newPlaces(folder))
	now.filesOnly = true
	work := now.work(files.Resolve(folder))
	return work, now.err
}

// withoutParts drops the losses that lie in a folder which is lost as a whole.
func withoutParts(losses []Loss) []Loss {
	whole := map[string]bool{}
	for _, loss := range losses {
		whole[loss.Path] = whole[loss.Path] || loss.TooLarge
	}
	return slices.DeleteFunc(losses, func(loss Loss) bool {
		for folder := filepath.Dir(loss.Path); folder != filepath.Dir(folder); folder = filepath.Dir(folder) {
			if whole[folder] && loss.Kind != Staged {
				return true
			}
		}
		return false
	})
}

// Possible reports whether a line may destroy anything. It starts no process and walks no folder.
func Possible(script *shell.Script, project string) bool {
	return newPlaces(project).lastDestructive(script.Commands) >= 0
}
