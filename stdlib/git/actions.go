package git

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"planhooks/stdlib/files"
	"planhooks/stdlib/shell"
)

// Action is a commit or a push on a command line.
type Action struct {
	Push   bool
	Commit *Commit // for a push, all that it would publish
}

// Actions returns each commit and push on a line whose aliases are expanded, in order.
// It starts git only to look up the default branch of a repo that the line creates.
func Actions(ctx context.Context, script *shell.Script) []Action {
	if !slices.ContainsFunc(script.Commands, mayCommitOrPush) {
		return nil
	}
	var l line
	l.walk(ctx, script.Commands)
	return l.actions
}

// Folder returns the folder that a command works in: for git, after any -C or --work-tree.
func Folder(command shell.Command) string {
	if command.Program != "git" || len(command.Args) == 0 || !strings.HasPrefix(command.Args[0].Text, "-") {
		return command.Dir
	}
	v := newInvocation(command)
	return files.Absolute(v.dir, v.workTree)
}

func mayCommitOrPush(command shell.Command) bool {
	if command.Program != "git" {
		return false
	}
	v := newInvocation(command)
	return v.name == "push" || v.mayCommit()
}

func (v invocation) mayCommit() bool { return v.name == "commit" || v.name == "history" || v.resumes() }

// line is what is known of a command line up to the command at hand.
type line struct {
	actions   []Action
	forecasts []*forecast
	past      past
	scratch   scratchRepos
	doubt     error // an earlier git may have changed any repo
}

// past is what the earlier commands of a line have done outside git.
type past struct {
	writes   []write
	folders  []string // made by mkdir
	madeTemp bool     // mktemp has run
	program  string   // the last one that may have made files unseen
}

func (l *line) walk(ctx context.Context, commands []shell.Command) {
	commitList, fallible := 0, 0
	for _, command := range commands {
		if command.Program == "git" && newInvocation(command).mayCommit() {
			commitList = command.AndList
		}
	}
	for i, command := range commands {
		if l.scratch.takes(command) {
			// What it does in its own folder touches no other repo.
			command.Program, command.WritesUnknown, command.Plain = "", false, false
		}
		l.past.note(command)
		if command.Program != "git" {
			if !command.Plain && command.Program != "cd" {
				fallible = i + 1
			}
			continue
		}
		// In "pytest && git reset x; git commit" the commit runs with or without the reset.
		if command.AndList != 0 && command.AndList <= fallible && command.AndList != commitList {
			command.Conditional = true
		}
		l.git(ctx, newInvocation(command))
	}
}

func (l *line) git(ctx context.Context, v invocation) {
	if v.name == "init" {
		l.init(ctx, v)
		return
	}
	f := l.forecastFor(v)
	if f == nil {
		return
	}
	c := call{invocation: v, forecast: f, past: l.past}
	c.doubt = cmp.Or(v.doubt, l.doubt)
	if !isDir(v.dir) {
		c.doubt = cmp.Or(c.doubt, unpredictable("the folder %s does not exist yet", v.dir))
	}
	planned := len(f.steps)
	if action := c.plan(); action.Commit != nil {
		l.actions = append(l.actions, action)
	}
	if len(f.steps) > planned && v.name != "push" {
		l.doubt = cmp.Or(l.doubt, v.doubt)
	}
}

// forecastFor returns the forecast of the repo that v works on, or nil.
func (l *line) forecastFor(v invocation) *forecast {
	repo := v.findRepo()
	for _, f := range l.forecasts {
		_, inside := files.Relative(f.repo.Root, v.dir)
		nearer := repo == nil || len(f.repo.Root) > len(repo.Root)
		if inside && nearer && f.repo.planned && v.gitDir == "" {
			repo = f.repo
		}
	}
	if repo == nil {
		return nil
	}
	for _, f := range l.forecasts {
		if f.repo.GitDir == repo.GitDir || files.Resolve(f.repo.GitDir) == files.Resolve(repo.GitDir) {
			if files.Resolve(f.repo.Root) != files.Resolve(repo.Root) {
				f.refuse(unpredictable("the line uses one repo with two work trees"))
			}
			return f
		}
	}
	f := newForecast(repo, repo.Branch())
	l.forecasts = append(l.forecasts, f)
	return f
}
