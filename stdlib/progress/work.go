package progress

import (
	"context"
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"planhooks/stdlib/files"
	"planhooks/stdlib/internal/filekind"
	"planhooks/stdlib/internal/pathlist"
	"planhooks/stdlib/lists"
	"planhooks/stdlib/plan"
	"planhooks/stdlib/spec"
)

// Work is one or more plans beside what has happened.
type Work struct {
	Plans []*plan.Plan // a session plan comes first

	tracker *Tracker
	finder  *spec.Finder
	ran     *[]Check
	changes []pathlist.Index // those that UntouchedOf has needed so far
}

// SessionPlan tells of a plan from plan mode.
type SessionPlan struct {
	*plan.Plan
	Text     string
	File     string // where the host keeps a copy; "" if it does not say
	Named    bool   // it is not from plan mode, but the text of File
	Start    string // the commit on which the work began; "" if it is not known
	Finished bool
}

// SessionPlan is nil if all the plans are files.
func (w *Work) SessionPlan() *SessionPlan {
	if w.Plans[0].Format != plan.PlanMode {
		return nil
	}
	s := w.tracker.session()
	return &SessionPlan{w.Plans[0], s.text(), s.Plan.File, s.Plan.Named, s.Plan.Since.Head, s.Plan.Finished}
}

// Title is the first plan's name.
func (w *Work) Title() string { return w.Plans[0].Name() }

// Paths lists the plan files.
func (w *Work) Paths() (paths []string) {
	for _, p := range w.Plans {
		if p.Path != "" {
			paths = append(paths, p.Path)
		}
	}
	return paths
}

// Start gives the commit on which the session began this work, or "".
func (w *Work) Start() string { return w.since().Head }

// since is when the work began. A plan file's may have begun before the session named it or ticked a task.
func (w *Work) since() mark {
	if s := w.tracker.session(); w.Plans[0].Format == plan.PlanMode {
		return s.Plan.Since
	}
	return w.tracker.session().Began
}

// Commands lists the commands that check the plans as a whole, and then the manifest's.
func (w *Work) Commands() (commands []string) {
	for _, p := range w.Plans {
		commands = append(commands, p.Checks...)
	}
	return lists.Unique(append(commands, w.tracker.Checks...))
}

// Checks lists the latest run of each check, newest first.
func (w *Work) Checks(ctx context.Context) ([]Check, error) {
	if w.ran == nil {
		named := w.AllCommands()
		for _, p := range w.Plans {
			named = append(named, p.Scripts()...)
		}
		ran, err := w.tracker.ranChecks(ctx, named)
		if err != nil {
			return nil, err
		}
		w.ran = &ran
	}
	return *w.ran, nil
}

// RanChecks is Work.Checks where there is no plan.
func (t *Tracker) RanChecks(ctx context.Context) ([]Check, error) { return t.ranChecks(ctx, t.Checks) }

// Changed lists the files that the session has changed since the work began.
func (w *Work) Changed(ctx context.Context) ([]string, error) {
	return w.tracker.changedSince(ctx, w.since())
}

// ChangedInTurn lists those of them that it has changed in this turn.
func (w *Work) ChangedInTurn(ctx context.Context) ([]string, error) {
	start := w.tracker.session().Turn
	if since := w.since(); since.At > start.At {
		start = since
	}
	return w.tracker.changedSince(ctx, start)
}

// Uncommitted lists the files that differ from HEAD, whoever changed them.
func (w *Work) Uncommitted(ctx context.Context) ([]string, error) { return w.tracker.uncommitted(ctx) }

