package git

import (
	"context"
	"slices"
	"strings"
)

// forecast is what a line does to one repo, as steps to rehearse when a rule asks.
type forecast struct {
	repo             *Repo
	branch, previous string
	created          []string // the branches that the line has made
	unsure           error    // files leave the index only under a condition
	steps            []step
	moves            []refMove
	unknownMove      bool           // only the shell knows where a move leads
	plain            *Commit        // the first step, if it commits the index as it stands
	rehearsed        lazy[struct{}] // fills in the outcome of each action
}

type step struct {
	run    func(context.Context, *rehearsal) error
	action *outcome // for a commit or a push
	push   bool
}

// outcome is what the rehearsal found for one action.
type outcome struct {
	content   content
	untracked []string
	err       error
}

func newForecast(repo *Repo, branch string) *forecast {
	f := &forecast{repo: repo, branch: branch}
	// One rehearsal serves all actions, so a line of many commits takes linear time.
	f.rehearsed.load = func(ctx context.Context) (struct{}, error) {
		steps := f.steps
		for steps[len(steps)-1].action == nil {
			steps = steps[:len(steps)-1]
		}
		return struct{}{}, rehearse(ctx, repo, steps, nil)
	}
	return f
}

// refuse makes the commits from here on unpredictable.
func (f *forecast) refuse(reason error) {
	f.steps = append(f.steps, step{run: func(context.Context, *rehearsal) error { return reason }})
}

// act adds a commit or a push, and returns the Commit that will hold its outcome.
func (f *forecast) act(s step) *Commit {
	f.steps = append(f.steps, s)
	get := func(ctx context.Context) (*outcome, error) {
		if _, err := f.rehearsed.get(ctx); err != nil {
			return &outcome{}, err
		}
		return s.action, s.action.err
	}
	commit := &Commit{Repo: f.repo, Branch: f.branch}
	commit.content.load = func(ctx context.Context) (content, error) {
		result, err := get(ctx)
		return result.content, err
	}
	commit.untracked.load = func(ctx context.Context) ([]string, error) {
		result, err := get(ctx)
		return result.untracked, err
	}
	return commit
}

// call is one git command of a line, in its place.
type call struct {
	invocation
	*forecast
	past past
}

// then adds a step, unless it is already plain that it cannot be rehearsed.
func (c call) then(unclear error, run func(context.Context, *rehearsal) error) {
	switch {
	case c.doubt != nil:
		c.refuse(c.doubt)
	case unclear != nil:
		c.refuse(unclear)
	default:
		c.steps = append(c.steps, step{run: run})
	}
}

// plan adds the command's steps, and returns its action if it is one.
func (c call) plan() Action {
	words := texts(c.args)
	if len(words) > 0 && (words[0] == "--help" || words[0] == "-h") {
		return Action{}
	}
	if c.maybe && slices.Contains([]string{"rm", "mv", "reset", "restore"}, c.name) {
		c.unsure = unpredictable("git %s may or may not run before it", c.name)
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
			c.refuse(c.changedFiles())
		}
	}
	return Action{}
}

func (c call) changedFiles() error {
	return unpredictable("git %s changes files before it", c.name)
}

// changesFiles reports whether a git command that is not rehearsed changes HEAD, the index or the work tree.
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
