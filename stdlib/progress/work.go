package progress

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"
	"strings"

	"planhooks/stdlib/checks"
	"planhooks/stdlib/files"
	"planhooks/stdlib/internal/filekind"
	"planhooks/stdlib/plan"
	"planhooks/stdlib/spec"
)

// Work is one or more plans beside what has happened.
type Work struct {
	Plans []*plan.Plan // a session plan comes first

	tracker *Tracker
	finder  *spec.Finder
	ran     *[]Check
}

// SessionPlan tells of a plan from plan mode.
type SessionPlan struct {
	*plan.Plan
	Text     string
	File     string // where the host keeps a copy; "" if it does not say
	Start    string // the commit on which the work began; "" if it is not known
	Finished bool
}

// SessionPlan is nil if all the plans are files.
func (w *Work) SessionPlan() *SessionPlan {
	if w.Plans[0].Format != plan.PlanMode {
		return nil
	}
	s := w.tracker.session()
	return &SessionPlan{w.Plans[0], s.text(), s.Plan.File, s.Plan.Since.Head, s.Plan.Finished}
}

// Title is the first plan's, or else its path.
func (w *Work) Title() string { return cmp.Or(w.Plans[0].Title, w.Plans[0].Path, "Untitled plan") }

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
	return unique(append(commands, w.tracker.Checks...))
}

// Checks lists the latest run of each check, newest first.
func (w *Work) Checks(ctx context.Context) ([]Check, error) {
	if w.ran == nil {
		ran, err := w.tracker.ranChecks(ctx, w.AllCommands())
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
	return sortedSet(append(paths, t.writtenSince(since)...)), err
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
	return unique(planned)
}

// Untouched lists those of them that have not changed since the work began.
func (w *Work) Untouched(ctx context.Context) ([]string, error) {
	touched, err := w.touched(ctx)
	return plan.Untouched(w.Planned(), touched), err
}

// Mentioned lists the source files that the tasks of plan files speak of, without declaring them.
func (w *Work) Mentioned() (paths []string) {
	for _, task := range w.Tasks() {
		if !task.DeclaresFiles && task.Plan.Path != "" {
			paths = append(paths, task.Files...)
		}
	}
	return slices.DeleteFunc(unique(paths), func(name string) bool { return !filekind.IsSource(name) })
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

// Outside is Strays while the plans still bound the work, which a session plan does only until the person's next prompt.
func (w *Work) Outside(paths []string) (outside, maybe []string) {
	if w.Plans[0].Format == plan.PlanMode && w.tracker.session().Plan.Prompted {
		return w.strays(w.Plans[1:], paths)
	}
	return w.Strays(paths)
}

// Strays gives the paths that no plan covers: those outside the files that the plans
// declare, and those that may be outside, since a plan's prose does not seem to speak of them.
func (w *Work) Strays(paths []string) (outside, maybe []string) { return w.strays(w.Plans, paths) }

func (w *Work) strays(plans []*plan.Plan, paths []string) (outside, maybe []string) {
	if len(plans) == 0 {
		return nil, nil
	}
	for _, name := range paths {
		switch w.finder.Fit(plans, name) {
		case plan.Outside:
			outside = append(outside, name)
		case plan.MaybeOutside:
			maybe = append(maybe, name)
		}
	}
	return outside, maybe
}

// State is how far a task has come.
type State string

// The states.
const (
	Open     State = "open"
	Unknown  State = "unknown"
	Ticked   State = "ticked"
	Verified State = "verified" // ticked, and a check has passed on the code as it now is: its own, if it has any
)

// Task is a task with the plan that it is in.
type Task struct {
	plan.Task
	Plan *plan.Plan
}

// Tasks lists those of all the plans.
func (w *Work) Tasks() (tasks []Task) {
	for _, p := range w.Plans {
		for _, task := range p.Tasks {
			tasks = append(tasks, Task{task, p})
		}
	}
	return tasks
}

// Next gives the first task of a plan file that is not done, or nil. The steps of a session plan are never ticked.
func (w *Work) Next() *Task {
	for _, p := range w.Plans {
		if task := p.NextOpen(); task != nil && p.Format != plan.PlanMode {
			return &Task{*task, p}
		}
	}
	return nil
}

// JustTicked lists the tasks that the call at hand has ticked.
func (w *Work) JustTicked() []Task { return w.withTicks(w.tracker.justTicked) }

// TickedInTurn lists the tasks that the session has ticked in this turn.
func (w *Work) TickedInTurn(ctx context.Context) []Task {
	var ticks []tick
	for _, p := range w.Plans {
		ticks = append(ticks, w.tracker.ticksInTurn(ctx, w.finder.FS, p)...)
	}
	return w.withTicks(ticks)
}

func (w *Work) withTicks(ticks []tick) []Task {
	isTicked := map[tick]bool{}
	for _, tick := range ticks {
		isTicked[tick] = true
	}
	return slices.DeleteFunc(w.Tasks(), func(task Task) bool { return !task.Done || len(ticks) == 0 || !isTicked[tickOf(task.Plan, task.Task)] })
}

// StateOf asks git only about a task that is ticked.
func (w *Work) StateOf(ctx context.Context, task Task) (State, error) {
	if task.Unknown {
		return Unknown, nil
	} else if !task.Done {
		return Open, nil
	}
	if len(task.Checks) > 0 {
		if due, err := w.ChecksDue(ctx, task); err != nil || len(due) > 0 {
			return Ticked, err
		}
		return Verified, nil
	}
	// Any check will do, unless one has failed after it.
	ran, err := w.Checks(ctx)
	latest := slices.IndexFunc(ran, func(check Check) bool { return check.Result != checks.NotKnown })
	if latest >= 0 && ran[latest].Result == checks.Passed && len(ran[latest].Outdated) == 0 {
		return Verified, nil
	}
	return Ticked, err
}

// ChecksDue lists a task's own checks that have not passed on the code as it now is.
func (w *Work) ChecksDue(ctx context.Context, task Task) ([]string, error) {
	if len(task.Checks) == 0 {
		return nil, nil
	}
	ran, err := w.Checks(ctx)
	return slices.DeleteFunc(slices.Clone(task.Checks), func(command string) bool { return hasPassed(command, ran) }), err
}

// UntouchedOf lists the paths of a task that show no change: not in this session, not uncommitted, and not on this branch.
func (w *Work) UntouchedOf(ctx context.Context, task Task) ([]string, error) {
	left := task.Files
	for _, changes := range []func(context.Context) ([]string, error){w.touched, w.Uncommitted, w.branchChanges} {
		if len(left) == 0 {
			break
		}
		paths, err := changes(ctx)
		if err != nil {
			return nil, err
		}
		left = plan.Untouched(left, paths)
	}
	return left, nil
}

func (w *Work) branchChanges(ctx context.Context) ([]string, error) {
	if w.tracker.Git == nil {
		return nil, nil
	}
	return w.tracker.Git.BranchChanges(ctx)
}

func unique(list []string) []string {
	seen := map[string]bool{}
	return slices.DeleteFunc(list, func(item string) bool {
		repeated := seen[item]
		seen[item] = true
		return repeated
	})
}
