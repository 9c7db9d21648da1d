package progress

import (
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"planhooks/stdlib/checks"
	"planhooks/stdlib/lists"
	"planhooks/stdlib/spelling"
)

// AllCommands lists every check that the plans name, for the whole or for a task.
func (w *Work) AllCommands() []string {
	commands := w.Commands()
	for _, task := range w.Tasks() {
		commands = append(commands, task.Checks...)
	}
	return lists.Unique(commands)
}

// CommandsFor lists the checks of the tasks with these ids; for one without any, those of the whole plan.
// Without ids it lists those of the ticked tasks and of the whole plan.
func (w *Work) CommandsFor(ids []string) (commands []string, err error) {
	tasks := w.Tasks()
	var known []string
	for _, task := range tasks {
		if known = append(known, task.ID); task.Done && len(ids) == 0 {
			commands = append(commands, task.Checks...)
		}
	}
	needsWhole := len(ids) == 0
	for _, id := range ids {
		meant := slices.DeleteFunc(slices.Clone(tasks), func(task Task) bool { return !strings.EqualFold(task.ID, id) })
		if len(meant) == 0 {
			return nil, spelling.Unknown("task", id, lists.Unique(known))
		}
		for _, task := range meant {
			commands, needsWhole = append(commands, task.Checks...), needsWhole || len(task.Checks) == 0
		}
	}
	if needsWhole {
		commands = append(commands, w.Commands()...)
	}
	return lists.Unique(commands), nil
}

// A Run is one of a plan's commands that verify has run.
type Run struct {
	Command string
	Result  checks.Result
}

// ResultOf judges a command that verify has run, as the agent's own are judged.
func ResultOf(command string, status int, output string) checks.Result {
	steps := checks.Required(command)
	checks.Judge(steps, &status, output)
	has := func(result checks.Result) bool {
		return slices.ContainsFunc(steps, func(s checks.Step) bool { return s.Result == result })
	}
	switch {
	case status != 0 || has(checks.Failed):
		return checks.Failed
	case has(checks.NotKnown):
		return checks.NotKnown
	}
	return checks.Passed
}

// RecordRuns records them as one, so that a failure is not hidden by a pass after it.
func (t *Tracker) RecordRuns(runs []Run) error { return t.Record(Call{Steps: stepsOf(runs, ".")}) }

func stepsOf(runs []Run, root string) (steps []checks.Step) {
	for _, run := range runs {
		for _, step := range checks.Required(run.Command) {
			step.Dir, step.Result = filepath.Join(root, step.Dir), run.Result
			steps = append(steps, step)
		}
	}
	return steps
}

const unrecordedLead = "not recorded: "

// Unrecorded words a run that could not be recorded, for the person and for ReadUnrecorded.
func Unrecorded(run Run) string {
	return fmt.Sprintf("%s%s %q", unrecordedLead, run.Result, run.Command)
}

// ReadUnrecorded finds such runs in the output of verify, which has run in root.
func ReadUnrecorded(output, root string) []checks.Step {
	var runs []Run
	for line := range strings.Lines(output) {
		if rest, ok := strings.CutPrefix(strings.TrimSpace(line), unrecordedLead); ok {
			result, quoted, _ := strings.Cut(rest, " ")
			if command, err := strconv.Unquote(quoted); err == nil {
				runs = append(runs, Run{command, checks.Result(result)})
			}
		}
	}
	return stepsOf(runs, root)
}
