package git

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"planhooks/stdlib/anyof"
	"planhooks/stdlib/files"
)

// rehearsal plays a line's git commands on a copy of the index, with a scratch
// folder for new objects. HEAD and the work tree change only in its fields.
type rehearsal struct {
	repo    *Repo
	git     runner
	scratch string // made on first need
	indexes int

	head, realHead string
	headTree       string // known only if the rehearsal made head
	merging        []string
	made           map[*Commit]string // the hash of each commit that was rehearsed

	// pinned holds the files that would differ from the real work tree by now; the zero version for one that is gone.
	pinned     map[string]version
	rearranged bool // by git rm, mv or restore
	written    map[string]write
	seenWrites int
	allAdded   bool // nothing on disk is untracked

	lost     error // why commits can no longer be predicted
	lastStep bool  // nothing but pushes follow
}

// rehearse runs the steps, and then last if there is one.
func rehearse(ctx context.Context, repo *Repo, steps []step, last func(*rehearsal) error) error {
	head, err := repo.head(ctx)
	if err != nil {
		return err
	}
	r := &rehearsal{
		repo: repo, git: repo.git(), head: head, realHead: head, merging: repo.mergeHeads(),
		pinned: map[string]version{}, written: map[string]write{}, made: map[*Commit]string{},
	}
	defer func() { _ = os.RemoveAll(r.scratch) }()
	for i, s := range steps {
		r.lastStep = last == nil && !slices.ContainsFunc(steps[i+1:], func(s step) bool { return !s.push })
		// A push is judged by what is known. A refusal is about commits.
		err := r.lost
		if err == nil || s.push {
			err = s.run(ctx, r)
		}
		if s.action != nil {
			s.action.err = err
		}
		if isUnpredictable(err) {
			r.lost = cmp.Or(r.lost, err)
		} else if err != nil {
			return err
		}
	}
	if last != nil {
		return last(r)
	}
	return nil
}

// detach moves the rehearsal off the real index and objects. Every step that writes calls it first.
func (r *rehearsal) detach(ctx context.Context) error {
	if r.scratch != "" {
		return nil
	}
	stored, err := r.repo.settings(ctx)
	if err != nil {
		return err
	}
	if r.scratch, err = scratchDir(); err != nil {
		return err
	}
	index, objects := filepath.Join(r.scratch, "index"), filepath.Join(r.scratch, "objects")
	r.git = r.git.with("GIT_INDEX_FILE="+index, "GIT_OBJECT_DIRECTORY="+objects)
	// Scratch objects need be neither small nor durable.
	r.git.config = slices.Concat(r.git.config, stored.withoutHooks(), []string{"-c", "core.looseCompression=0", "-c", "core.fsync=none"})
	if r.repo.planned {
		return os.Mkdir(objects, 0o700)
	}
	return errors.Join(
		os.MkdirAll(filepath.Join(objects, "info"), 0o700),
		os.WriteFile(filepath.Join(objects, "info", "alternates"), []byte(filepath.Join(r.repo.CommonDir, "objects")+"\n"), 0o600),
		copyIndex(filepath.Join(r.repo.GitDir, "index"), index))
}

// copyIndex keeps the file's time, by which git knows whose cached times it cannot trust.
func copyIndex(from, to string) error {
	info, err := os.Stat(from)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	data, err := files.ReadRegular(from)
	if err != nil {
		return err
	}
	return errors.Join(os.WriteFile(to, data, 0o600), os.Chtimes(to, info.ModTime(), info.ModTime()))
}

// spareIndex returns a git that works on a new, empty index.
func (r *rehearsal) spareIndex() runner {
	r.indexes++
	return r.git.with("GIT_INDEX_FILE=" + filepath.Join(r.scratch, "index-"+strconv.Itoa(r.indexes)))
}

// headIndex returns a git that works on a new index, which holds what HEAD holds.
func (r *rehearsal) headIndex(ctx context.Context) (git runner, err error) {
	if git = r.spareIndex(); r.head != "" {
		_, err = git.run(ctx, "read-tree", r.head)
	}
	return git, err
}

// attempt runs a command of the line. It reports false where git would refuse
// the user too, which leaves the index as the failed command left it.
func attempt(ctx context.Context, git runner, args ...string) (ok bool, err error) {
	_, err = git.run(ctx, args...)
	return err == nil, unlessUsersFault(err)
}

func unlessUsersFault(err error) error {
	if exit, ok := errors.AsType[*exitError](err); ok && isUsersFault(exit) {
		return nil
	}
	return err
}

// isUsersFault tells a bad path from a rehearsal that broke, which must not pass for "nothing added".
func isUsersFault(exit *exitError) bool {
	return exit.status == 1 || exit.status == 129 || anyof.Part(exit.stderr,
		"pathspec", "Pathspec", "outside repository", "not removing", "would be replaced by",
		"does not have a commit checked out", "cannot be used together", "could not resolve", "Unable to mark",
	)
}

// commitOf resolves a revision as it would stand at this point of the line.
func (r *rehearsal) commitOf(ctx context.Context, rev string) (string, error) {
	name := rev
	if at := strings.IndexAny(rev, "~^"); at >= 0 {
		name = rev[:at]
	}
	if name == "HEAD" || name == "@" {
		if rev == name || r.head == "" {
			return r.head, nil
		}
		rev = r.head + rev[len(name):]
	}
	return commitOf(ctx, r.git.run, rev)
}

// untracked returns the files that would be untracked at this point of the line.
func (r *rehearsal) untracked(ctx context.Context, past past) (paths []string, err error) {
	if err := r.noteWrites(ctx, past); err != nil {
		return nil, err
	}
	if !r.allAdded {
		if paths, err = r.git.untracked(ctx); err != nil {
			return nil, err
		}
	}
	var created []string
	for path, w := range r.written {
		if !w.remove && !w.guessed && !exists(filepath.Join(r.repo.Root, path)) && r.pinned[path] == (version{}) {
			created = append(created, path)
		}
	}
	ignored, err := r.repo.Ignored(ctx, created)
	paths = slices.DeleteFunc(paths, func(path string) bool {
		_, pinned := r.pinned[path]
		return pinned
	})
	return sortedSet(append(paths, slices.DeleteFunc(created, func(path string) bool { return ignored[path] })...)), err
}
