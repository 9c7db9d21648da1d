package engine

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"planhooks/runtime/config"
	"planhooks/runtime/event"
	"planhooks/stdlib/files"
	"planhooks/stdlib/shell"
)

// match gives the key that keeps a rule from running, or "" if none does.
// The cheap tests come first; only a commit's paths need git.
func (r *run) match(ctx context.Context) (failedKey string, err error) {
	rule, o := r.rule, r.occasion
	switch {
	case rule.Mode == config.Off:
		return "mode", nil
	case !r.matchesSubject():
		return "matcher", nil
	case len(rule.Branches) > 0 && !o.workspace.Git.MatchBranch(o.branch(), rule.Branches):
		return "branches", nil
	case !event.HasFiles(o.name) && slices.ContainsFunc(rule.On, event.HasFiles):
		return "", nil // its paths and commands are for its other events
	}
	if elsewhere, err := r.passesBy(ctx); elsewhere {
		return "folder", nil
	} else if err != nil {
		return "", err
	}
	hasPaths, hasCommands := len(rule.Paths) > 0, len(rule.Commands) > 0
	either := hasPaths && hasCommands && rule.Match == config.Any
	byCommand := hasCommands && slices.ContainsFunc(o.commands, r.takesCommand)
	switch {
	case hasCommands && !byCommand && !either:
		return "commands", nil
	case o.unknown != nil:
		return "", o.unknown
	case !hasPaths || (either && byCommand):
		return "", nil
	}
	if o.commit != nil {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeoutCause(ctx, rule.TimeLimit(o.name), errSlowGit)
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

// matchesSubject tests the matcher on the tool, or as settings.json does on
// why a session starts or ends.
func (r *run) matchesSubject() bool {
	ev := &r.engine.event
	switch name := r.occasion.name; {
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
	case name == event.SessionStart || name == event.SessionEnd:
		return slices.ContainsFunc(r.rule.On, event.HasTool) || r.rule.MatchesTool(ev.Source+ev.Reason)
	}
	return true
}

func (r *run) takesCommand(command shell.Command) bool {
	return len(r.rule.Commands) == 0 || shell.Match(r.rule.Commands, command)
}

// paths lists the action's files that the rule's paths take, or without that
// key all that lie in the repo.
func (r *run) paths(ctx context.Context) ([]string, error) {
	if r.matchedPaths != nil {
		return r.matchedPaths, nil
	}
	touches, err := r.touches(ctx)
	if err != nil {
		return nil, err
	}
	// A rule that guards files against change should not stop the agent from reading them.
	namesRead := r.rule.MatchesTool(event.Read) && !r.rule.TakesAnyTool()
	wantsReads := namesRead || (r.engine.event.Tool == event.Read && len(r.rule.Paths) == 0)
	paths, seen := []string{}, map[string]bool{}
	for _, t := range touches {
		name := t.name()
		switch {
		case t.folder || t.tree || (t.read && !wantsReads):
			continue
		case r.takesFile(t):
		case t.alias != "" && len(r.rule.Paths) > 0 && r.takesFile(touch{path: t.alias}):
			name = t.alias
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

func (r *run) touches(ctx context.Context) (touches []touch, err error) {
	if r.occasion.commit == nil {
		touches = slices.Clip(r.occasion.files())
		for _, g := range r.occasion.guesses {
			touches = append(touches, r.guessed(g)...)
		}
		return touches, nil
	}
	paths, err := commitPaths(ctx, r.occasion.commit)
	root := filepath.ToSlash(r.occasion.workspace.Root) + "/"
	for _, path := range paths {
		touches = append(touches, touch{absolute: root + path, path: path})
	}
	return touches, err
}

// takesFile tests relative globs from the repo root. One that starts with / or
// ~/ reaches outside the repo too.
func (r *run) takesFile(t touch) bool {
	if len(r.rule.Paths) == 0 {
		return t.path != ""
	}
	matches := doublestar.MatchUnvalidated
	return files.Globs(r.rule.Paths).MatchFunc(func(pattern string) bool {
		if underHome, ok := strings.CutPrefix(pattern, "~/"); ok {
			path, inHome := strings.CutPrefix(t.absolute, r.engine.homeDir())
			return inHome && matches(underHome, path)
		}
		if fromRoot, ok := strings.CutPrefix(pattern, "/"); ok || filepath.IsAbs(pattern) {
			return matches(fromRoot, strings.TrimPrefix(t.absolute, "/")) || (t.path != "" && matches(fromRoot, t.path))
		}
		return t.path != "" && matches(pattern, t.path)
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
	rule, o := r.rule, r.occasion
	hasPaths, hasCommands := len(rule.Paths) > 0, len(rule.Commands) > 0
	if event.IsGate(o.name) || o.partial {
		return false // the line may do anything beside the commit, or outside the folder
	} else if !hasPaths && !hasCommands {
		return true
	}
	for _, t := range o.files() {
		if (hasPaths && !r.takesFile(t)) || (!hasPaths && !t.read) {
			return false
		}
	}
	for _, g := range o.guesses {
		if (hasPaths && !r.takesFile(g.standIn)) || (!hasPaths && g.Everywhere) {
			return false
		}
	}
	escapes := func(command shell.Command) bool {
		accounted := (hasPaths && command.Plain) || (hasCommands && r.takesCommand(command))
		return !accounted || command.WritesUnknown
	}
	return o.script == nil || (o.script.Plain && !slices.ContainsFunc(o.commands, escapes))
}
