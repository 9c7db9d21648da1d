package engine

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"planhooks/runtime/config"
	"planhooks/runtime/event"
	"planhooks/runtime/workspace"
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
	ctx, cancel := context.WithTimeout(ctx, workspace.GitTimeout)
	defer cancel()
	return gitsim.ExpandAliases(ctx, s.script)
}

// raiseCommits adds a trigger for each commit and push of the line. If the line or one
// of its aliases could not be read, it adds one that makes the commit rules fail.
func (s *splitter) raiseCommits(ctx context.Context, e *Engine, parseErr, aliasErr error) {
	var actions []gitsim.Action
	if slices.ContainsFunc(s.script.Commands, func(command shell.Command) bool { return command.Program == "git" }) {
		ctx, cancel := context.WithTimeout(ctx, workspace.GitTimeout)
		defer cancel()
		e.gitLine = gitsim.Read(ctx, s.script)
		actions = e.gitLine.Actions
	}
	for _, action := range actions {
		s.raiseCommit(action)
	}
	line, home := s.event.Command, s.home()
	mayHideGit := parseErr != nil && len(actions) == 0 && strings.Contains(line, "git ")
	switch {
	case mayHideGit && strings.Contains(line, " commit"):
		reason := "the command line cannot be read (" + parseErr.Error() + ")"
		home.raise(event.PreCommit, s.script).commitErr = &git.UnpredictableError{Reason: reason}
	case mayHideGit && strings.Contains(line, " push"):
		push := home.raise(event.PrePush, s.script)
		push.commitErr = fmt.Errorf("the command line cannot be read, so run the push as a command of its own: %w", parseErr)
	case errors.Is(aliasErr, proc.ErrMissing):
		home.parseErr = aliasErr // with no git, an alias is unlikely to commit
	case aliasErr != nil:
		home.raise(event.PreCommit, s.script).commitErr = aliasErr
	}
}

func (s *splitter) raiseCommit(action gitsim.Action) {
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
