package progress

import (
	"cmp"
	"context"
	"encoding/json"
	"io/fs"
	"slices"

	"planhooks/stdlib/internal/fsread"
	"planhooks/stdlib/lists"
	"planhooks/stdlib/plan"
	"planhooks/stdlib/secret"
	"planhooks/stdlib/spec"
)

// A tick is a task that the session has marked as done.
type tick struct {
	Path string `json:"path"`
	Task string `json:"task"` // a digest of its id and title
}

func tickOf(p *plan.Plan, task plan.Task) tick {
	return tick{p.Path, digest([]byte(task.ID + " " + task.Title))}
}

// storedTask is as much of a task as it takes to know it again.
type storedTask struct {
	ID    string `json:"id"`
	Title string `json:"title"`
	Done  bool   `json:"done,omitempty"`
}

func tasksKey(path string) string { return "tasks " + path }

// NoteTasks remembers the tasks of the plans that a call is about to write, or to report on.
func (t *Tracker) NoteTasks(finder *spec.Finder, written []string) {
	for _, path := range t.plansOf(finder, written) {
		t.noteTasks(path, t.readPlan(finder.FS, path))
	}
}

// NoteTicks finds the tasks that a call has just ticked by writing these files.
func (t *Tracker) NoteTicks(ctx context.Context, finder *spec.Finder, written []string) {
	for _, path := range t.plansOf(finder, written) {
		t.noteTicks(ctx, finder.FS, path)
	}
}

// plansOf lists the plan files whose tasks a write to these files may tick.
func (t *Tracker) plansOf(finder *spec.Finder, written []string) (paths []string) {
	for _, name := range written {
		switch {
		case !MayBePlan(name):
		case plan.IsProgressFile(name):
			paths = append(paths, t.claimProgress(finder, name)...)
		case plan.PathFromSummary(name) != "":
			paths = append(paths, plan.PathFromSummary(name))
		case finder.IsPlanFile(name) || slices.Contains(t.session().Paths, name):
			paths = append(paths, name)
		}
	}
	return lists.Unique(paths)
}

// claimProgress finds the plans that a progress file may be about. Many do not say, and are then about the one that their writer works on.
func (t *Tracker) claimProgress(finder *spec.Finder, file string) (paths []string) {
	current := finder.Given("", t.session().Paths)
	if current == nil {
		current, _ = finder.Current() // a rule that needs the plan names its fault
	}
	plans, _ := current.Plans()
	for _, p := range plans {
		if p.Format.UsesProgressFile() {
			paths = append(paths, p.Path)
		}
	}
	if len(paths) == 1 && t.session().Progress[paths[0]] != file {
		t.change(func(s *session) { s.Progress = map[string]string{paths[0]: file} })
	}
	return append(paths, finder.NamedByProgress(file)...)
}

func (t *Tracker) readPlan(repo fs.FS, path string) *plan.Plan {
	p, _ := plan.Read(repo, path) // a rule that needs the plan names its fault
	return t.withProgress(repo, p)
}

func (t *Tracker) withProgress(repo fs.FS, p *plan.Plan) *plan.Plan {
	if p != nil && t.session().Progress[p.Path] != "" {
		p.AddProgress(repo, t.session().Progress[p.Path])
	}
	return p
}

func (t *Tracker) noteTasks(path string, p *plan.Plan) {
	tasks := []storedTask{}
	if p != nil {
		for _, task := range p.Tasks {
			tasks = append(tasks, storedTask{task.ID, secret.Mask(task.Title), task.Done})
		}
	}
	_ = t.session().values.Update(tasksKey(path), func(string) string { return encode(tasks) })
}

// noteTicks gives the session a plan in which it has ticked a task.
func (t *Tracker) noteTicks(ctx context.Context, repo fs.FS, path string) {
	p := t.readPlan(repo, path)
	if p == nil {
		return
	}
	ticks := t.newTicks(ctx, repo, p)
	if t.noteTasks(path, p); len(ticks) == 0 {
		return
	}
	t.justTicked = append(t.justTicked, ticks...)
	t.change(func(s *session) {
		if s.Ticked, s.Branch = append(s.Ticked, ticks...), t.branch(); !slices.Contains(s.Paths, path) {
			s.Paths = append(s.Paths, path)
		}
	})
}

// newTicks compares a plan with its tasks as they were last noted, or else as they were committed when the turn began.
func (t *Tracker) newTicks(ctx context.Context, repo fs.FS, p *plan.Plan) (ticks []tick) {
	if p.DoneCount() == 0 {
		return nil
	}
	before := &plan.Plan{}
	if noted := t.session().values.Get(tasksKey(p.Path)); noted != "" {
		var tasks []storedTask
		_ = json.Unmarshal([]byte(noted), &tasks) // if it is damaged, the plan is new
		for _, task := range tasks {
			before.Tasks = append(before.Tasks, plan.Task{ID: task.ID, Title: task.Title, Done: task.Done})
		}
	} else if t.Git != nil {
		before = t.planAt(ctx, repo, p.Path, cmp.Or(t.session().Turn.Head, "HEAD"))
	}
	for _, task := range plan.Compare(before, p).Ticked {
		ticks = append(ticks, tickOf(p, task))
	}
	return ticks
}

// seenTicks lists those that the calls of this turn were seen to make in a plan.
func (t *Tracker) seenTicks(p *plan.Plan) []tick {
	return slices.DeleteFunc(slices.Clone(t.session().Ticked), func(tick tick) bool { return tick.Path != p.Path })
}

// ticksInTurn includes those that a script has made.
func (t *Tracker) ticksInTurn(ctx context.Context, repo fs.FS, p *plan.Plan) []tick {
	ticks, turn := t.seenTicks(p), t.session().Turn
	if p.Path != "" && t.Session != "" && t.changeTime(p.Path) > turn.At {
		if changed, _ := t.changedSince(ctx, turn); slices.Contains(changed, p.Path) {
			ticks = append(ticks, t.newTicks(ctx, repo, p)...)
		}
	}
	return ticks
}

// planAt reads a plan as a commit has it. It is nil if the commit has none.
func (t *Tracker) planAt(ctx context.Context, repo fs.FS, path, commit string) *plan.Plan {
	if commit == "" {
		return nil
	}
	texts, err := t.Git.FileAt(ctx, path, commit)
	if err != nil || texts[0] == "" {
		return nil
	}
	p, _ := plan.ReadWithText(repo, path, []byte(texts[0])) // what could be read is compared
	return p
}

// MayBePlan tells from its name whether a file could hold tasks.
func MayBePlan(path string) bool { return fsread.IsMarkdown(path) }
