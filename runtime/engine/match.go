package engine

import (
	"context"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"planhooks/runtime/config"
	"planhooks/runtime/event"
	"planhooks/runtime/workspace"
	"planhooks/stdlib/files"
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
	case t.bystander && !rule.Anywhere, rule.Anywhere && t.call != nil && t.call.judgedBy[rule.Name]:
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

// paths lists the action's files that the rule's paths match, or without that
// key all that lie in the repo.
func (r *run) paths(ctx context.Context) ([]string, error) {
	if r.matchedPaths != nil {
		return r.matchedPaths, nil
	}
	accesses, err := r.accesses(ctx)
	if err != nil {
		return nil, err
	}
	// A rule that guards files against change should not stop the agent from reading them.
	namesRead := r.rule.MatchesTool(event.Read) && !r.rule.TakesAnyTool()
	wantsReads := namesRead || (r.engine.event.Tool == event.Read && len(r.rule.Paths) == 0 && r.rule.Run == nil)
	if namesRead {
		accesses = slices.Concat(accesses, r.readByLine())
	}
	paths, seen := []string{}, map[string]bool{}
	for _, file := range accesses {
		name := file.name()
		switch {
		case file.folder || file.tree || (file.read && !wantsReads):
			continue
		case r.matchesFile(file):
		case file.alias != "" && len(r.rule.Paths) > 0 && r.matchesFile(fileAccess{path: file.alias}):
			name = file.alias
		default:
			continue
		}
		if !seen[name] {
			seen[name], paths = true, append(paths, name)
		}
	}
	r.matchedPaths = paths
	return paths, nil
}

func (r *run) accesses(ctx context.Context) (accesses []fileAccess, err error) {
	if r.trigger.commit == nil {
		accesses = slices.Clip(r.trigger.files())
		for _, write := range r.trigger.possibleWrites {
			accesses = append(accesses, r.possiblyWritten(write)...)
		}
		return accesses, nil
	}
	paths, err := workspace.CommitPaths(ctx, r.trigger.commit)
	root := filepath.ToSlash(r.trigger.workspace.Root) + "/"
	for _, path := range paths {
		accesses = append(accesses, fileAccess{absolute: root + path, path: path})
	}
	return accesses, err
}

func (r *run) matchesFile(file fileAccess) bool {
	if len(r.rule.Paths) == 0 {
		return file.path != ""
	}
	return r.matchesGlobs(r.rule.Paths, file) || r.rule.NamesManifests() && r.isSharedFile(file)
}

// matchesGlobs tests relative globs from the repo root. One that starts with / or
// ~/ reaches outside the repo too.
func (r *run) matchesGlobs(globs files.Globs, file fileAccess) bool {
	matches := r.globs.Match
	return globs.MatchFunc(func(pattern string) bool {
		if name, ok := strings.CutPrefix(pattern, "/**/"); ok && !strings.Contains(name, "/") && file.absolute != "" {
			return matches(name, path.Base(file.absolute)) // the same answer, far sooner
		}
		if underHome, ok := strings.CutPrefix(pattern, "~/"); ok {
			path, inHome := strings.CutPrefix(file.absolute, r.engine.homeDir())
			return inHome && matches(underHome, path)
		}
		if fromRoot, ok := strings.CutPrefix(pattern, "/"); ok || filepath.IsAbs(pattern) {
			return matches(fromRoot, strings.TrimPrefix(file.absolute, "/")) || (file.path != "" && matches(fromRoot, file.path))
		}
		return file.path != "" && matches(pattern, file.path)
	})
}

func (e *Engine) homeDir() string {
	e.findHome.Do(func() {
		home, _ := os.UserHomeDir()
		e.home = filepath.ToSlash(files.Resolve(home)) + "/"
	})
	return e.home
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
