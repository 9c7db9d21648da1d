// Package verify runs the commands that check a plan, for the command of that name. A hook never does.
package verify

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"strings"
	"time"

	"planhooks/runtime/workspace"
	"planhooks/stdlib/checks"
	"planhooks/stdlib/proc"
	"planhooks/stdlib/progress"
	"planhooks/stdlib/secret"
)

// shownLines is how much of the end of a check's output is kept.
const shownLines = 20

// Verification is the checks to run, with the results of those that have run.
type Verification struct {
	Title    string
	Commands []string

	root    string
	tracker *progress.Tracker
	runs    []progress.Run
}

// Outcome is how a check ended.
type Outcome struct {
	Result checks.Result
	Detail string // such as "status 1"
	Output string // its last lines
}

// Prepare finds the checks of the tasks with these ids; without any, those of the ticked tasks and of the whole plan.
func Prepare(ctx context.Context, w *workspace.Workspace, ids []string) (*Verification, error) {
	v := &Verification{root: w.Root, tracker: w.NewTracker("", false)}
	work := v.tracker.Latest(w.Plans(ctx, w.Branch()))
	if v.tracker.Fault != nil && work == nil {
		return nil, v.tracker.Fault
	} else if work == nil {
		return nil, errors.New("there is no current plan, so nothing was checked; `planhooks status --all` lists the plans")
	}
	var err error
	if v.Commands, err = work.CommandsFor(ids); err != nil {
		return nil, err
	}
	switch v.Title = work.Title(); {
	case len(v.Commands) > 0:
		return v, nil
	case len(ids) == 0 && len(work.AllCommands()) > 0:
		return nil, fmt.Errorf("no ticked task of %q has a check; name a task, as in `planhooks verify %s`", v.Title, firstWithCheck(work))
	}
	return nil, fmt.Errorf("%q names no check for that; add one to the plan, or to `checks` under [plans] in the manifest", v.Title)
}

func firstWithCheck(work *progress.Work) string {
	for _, task := range work.Tasks() {
		if len(task.Checks) > 0 {
			return task.ID
		}
	}
	return "TASK"
}

// Run runs a command in the workspace's root. It fails only if that cannot be tried, or the person interrupts it.
func (v *Verification) Run(ctx context.Context, command string, limit time.Duration) (Outcome, error) {
	if strings.Contains(command, "[secret]") {
		return Outcome{}, errors.New("that command held a secret, which planhooks has not kept; run it yourself")
	}
	program := "bash"
	if _, err := exec.LookPath(program); err != nil {
		program = "sh"
	}
	errLate := fmt.Errorf("stopped after %v; --timeout gives it longer", limit)
	ctx, cancel := context.WithTimeoutCause(ctx, limit, errLate)
	defer cancel()
	result, err := proc.Run(ctx, proc.Command{Argv: []string{program, "-c", "exec 2>&1\n" + checks.WithStatus(command)}, Dir: v.root})
	output := string(result.Stdout)
	outcome := Outcome{progress.ResultOf(command, result.Status, output), fmt.Sprintf("status %d", result.Status), lastLines(output)}
	switch {
	case errors.Is(err, errLate):
		outcome.Result, outcome.Detail = checks.Failed, errLate.Error()
	case err != nil:
		return outcome, err
	case outcome.Result != checks.Passed && result.Status == 0:
		outcome.Detail = "the command hides the check's status"
	}
	v.runs = append(v.runs, progress.Run{Command: command, Result: outcome.Result})
	return outcome, nil
}

// lastLines masks first, since a private key that is cut short would no longer be known for one.
func lastLines(output string) string {
	const most = 64 << 10
	lines := strings.Split(strings.TrimRight(secret.Mask(output[max(0, len(output)-most):]), "\r\n"), "\n")
	return strings.Join(lines[max(0, len(lines)-shownLines):], "\n")
}

// Record saves the results. If it cannot, as in an agent's sandbox, it gives lines to print, from which the hook takes them.
func (v *Verification) Record() (unrecorded []string, err error) {
	if len(v.runs) == 0 {
		return nil, nil
	}
	if err = v.tracker.RecordRuns(v.runs); err != nil {
		for _, run := range v.runs {
			unrecorded = append(unrecorded, progress.Unrecorded(run))
		}
	}
	return unrecorded, err
}
