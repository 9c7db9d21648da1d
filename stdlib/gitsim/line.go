// Package gitsim predicts what the git commands of a command line would commit and push.
//
// It runs the real git on a copy of the index, only once a caller asks for a commit's
// content, and never changes the repo. Nothing here is safe for use by several goroutines at once.
package gitsim

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"planhooks/stdlib/files"
	"planhooks/stdlib/git"
	"planhooks/stdlib/shell"
)

// Line is the simulation of one command line.
type Line struct {
	// Actions holds each commit and push, in order.
	Actions []Action

	// The rest describes the line up to the command that is being read.
	simulations []*simulation // one for each repo
	earlier     shellEffects
	tempRepos   tempRepos
	unknown     error // set once a git command may have changed any repo
}

// Action is a commit or a push on a command line.
type Action struct {
	Push   bool
	Commit *git.Commit // for a push, all that it would publish
}

// Read finds the commits and pushes of a line whose aliases are expanded. It starts git only to look up
// the default branch of a repo that the line creates. The caller must call Close when it is done with them.
func Read(ctx context.Context, script *shell.Script) *Line {
	line := &Line{}
	if slices.ContainsFunc(script.Commands, mayCommitOrPush) {
		line.walk(ctx, script.Commands)
	}
	return line
}

// Close removes the temporary files. The Line may be nil.
func (l *Line) Close() {
	if l == nil {
		return
	}
	for _, sim := range l.simulations {
		sim.close()
	}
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

func (l *Line) walk(ctx context.Context, commands []shell.Command) {
	// Both count commands from 1, as Command.AndList does.
	commitsAndList, lastFallible := 0, 0
	for _, command := range commands {
		if command.Program == "git" && newInvocation(command).mayCommit() {
			commitsAndList = command.AndList
		}
	}
	for i, command := range commands {
		if l.tempRepos.follow(command) {
			// What it does in its own folder touches no other repo.
			command.Program, command.WritesUnknown, command.Plain = "", false, false
		}
		l.earlier.note(command)
		if command.Program != "git" {
			if !command.Plain && command.Program != "cd" {
				lastFallible = i + 1
			}
			continue
		}
		// In "pytest && git reset x; git commit" the commit runs with or without the reset.
		if command.AndList != 0 && command.AndList <= lastFallible && command.AndList != commitsAndList {
			command.Conditional = true
		}
		l.git(ctx, newInvocation(command))
	}
}

func (l *Line) git(ctx context.Context, v invocation) {
	if v.name == "init" {
		l.init(ctx, v)
		return
	}
	sim := l.simulationFor(v)
	if sim == nil {
		return
	}
	c := call{invocation: v, simulation: sim, earlier: l.earlier}
	c.unknown = cmp.Or(v.unknown, l.unknown)
	if !files.IsDir(v.dir) {
		c.unknown = cmp.Or(c.unknown, unpredictable("the folder %s does not exist yet", v.dir))
	}
	before := len(sim.steps)
	if action := c.addSteps(); action.Commit != nil {
		l.Actions = append(l.Actions, action)
	}
	if len(sim.steps) > before && v.name != "push" {
		l.unknown = cmp.Or(l.unknown, v.unknown)
	}
}

// simulationFor returns the simulation of the repo that v works on, or nil.
func (l *Line) simulationFor(v invocation) *simulation {
	repo := v.findRepo()
	for _, sim := range l.simulations {
		_, inside := files.Relative(sim.repo.Root, v.dir)
		nearer := repo == nil || len(sim.repo.Root) > len(repo.Root)
		if inside && nearer && sim.repo.IsPlanned() && v.gitDir == "" {
			repo = sim.repo
		}
	}
	if repo == nil {
		return nil
	}
	for _, sim := range l.simulations {
		if sim.repo.GitDir == repo.GitDir || files.Resolve(sim.repo.GitDir) == files.Resolve(repo.GitDir) {
			if files.Resolve(sim.repo.Root) != files.Resolve(repo.Root) {
				sim.giveUp(unpredictable("the line uses one repo with two work trees"))
			}
			return sim
		}
	}
	sim := newSimulation(repo, repo.Branch())
	l.simulations = append(l.simulations, sim)
	return sim
}
