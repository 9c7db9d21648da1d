package engine

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"planhooks/runtime/config"
	"planhooks/runtime/event"
	"planhooks/stdlib/checkout"
	"planhooks/stdlib/files"
	"planhooks/stdlib/git"
	"planhooks/stdlib/gitsim"
	"planhooks/stdlib/proc"
	"planhooks/stdlib/shell"
)

// expandAliases lets the rules see what the line's git aliases stand for.
func (s *splitter) expandAliases(ctx context.Context) error {
	if !slices.ContainsFunc(s.script.Commands, gitsim.UsesAlias) {
		return nil
	}
	ctx, cancel := context.WithTimeout(ctx, gitLookupLimit)
	defer cancel()
	return gitsim.ExpandAliases(ctx, s.script)
}

// raiseGates adds an occasion for each commit and push of the line. The errors say
// why the line, and why an alias on it, could not be read.
func (s *splitter) raiseGates(ctx context.Context, e *Engine, unread, unexpanded error) {
	var actions []gitsim.Action
	if slices.ContainsFunc(s.script.Commands, func(command shell.Command) bool { return command.Program == "git" }) {
		ctx, cancel := context.WithTimeout(ctx, gitLookupLimit)
		defer cancel()
		e.gitLine = gitsim.Read(ctx, s.script)
		actions = e.gitLine.Actions
	}
	for _, action := range actions {
		s.raiseGate(action)
	}
	line, home := s.event.Command, s.home()
	mayHideGit := unread != nil && len(actions) == 0 && strings.Contains(line, "git ")
	switch {
	case mayHideGit && strings.Contains(line, " commit"):
		reason := "the command line cannot be read (" + unread.Error() + ")"
		home.raise(event.PreCommit, s.script).unknown = &git.UnpredictableError{Reason: reason}
	case mayHideGit && strings.Contains(line, " push"):
		push := home.raise(event.PrePush, s.script)
		push.unknown = fmt.Errorf("the command line cannot be read, so run the push as a command of its own: %w", unread)
	case errors.Is(unexpanded, proc.ErrMissing):
		home.unread = unexpanded // with no git, an alias is unlikely to commit
	case unexpanded != nil:
		home.raise(event.PreCommit, s.script).unknown = unexpanded
	}
}

func (s *splitter) raiseGate(action gitsim.Action) {
	name, repo := event.PreCommit, action.Commit.Repo
	if action.Push {
		name = event.PrePush
	}
	scope, elsewhere := s.atUnresolved(repo.Root), s.isElsewhere(repo)
	if elsewhere && scope == s.home() {
		scope = s.scopeOf(checkout.Open(files.Resolve(repo.Root), nil)) // the line has yet to make the repo
	}
	scope.raise(name, s.script).commit = action.Commit
	action.Commit.Throwaway = elsewhere && !action.Push && !scope.Config.Has(config.RepoLayer) && !repo.HasRemote()
	if scope.Git != nil && scope.Git.Root == repo.Root && scope.Git.GitDir == repo.GitDir {
		scope.Git = repo // so that git is asked each thing once
	}
}

// isElsewhere reports whether a repo has nothing to do with the project that the agent works in.
func (s *splitter) isElsewhere(repo *git.Repo) bool {
	root, home := files.Resolve(repo.Root), s.home()
	_, inside := files.Relative(home.Root, root)
	_, above := files.Relative(root, home.Root)
	return !inside && !above && files.Resolve(repo.CommonDir) != home.Identity()
}
