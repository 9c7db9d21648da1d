package progress

import (
	"context"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"time"

	"planhooks/stdlib/agents"
	"planhooks/stdlib/anyof"
	"planhooks/stdlib/files"
	"planhooks/stdlib/git"
	"planhooks/stdlib/internal/filekind"
	"planhooks/stdlib/lists"
	"planhooks/stdlib/plan"
)

// A fileState is what the disk says of a file.
type fileState struct {
	changedAt int64
	content   *string // read when it is needed
}

func (t *Tracker) changeTime(name string) int64 {
	if seen, ok := t.onDisk[name]; ok {
		return seen.changedAt
	} else if t.onDisk == nil {
		t.onDisk = map[string]fileState{}
	}
	at, err := files.ChangeTime(filepath.Join(t.Root, name))
	seen := fileState{changedAt: at.UnixNano()}
	if err != nil {
		seen.changedAt = t.removalTime(name)
	}
	t.onDisk[name] = seen
	return seen.changedAt
}

// removalTime goes by the log, or else by the last change to the nearest folder that
// is left. It is 0 if an edit in that folder accounts for that change, and so hides the time.
func (t *Tracker) removalTime(name string) int64 {
	past := t.history()
	for ; name != "."; name = path.Dir(name) {
		if versions := past.versions[name]; len(versions) > 0 && versions[len(versions)-1].Content == "" {
			return versions[len(versions)-1].at
		}
		if at, err := files.ChangeTime(filepath.Join(t.Root, path.Dir(name))); err == nil && past.lastEditIn[path.Dir(name)] < at.UnixNano() {
			return at.UnixNano()
		} else if err == nil {
			break
		}
	}
	return 0
}

func (t *Tracker) content(name string) string {
	if t.changeTime(name); t.onDisk[name].content == nil {
		t.onDisk[name] = fileState{t.onDisk[name].changedAt, new(t.contentOf(name))}
	}
	return *t.onDisk[name].content
}

// differs reports whether a file is not as it was at a time. Where the log has
// its content of then, a write that changed nothing, or that was undone, does not count.
func (t *Tracker) differs(name string, at int64) bool {
	versions := t.history().versions[name]
	later := slices.IndexFunc(versions, func(v version) bool { return v.at > at })
	if later < 0 && t.changeTime(name) <= at {
		return false
	} else if later >= 0 {
		versions = versions[:later]
	}
	return len(versions) == 0 || versions[len(versions)-1].Content != t.content(name)
}

// uncommitted lists the files that differ from HEAD. Those that git cannot
// tell of, outside a repo or in a submodule, count if the log has them.
func (t *Tracker) uncommitted(ctx context.Context) (paths []string, err error) {
	if t.Git != nil {
		paths, err = t.Git.Modified(ctx)
	}
	unseen := map[string]bool{} // by folder
	for name := range t.history().versions {
		dir := path.Dir(name)
		if _, known := unseen[dir]; !known {
			unseen[dir] = t.Git == nil || t.isInOtherRepo(dir)
		}
		if unseen[dir] {
			paths = append(paths, name)
		}
	}
	return lists.SortedSet(paths), err
}

func (t *Tracker) isInOtherRepo(dir string) bool {
	holder := git.Find(filepath.Join(t.Root, dir))
	return holder != nil && holder.GitDir != t.Git.GitDir
}

// changedSince lists the files that the session has changed since a mark, by any means and committed or not.
func (t *Tracker) changedSince(ctx context.Context, since mark) ([]string, error) {
	if !t.actedSince(since.At) {
		return nil, nil
	}
	paths, err := t.uncommitted(ctx)
	if t.Git != nil && err == nil {
		var committed []string
		committed, err = t.committedSince(ctx, since)
		paths = lists.SortedSet(append(paths, committed...))
	}
	return slices.DeleteFunc(paths, func(name string) bool { return !t.differs(name, since.At) || t.isOtherSessionsWork(name, since.At) }), err
}

// committedSince leaves out what a pull has brought of a teammate's new commits.
func (t *Tracker) committedSince(ctx context.Context, since mark) ([]string, error) {
	paths, err := t.Git.CommittedSince(ctx, since.Head, time.Unix(0, since.At))
	isUnseen := func(name string) bool { return !t.hasWritten(name, since.At) }
	if err != nil || !slices.ContainsFunc(paths, isUnseen) {
		return paths, err
	}
	own, err := t.Git.CommittedHereSince(ctx, since.Head, time.Unix(0, since.At))
	return slices.DeleteFunc(paths, func(name string) bool {
		_, isOwn := slices.BinarySearch(own, name)
		return !isOwn && isUnseen(name)
	}), err
}

