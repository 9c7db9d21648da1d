package gitsim

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"planhooks/stdlib/git"
	"planhooks/stdlib/shell"
)

// simulation is what a line does to one repo. Reading the line fills in the steps, and
// they run only as far as a caller's question needs, each of them once.
type simulation struct {
	repo             *git.Repo
	branch, previous string   // the current branch and the one before it, after the commands read so far
	created          []string // the branches that the line has made
	mayUnstage       error    // set if a command that may not run takes files out of the index
	steps            []step
	moves            []refMove
	unknownMove      bool        // only the shell knows where a move leads
	indexCommit      *git.Commit // the first step, if it commits the index as it stands

	state   *state // after the steps that have run; nil before the first
	done    int    // how many those are
	failure error  // why the next step failed, unless it was only unpredictable
	// allStates also has those that were cut short, whose objects an earlier answer may still need.
	allStates []*state
}

type step struct {
	run     func(context.Context, *state) error
	outcome *outcome // for a commit or a push
	push    bool
}

// outcome is what the simulation found for a commit or a push.
type outcome struct {
	content   git.Content
	untracked []string
	err       error
}

func newSimulation(repo *git.Repo, branch string) *simulation {
	return &simulation{repo: repo, branch: branch}
}

// runTo makes sure that the first count steps have run.
func (sim *simulation) runTo(ctx context.Context, count int) (err error) {
	if sim.state == nil {
		if sim.state, err = newState(ctx, sim.repo); err != nil {
			return err
		}
		sim.allStates = append(sim.allStates, sim.state)
	}
	for sim.done < count && sim.failure == nil {
		if sim.failure = sim.state.run(ctx, sim.steps[sim.done]); sim.failure == nil {
			sim.done++
		}
	}
	if sim.done >= count {
		return nil
	}
	// One caller's deadline must not spoil the answer for the next.
	if err = sim.failure; ctx.Err() != nil {
		sim.state, sim.done, sim.failure = nil, 0, nil
	}
	return err
}

// close removes the temporary files.
func (sim *simulation) close() {
	for _, s := range sim.allStates {
		s.scratch.Remove()
	}
}

// giveUp makes the commits from here on unpredictable.
func (sim *simulation) giveUp(reason error) {
	sim.steps = append(sim.steps, step{run: func(context.Context, *state) error { return reason }})
}

// addAction adds the step of a commit or a push, and returns the Commit that will hold its outcome.
func (sim *simulation) addAction(action step) *git.Commit {
	sim.steps = append(sim.steps, action)
	count := len(sim.steps)
	get := func(ctx context.Context) (*outcome, error) {
		if err := sim.runTo(ctx, count); err != nil {
			return &outcome{}, err
		}
		return action.outcome, action.outcome.err
	}
	return sim.repo.PendingCommit(sim.branch,
		func(ctx context.Context) (git.Content, error) {
			result, err := get(ctx)
			return result.content, err
		},
		func(ctx context.Context) ([]string, error) {
			result, err := get(ctx)
			return result.untracked, err
		})
}

// call is one git command of a line, with its repo's simulation and what came before it.
type call struct {
	invocation
	*simulation
	earlier shellEffects
}

// addStep adds a step, or gives up if the repo or the arguments are not known.
func (c call) addStep(unclear error, run func(context.Context, *state) error) {
	switch {
	case c.unknown != nil:
		c.giveUp(c.unknown)
	case unclear != nil:
		c.giveUp(unclear)
	default:
		c.steps = append(c.steps, step{run: run})
	}
}

// addSteps adds the command's steps, and returns its action if it is one.
func (c call) addSteps() Action {
	words := shell.Texts(c.args)
	if len(words) > 0 && (words[0] == "--help" || words[0] == "-h") {
		return Action{}
	}
	if c.conditional && slices.Contains([]string{"rm", "mv", "reset", "restore"}, c.name) {
		c.mayUnstage = unpredictable("git %s may or may not run before it", c.name)
	}
	defer c.noteMove() // after the commit that the command may make
	switch c.name {
	case "commit":
		return Action{Commit: c.commit()}
	case "history":
		return Action{Commit: c.history()}
	case "push":
		return Action{Commit: c.push(), Push: true}
	case "add", "stage":
		c.add()
	case "update-index":
		c.updateIndex()
	case "rm":
		c.remove()
	case "mv":
		c.move()
	case "reset":
		c.reset()
	case "restore":
		c.restore()
	case "switch", "checkout":
		c.checkout()
	case "branch":
		c.nameBranch()
	default:
		if c.resumes() {
			return Action{Commit: c.resume()}
		}
		if changesFiles(c.name, words) {
			c.giveUp(c.changedFiles())
		}
	}
	return Action{}
}

func (c call) changedFiles() error {
	return unpredictable("git %s changes files before it", c.name)
}

// changesFiles reports whether a git command that is not simulated changes HEAD, the index or the work tree.
func changesFiles(name string, args []string) bool {
	has := func(words ...string) bool {
		return slices.ContainsFunc(args, func(arg string) bool { return slices.Contains(words, arg) })
	}
	switch name {
	case "am", "checkout-index", "cherry-pick", "filter-branch", "merge", "mergetool", "pull", "read-tree", "rebase", "revert":
		return true
	case "stash":
		return len(args) == 0 || !slices.Contains([]string{"list", "show", "drop", "clear", "create", "store"}, args[0])
	case "apply":
		return has("--apply") || !has("--check", "--stat", "--numstat", "--summary")
	case "clean":
		return !slices.ContainsFunc(args, func(arg string) bool {
			return arg == "--dry-run" || strings.HasPrefix(arg, "-") && !strings.HasPrefix(arg, "--") && strings.Contains(arg, "n")
		})
	case "submodule":
		return has("add", "update", "deinit", "set-url", "set-branch")
	case "bisect", "sparse-checkout":
		return !has("log", "list")
	case "update-ref":
		return has("HEAD")
	}
	return false
}

func unpredictable(format string, args ...any) error {
	return &git.UnpredictableError{Reason: fmt.Sprintf(format, args...)}
}

func isUnpredictable(err error) bool {
	_, is := errors.AsType[*git.UnpredictableError](err)
	return is
}
