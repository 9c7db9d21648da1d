package gitsim

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"
	"strings"

	"planhooks/stdlib/files"
	"planhooks/stdlib/git"
	"planhooks/stdlib/lists"
)

// state is a repo part of the way through a line. The index and new objects are in a git.Scratch;
// HEAD and the work tree change only in the fields here.
type state struct {
	repo    *git.Repo
	git     git.Runner
	scratch *git.Scratch // made by the first step that writes

	head, realHead string
	merging        []string               // the further parents of the next commit
	made           map[*git.Commit]string // the hash of each simulated commit
	// finishCommit writes the last commit's object and moves head to it. That takes
	// two runs of git, so it waits until something needs the commit.
	finishCommit func(context.Context) error

	// overlay holds the files that would differ from the real work tree by now; the zero Version for one that is gone.
	overlay    map[string]git.Version
	movedFiles bool             // git rm, mv or restore has changed the overlay
	written    map[string]write // by programs other than git
	seenWrites int              // how many of the line's writes are in written
	allAdded   bool             // nothing on disk is untracked

	unpredictable error // why commits can no longer be predicted
}

func newState(ctx context.Context, repo *git.Repo) (*state, error) {
	head, err := repo.Head(ctx)
	if err != nil {
		return nil, err
	}
	return &state{
		repo: repo, git: repo.Runner(), head: head, realHead: head, merging: repo.MergeHeads(),
		overlay: map[string]git.Version{}, written: map[string]write{}, made: map[*git.Commit]string{},
	}, nil
}

// run runs one step and records its outcome. It fails only if git does.
func (s *state) run(ctx context.Context, next step) (err error) {
	switch {
	case next.push: // it is judged by the commits that are known
		err = next.run(ctx, s)
	case s.unpredictable != nil:
		err = s.unpredictable
	default:
		if err = s.finish(ctx); err == nil {
			err = next.run(ctx, s)
		}
	}
	if next.outcome != nil {
		next.outcome.err = err
	}
	if isUnpredictable(err) {
		s.unpredictable = cmp.Or(s.unpredictable, err)
		return nil
	}
	return err
}

// finish calls finishCommit, if a commit waits for that.
func (s *state) finish(ctx context.Context) (err error) {
	if s.finishCommit != nil {
		if err = s.finishCommit(ctx); err == nil {
			s.finishCommit = nil
		}
	}
	return err
}

// useScratch moves git off the real index and objects. Every step that writes calls it first.
func (s *state) useScratch(ctx context.Context) (err error) {
	if s.scratch == nil {
		if s.scratch, err = s.repo.NewScratch(ctx); err == nil {
			s.git = s.scratch.Runner
		}
	}
	return err
}

// headIndex returns a git that works on a new index, which holds what HEAD holds.
func (s *state) headIndex(ctx context.Context) (runner git.Runner, err error) {
	if runner = s.scratch.EmptyIndex(); s.head != "" {
		_, err = runner.Run(ctx, "read-tree", s.head)
	}
	return runner, err
}

// attempt runs a command of the line. It reports false where git would refuse
// the user too, which leaves the index as the failed command left it.
func attempt(ctx context.Context, runner git.Runner, args ...string) (ok bool, err error) {
	_, err = runner.Run(ctx, args...)
	return err == nil, git.IgnoreRefusal(err)
}

// commitOf resolves a revision as it would stand at this point of the line.
func (s *state) commitOf(ctx context.Context, rev string) (string, error) {
	name := rev
	if at := strings.IndexAny(rev, "~^"); at >= 0 {
		name = rev[:at]
	}
	if name == "HEAD" || name == "@" {
		if rev == name || s.head == "" {
			return s.head, nil
		}
		rev = s.head + rev[len(name):]
	}
	return s.git.CommitOf(ctx, rev)
}

// untracked returns the files that would be untracked at this point of the line.
func (s *state) untracked(ctx context.Context, earlier shellEffects) (paths []string, err error) {
	if err := s.noteWrites(ctx, earlier); err != nil {
		return nil, err
	}
	if !s.allAdded {
		if paths, err = s.git.Untracked(ctx); err != nil {
			return nil, err
		}
	}
	var created []string
	for path, w := range s.written {
		if !w.remove && !w.possible && !files.Exists(filepath.Join(s.repo.Root, path)) && s.overlay[path] == (git.Version{}) {
			created = append(created, path)
		}
	}
	ignored, err := s.repo.Ignored(ctx, created)
	paths = slices.DeleteFunc(paths, func(path string) bool {
		_, overlaid := s.overlay[path]
		return overlaid
	})
	return lists.SortedSet(append(paths, slices.DeleteFunc(created, func(path string) bool { return ignored[path] })...)), err
}
