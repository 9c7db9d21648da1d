package engine

import (
	"context"
	"os"
	"slices"
	"strings"

	"planhooks/runtime/event"
	"planhooks/stdlib/checks"
	"planhooks/stdlib/files"
	"planhooks/stdlib/git"
	"planhooks/stdlib/progress"
	"planhooks/stdlib/shell"
)

// A PowerShell line is read as a POSIX one, which the simple ones are too, up to this size.
const maxPowerShellLine = 4 << 10

// recordCall notes what a call that has ended wrote in a workspace, and how the checks on its line went.
func (e *Engine) recordCall(ctx context.Context, s *scope) {
	call := progress.Call{Written: e.written(s), ByTool: len(e.event.Changes) > 0, MayWrite: e.mayChangeAnything()}
	if e.line != nil {
		call.MayWrite = call.MayWrite && (e.lineErr != nil || slices.ContainsFunc(e.line.Commands, func(c shell.Command) bool { return !seemsReadOnly(c) }))
		// A read-only line counts as a check only if a plan names it.
		if !call.MayWrite && !e.tracker(s.Workspace).MayHavePlan(s.Plans(ctx, s.Branch())) {
			return
		}
		call.Steps, call.WrittenLast = stepsIn(s, e.endedSteps(s)), writtenAfterChecks(s, e.line)
	}
	if len(call.Written) > 0 {
		e.noteWorktree(s)
	}
	if len(call.Written)+len(call.Steps) > 0 || call.MayWrite {
		_ = e.tracker(s.Workspace).Record(call) // without its state a rule says less, and doctor reports that
	}
}

// endedSteps gives the steps of the event's line with their results.
func (e *Engine) endedSteps(s *scope) (steps []checks.Step) {
	if e.lineErr == nil && (!e.event.PowerShell || len(e.event.Command) <= maxPowerShellLine) {
		steps = checks.Steps(e.event.Command, e.startDir())
	}
	if !slices.ContainsFunc(steps, func(step checks.Step) bool { return step.Known }) {
		for _, command := range e.line.Commands { // they show a check behind a wrapper, a variable or a function
			if isCheck(command) {
				steps = append(steps, checks.StepOf(argvOf(command), command.Dir))
			}
		}
	}
	if e.event.Result != nil && len(steps) > 0 {
		if result := e.event.Result(); !result.Background && !result.Interrupted {
			checks.Judge(steps, result.Status, result.Output)
			steps = append(steps, unrecordedSteps(e.line, result, s.Root)...)
		}
	}
	return withoutStashed(steps)
}

func argvOf(command shell.Command) []string {
	return append([]string{command.Program}, shell.Texts(command.Args)...)
}

func isCheck(command shell.Command) bool {
	return command.Program != "" && checks.OfCommand(argvOf(command)) == checks.Check
}

// withoutStashed drops what runs between git stash and git stash pop, since that tests the code from before the work.
func withoutStashed(steps []checks.Step) []checks.Step {
	isStash := func(step checks.Step) bool {
		return step.Key == "git stash" || strings.HasPrefix(step.Key, "git stash ")
	}
	isPop := func(step checks.Step) bool {
		return isStash(step) && (strings.Contains(step.Key, " pop") || strings.Contains(step.Key, " apply"))
	}
	if from, to := slices.IndexFunc(steps, isStash), slices.IndexFunc(steps, isPop); 0 <= from && from < to {
		return slices.Delete(steps, from, to)
	}
	return steps
}

// stepsIn keeps the steps that ran on a workspace's code, with their folders from its root.
func stepsIn(s *scope, steps []checks.Step) (kept []checks.Step) {
	for _, step := range steps {
		dir := files.Resolve(step.Dir)
		if dir != s.Root && isOtherProject(s, dir) {
			continue
		}
		step.Dir, _ = files.Relative(s.Root, dir)
		kept = append(kept, step)
	}
	return kept
}

// isOtherProject reports whether a folder lies outside the workspace, or in another worktree. It is false for one that
// is above the workspace or does not exist: a host may report the folder after a cd, so that the cd is applied twice.
func isOtherProject(s *scope, dir string) bool {
	if _, err := os.Stat(dir); err != nil || files.Contains(dir, s.Root) {
		return false
	}
	if !files.Contains(s.Root, dir) {
		return true
	}
	inner := git.Find(dir) // a worktree may lie inside the main checkout
	return s.Git != nil && inner != nil && inner.GitDir != s.Git.GitDir && files.Resolve(inner.CommonDir) == s.Identity()
}

// writtenAfterChecks lists the files of a workspace that a line writes once its last check has run.
func writtenAfterChecks(s *scope, line *shell.Script) (paths []string) {
	for _, command := range slices.Backward(line.Commands) {
		if isCheck(command) {
			return paths
		}
		for _, write := range command.Writes {
			if path, inside := s.Path(files.Resolve(write.Path)); inside && !write.Folder && !write.Tree {
				paths = append(paths, path)
			}
		}
	}
	return nil
}

// unrecordedSteps reads the results that planhooks verify has printed, if the agent's sandbox has kept it from recording them.
func unrecordedSteps(line *shell.Script, result event.Result, root string) []checks.Step {
	if !slices.ContainsFunc(line.Commands, isVerify) {
		return nil
	}
	return progress.ReadUnrecorded(result.Output, root)
}