// Unchecked lists the session's changes to code on which no check has run, also an edit that it
// took back after one. A tick in this turn vouches for uncommitted work from before the session too.
func (w *Work) Unchecked(ctx context.Context) ([]string, error) {
	own, err := w.Changed(ctx)
	if err == nil && len(w.TickedInTurn(ctx)) > 0 {
		var uncommitted []string
		uncommitted, err = w.Uncommitted(ctx)
		own = append(own, uncommitted...)
	}
	ran, checksErr := w.Checks(ctx)
	if own, err = lists.SortedSet(own), errors.Join(err, checksErr); len(ran) == 0 {
		return own, err
	}
	return slices.DeleteFunc(slices.Clone(ran[0].Outdated), func(name string) bool {
		_, isOwn := slices.BinarySearch(own, name)
		return !isOwn && !w.tracker.hasWritten(name, w.since().At)
	}), err
}

// Code gives those of the paths whose change calls for a check.
func (w *Work) Code(paths []string) []string {
	return slices.DeleteFunc(slices.Clone(paths), func(name string) bool { return !w.tracker.IsCode(name) })
}

// touched is Changed, with the files that were written but that git does not show, and the listed ones that anyone has changed.
func (w *Work) touched(ctx context.Context) ([]string, error) {
	t, since := w.tracker, w.since().At
	paths, err := w.Changed(ctx)
	for _, change := range w.Plans[0].Changes {
		if at, err := files.ChangeTime(filepath.Join(t.Root, change.Path)); err == nil && at.UnixNano() > since && !strings.HasSuffix(change.Path, "/") {
			paths = append(paths, change.Path)
		}
	}
	return lists.SortedSet(append(paths, t.writtenSince(since)...)), err
}

// Planned lists the files that the plans list to change. A path that a plan file merely mentions is none, since most are there to be read.
func (w *Work) Planned() (planned []string) {
	for _, p := range w.Plans {
		planned = append(planned, slices.DeleteFunc(p.Due(), w.isElsewhere)...)
		for _, task := range p.Tasks {
			if task.DeclaresFiles {
				planned = append(planned, task.Files...)
			}
		}
	}
	return lists.Unique(planned)
}

// Untouched lists those of them that have not changed since the work began.
func (w *Work) Untouched(ctx context.Context) ([]string, error) {
	touched, err := w.touched(ctx)
	return plan.Untouched(w.Planned(), touched), err
}

// Due lists the untouched files that should have changed by now: those
// of a session plan that stands alone, and those that a task ticked in this turn declares.
func (w *Work) Due(ctx context.Context) (due []string, err error) {
	if len(w.Paths()) == 0 {
		return w.Untouched(ctx)
	}
	for _, task := range w.TickedInTurn(ctx) {
		if task.DeclaresFiles && err == nil {
			var untouched []string
			untouched, err = w.UntouchedOf(ctx, task)
			due = append(due, untouched...)
		}
	}
	return lists.Unique(due), err
}

// Mentioned lists the source files that the tasks of plan files speak of, without declaring them.
func (w *Work) Mentioned() (paths []string) {
	for _, task := range w.Tasks() {
		if !task.DeclaresFiles && task.Plan.Path != "" {
			paths = append(paths, task.Files...)
		}
	}
	return slices.DeleteFunc(lists.Unique(paths), func(name string) bool { return !filekind.IsSource(name) })
}

// SinceStart tells what has become of a plan file's tasks since a commit. If
// that does not have the plan, it goes by the first commit up to to that does.
func (w *Work) SinceStart(ctx context.Context, p *plan.Plan, from, to string) plan.Difference {
	t := w.tracker
	if p.Path == "" {
		return plan.Difference{}
	}
	before := t.planAt(ctx, w.finder.FS, p.Path, from)
	if before == nil {
		first, _ := t.Git.FirstWith(ctx, from, to, p.Path) // without one, the plan is new
		before = t.planAt(ctx, w.finder.FS, p.Path, first)
	}
	return plan.Compare(before, p)
}

func (w *Work) isElsewhere(name string) bool {
	return strings.HasPrefix(name, "~") || filepath.IsAbs(name) && !files.Contains(w.tracker.Root, files.Resolve(name))
}
