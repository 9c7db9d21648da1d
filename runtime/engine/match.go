package engine

import (
	"context"
	"path/filepath"
	"slices"

	"planhooks/runtime/config"
	"planhooks/runtime/event"
	"planhooks/runtime/workspace"
	"planhooks/stdlib/shell"
)

// match gives the key that keeps a rule from running, or "" if none does.
// The cheap tests come first; only a commit's paths need git.
func (r *run) match(ctx context.Context) (failedKey string, err error) {
	if failedKey, err = r.matchAction(ctx); failedKey != "" || err != nil || r.rule.Content == nil && !r.rule.Run.TakesPaths() {
		return failedKey, err
	}
	ctx, cancel := context.WithTimeoutCause(ctx, r.rule.TimeLimit(r.trigger.name), errSlowGit)
	defer cancel()
	if len(r.rule.Content) > 0 {
		if err := r.matchContent(ctx); err != nil {
			return "", err
		} else if r.matchedLines == nil {
			return "content", nil
		}
	}
	if r.rule.Run.TakesPaths() {
		if r.programPaths, err = r.presentPaths(ctx); err != nil {
			return "", err
		} else if len(r.programPaths) == 0 {
			return "run", nil
		}
	}
	return "", nil
}

func (r *run) matchAction(ctx context.Context) (failedKey string, err error) {
	rule, t := r.rule, r.trigger
	switch {
	case rule.Mode == config.Off:
		return "mode", nil
	case t.allElsewhere && !rule.Anywhere, rule.Anywhere && t.call != nil && t.call.judgedBy[rule.Name]:
		return "anywhere", nil
	case !r.matchesSubject():
		return "matcher", nil
	case !rule.MatchesAgent(r.engine.event.Agent != "", r.engine.event.AgentKind):
		return "agents", nil
	case len(rule.Branches) > 0 && !t.workspace.Git.MatchBranch(t.branch(), rule.Branches):
		return "branches", nil
	case rule.Destroys && event.HasTool(t.name) && !r.mayDestroy():
		return "destroys", nil
	case len(rule.Prints) > 0 && event.HasTool(t.name) && len(r.Printed()) == 0:
		return "prints", nil
	case rule.TakesUncommitted(t.name):
		return r.matchUncommitted(ctx)
	case !event.HasFiles(t.name) && slices.ContainsFunc(rule.On, event.HasFiles):
		return "", nil // its paths and commands are for its other events
	}
	if elsewhere, err := r.changesNothingHere(ctx); elsewhere {
		return "folder", nil
	} else if err != nil {
		return "", err
	}
	hasPaths, hasCommands := len(rule.Paths) > 0, len(rule.Commands) > 0
	either := hasPaths && hasCommands && rule.Match == config.Any
	byCommand := hasCommands && slices.ContainsFunc(r.commands(), r.matchesCommand)
	switch {
	case hasCommands && !byCommand && !either:
		return "commands", nil
	case t.commitErr != nil:
		return "", t.commitErr
	case !hasPaths || (either && byCommand):
		return "", nil
	}
	if t.commit != nil {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeoutCause(ctx, rule.TimeLimit(t.name), errSlowGit)
		defer cancel()
	}
	paths, err := r.paths(ctx)
	switch {
	case err != nil || len(paths) > 0:
		return "", err
	case either:
		return "paths or commands", nil
	}
	return "paths", nil
}

// matchesSubject tests the matcher on the tool's names, or on why a session starts or ends.
func (r *run) matchesSubject() bool {
	ev := &r.engine.event
	switch name := r.trigger.name; {
	case event.HasTool(name):
		names := []string{ev.Tool, ev.HostTool}
		for _, change := range ev.Changes {
			if change.Content != nil {
				names = append(names, event.Write)
			} else {
				names = append(names, event.Edit)
			}
		}
		return r.rule.MatchesTool(names...)
	case event.TypeOf(name).HasCause:
		return slices.ContainsFunc(r.rule.On, event.HasTool) || r.rule.MatchesTool(ev.Source+ev.Reason)
	}
	return true
}

func (r *run) matchesCommand(command shell.Command) bool {
	return len(r.rule.Commands) == 0 || shell.Match(r.rule.Commands, command)
}

// covers reports whether the rule's paths and commands take in all of the
// action, so that the rule may approve it.
func (r *run) covers() bool {
	rule, t := r.rule, r.trigger
	hasPaths, hasCommands := len(rule.Paths) > 0, len(rule.Commands) > 0
	if event.PhaseOf(t.name) == event.BeforeCommit || t.partial {
		return false // the line may do anything beside the commit, or outside the folder
	} else if ev := &r.engine.event; ev.ByName {
		return !hasPaths && !hasCommands && rule.MatchesTool(ev.HostTool) // what such a tool does is only a guess
	} else if !hasPaths && !hasCommands {
		return true
	}
	for _, file := range t.files() {
		if (hasPaths && !r.matchesFile(file)) || (!hasPaths && !file.read) {
			return false
		}
	}
	for _, write := range t.possibleWrites {
		if (hasPaths && !r.matchesFile(write.placeholder)) || (!hasPaths && write.Everywhere) {
			return false
		}
	}
	escapes := func(command shell.Command) bool {
		accounted := (hasPaths && command.Plain) || (hasCommands && r.matchesCommand(command))
		return !accounted || command.WritesUnknown
	}
	return t.script == nil || (t.script.Plain && !slices.ContainsFunc(t.commands, escapes))
}

// matchUncommitted matches a rule's paths against the files with uncommitted changes, since a stop has no files of its own.
func (r *run) matchUncommitted(ctx context.Context) (failedKey string, err error) {
	w := r.trigger.workspace
	var changed []string
	if w.Git != nil {
		ctx, cancel := context.WithTimeoutCause(ctx, workspace.GitTimeout, errSlowGit)
		defer cancel()
		changed, err = w.Git.Modified(ctx)
	}
	r.matchedPaths = []string{}
	for _, name := range changed {
		if r.matchesFile(fileAccess{absolute: filepath.ToSlash(w.Root) + "/" + name, path: name}) {
			r.matchedPaths = append(r.matchedPaths, name)
		}
	}
	if err == nil && len(r.matchedPaths) == 0 && len(r.rule.Paths) > 0 {
		return "paths", nil
	}
	return "", err
}