// actedSince reports whether the session has made a call that may change files since a time.
// If it has not, any change since then is the person's.
func (t *Tracker) actedSince(at int64) bool {
	return slices.ContainsFunc(t.history().entries, func(e entry) bool { return e.Acts && e.At >= at && t.isOwn(e.Session, e.At) })
}

// isOtherSessionsWork reports whether a file is as another session left it, and this one has not written it.
func (t *Tracker) isOtherSessionsWork(name string, since int64) bool {
	versions := t.history().versions[name]
	if len(versions) == 0 || t.hasWritten(name, since) {
		return false
	}
	last := versions[len(versions)-1]
	return !t.isOwn(last.session, last.at) && last.Content == t.content(name)
}

// hasWritten reports whether a call of the session is seen to have written a file since a time.
func (t *Tracker) hasWritten(name string, since int64) bool {
	return slices.ContainsFunc(t.history().versions[name], func(v version) bool { return v.at >= since && t.isOwn(v.session, v.at) })
}

// writtenSince lists the files that any call is seen to have written since a time, also those that git ignores.
func (t *Tracker) writtenSince(at int64) (paths []string) {
	for name, versions := range t.history().versions {
		if versions[len(versions)-1].at >= at {
			paths = append(paths, name)
		}
	}
	return paths
}

// codeChangedAfter lists the code that is not as a command found it, whoever changed it.
func (t *Tracker) codeChangedAfter(ctx context.Context, run mark) ([]string, error) {
	if paths, known := t.changedAfter[run]; known {
		return paths, nil
	} else if t.changedAfter == nil {
		t.changedAfter = map[mark][]string{}
	}
	paths, err := t.uncommitted(ctx)
	if err != nil {
		return nil, err
	}
	if t.Git != nil {
		committed, err := t.committedAfter(ctx, run)
		if err != nil {
			return nil, err
		}
		paths = append(paths, committed...)
	}
	paths = lists.SortedSet(append(paths, t.takenBack(ctx, run.At, paths)...))
	t.changedAfter[run] = slices.DeleteFunc(paths, func(name string) bool { return !t.differs(name, run.At) || !t.IsCode(name) })
	return t.changedAfter[run], nil
}

// committedAfter goes by the time where the run's commit is not known, or is gone.
func (t *Tracker) committedAfter(ctx context.Context, run mark) ([]string, error) {
	if run.Head != "" {
		if paths, err := t.Git.ChangedFrom(ctx, run.Head); err == nil {
			return paths, nil
		}
	}
	return t.Git.CommittedSince(ctx, "", time.Unix(0, run.At))
}

// takenBack lists the files with an edit from before a time that git no longer shows, as after git restore or git stash.
func (t *Tracker) takenBack(ctx context.Context, at int64, shown []string) []string {
	isShown := map[string]bool{}
	for _, name := range shown {
		isShown[name] = true
	}
	versions := t.history().versions
	paths := slices.DeleteFunc(slices.Collect(maps.Keys(versions)), func(name string) bool {
		return isShown[name] || versions[name][0].at > at || !t.differs(name, at) || !t.IsCode(name)
	})
	if len(paths) == 0 || t.Git == nil {
		return paths
	}
	ignored, _ := t.Git.Ignored(ctx, paths) // without an answer, they count
	return slices.DeleteFunc(paths, func(name string) bool { return ignored[name] })
}

// IsCode reports whether a change to a file calls for a check. Of what no file tool wrote, only
// source and settings do, since checks and apps leave logs, caches and databases behind.
func (t *Tracker) IsCode(name string) bool {
	if !t.Code.Match(name) || filekind.IsGenerated(name) || plan.IsToolState(name) || isSetup(name) {
		return false
	}
	return filekind.HasKnownName(name) || slices.ContainsFunc(t.history().versions[name], func(v version) bool { return v.ByTool })
}

// isSetup is for the files of planhooks and of the agents, which init leaves uncommitted and hosts write by themselves.
func isSetup(name string) bool {
	return anyof.Word(path.Base(name), "planhooks.toml planhooks.local.toml") || name[0] == '.' && files.Globs(agents.InProject("")).Match(name)
}
