package engine

import (
	"context"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"planhooks/runtime/event"
	"planhooks/runtime/workspace"
	"planhooks/stdlib/files"
)

// This file picks the files of an action that a rule's paths match.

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

// presentPaths lists the matched files that exist, since a program would fail on one that was deleted.
// A link gives its target, and none if that lies outside the repo, where a formatter would write to it.
func (r *run) presentPaths(ctx context.Context) (present []string, err error) {
	paths, err := r.paths(ctx)
	w, seen := r.trigger.workspace, map[string]bool{}
	for _, name := range paths {
		resolved := files.Resolve(files.Absolute(w.Root, name))
		target, inside := w.Path(resolved)
		if info, err := os.Stat(resolved); err == nil && info.Mode().IsRegular() && (inside || filepath.IsAbs(name)) && !seen[target] {
			seen[target], present = true, append(present, target)
		}
	}
	return present, err
}
