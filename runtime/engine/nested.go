package engine

import (
	"context"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"planhooks/runtime/event"
	"planhooks/runtime/workspace"
	"planhooks/stdlib/files"
	"planhooks/stdlib/gitsim"
	"planhooks/stdlib/lists"
	"planhooks/stdlib/shell"
)

// withNested puts after each repo's scope those of the manifests in its subfolders that the event concerns.
func (s *splitter) withNested(ctx context.Context, e *Engine) (all []*scope) {
	for _, outer := range s.scopes {
		all = append(all, outer)
		if outer.Git == nil {
			continue // outside git, the nearest manifest is the root
		}
		reached, inner := s.reached(ctx, outer), map[string]*scope{}
		for _, dir := range e.visited(outer, reached) {
			inner[dir] = &scope{Workspace: outer.NestedAt(dir)}
			if !event.HasTool(e.event.Name) || slices.Contains(reached, dir) {
				inner[dir].parseErr, inner[dir].triggers = outer.parseErr, []*trigger{outer.triggers[0].within(inner[dir].Workspace)}
			}
		}
		all = append(all, outer.passCommitsDown(ctx, inner)...)
	}
	// Where one rule is named, the repo's scope runs the built-in of that name.
	return slices.DeleteFunc(all, func(s *scope) bool { return e.Only != "" && s.Folder != "" && s.Config.Written(e.Only) == nil })
}

// reached lists the subfolders with a manifest in which the event runs a command or touches a file.
func (s *splitter) reached(ctx context.Context, outer *scope) (dirs []string) {
	for dir, holder := range s.byDir {
		if holder == outer {
			dirs = append(dirs, outer.ManifestDirs(dir)...)
		}
	}
	tracked := sync.OnceValue(func() []string {
		dirs, _ := outer.TrackedManifestDirs(ctx, outer.Git) // a commit would name the fault
		return dirs
	})
	for _, file := range outer.triggers[0].accesses {
		if !file.tree || file.path == "" {
			continue
		}
		top := filepath.FromSlash(file.absolute)
		dirs = append(dirs, outer.ManifestDirs(top)...)
		for _, dir := range tracked() {
			if files.Contains(top, dir) {
				dirs = append(dirs, dir)
			}
		}
	}
	return lists.SortedSet(dirs)
}

// visited adds to the subfolders that an event reaches those in which the session has worked before.
// Their rules run on its prompts and stops too, and any shell command may change their escalations.
func (e *Engine) visited(outer *scope, reached []string) []string {
	if event.HasTool(e.event.Name) && e.event.Tool != event.Bash && len(reached) == 0 {
		return nil
	}
	key := "manifests " + outer.Root
	before := e.Session.Recall(key)
	all := lists.SortedSet(append(strings.FieldsFunc(before, func(r rune) bool { return r == 0 }), reached...))
	all = slices.DeleteFunc(all, func(dir string) bool { return !workspace.HasManifestFile(dir) })
	if now := strings.Join(all, "\x00"); now != before {
		e.Session.Remember(key, now)
	}
	return all
}

// within gives the event as a subfolder's manifest sees it: the files elsewhere lie outside its
// root, and it sees only the commands that run or write in the folder.
func (t *trigger) within(w *workspace.Workspace) *trigger {
	inner := &trigger{name: t.name, workspace: w, script: t.script, call: t.call, allElsewhere: t.allElsewhere}
	relocate := func(file fileAccess) fileAccess {
		file.path, file.alias = "", cutFolder(file.alias, w.Folder)
		return locate(w, filepath.FromSlash(file.absolute), file)
	}
	for _, file := range t.accesses {
		if file.tree && files.Contains(filepath.FromSlash(file.absolute), w.Root) {
			inner.partial = inner.partial || file.absolute != filepath.ToSlash(w.Root)
			file.absolute = w.Root
		}
		file = relocate(file)
		inner.accesses, inner.partial = append(inner.accesses, file), inner.partial || file.path == ""
	}
	for _, write := range t.possibleWrites {
		moved := &possibleWrite{PossibleWrite: write.PossibleWrite, place: relocate(write.place), placeholder: relocate(write.placeholder)}
		inner.possibleWrites, inner.partial = append(inner.possibleWrites, moved), inner.partial || moved.place.path == ""
	}
	for _, command := range t.commands {
		if concerns(command, w.Root) {
			inner.commands = append(inner.commands, command)
		} else {
			inner.partial = true
		}
	}
	return inner
}

func cutFolder(path, folder string) string {
	if rest, inside := strings.CutPrefix(path, folder); inside {
		return rest
	}
	return ""
}

func concerns(command shell.Command, root string) bool {
	inside := func(path string) bool { return files.Contains(root, files.Resolve(path)) }
	return inside(gitsim.Folder(command)) ||
		slices.ContainsFunc(command.Writes, func(w shell.Write) bool {
			return inside(w.Path) || w.Tree && files.Contains(files.Resolve(w.Path), root)
		}) ||
		slices.ContainsFunc(command.PossibleWrites, func(write shell.PossibleWrite) bool { return inside(write.Path) })
}

// passCommitsDown passes the scope's commits and pushes on to the manifests in its subfolders, wherever
// the command runs. It gives their scopes, with those that it was given, outermost first.
func (s *scope) passCommitsDown(ctx context.Context, inner map[string]*scope) (nested []*scope) {
	for _, t := range s.triggers {
		if event.PhaseOf(t.name) != event.BeforeCommit {
			continue
		}
		whole := t.commit
		if whole != nil {
			dirs, err := s.ManifestDirsForCommit(ctx, whole.Repo)
			if err != nil {
				t.commitErr = err
			}
			for _, dir := range dirs {
				if inner[dir] == nil {
					inner[dir] = &scope{Workspace: s.NestedAt(dir)}
				}
			}
			if whole.Repo.Root != s.Root && whole.Repo.Superproject() != nil {
				t.commit = whole.SeenFrom(s.Root)
			}
		}
		for dir, scope := range inner {
			if whole == nil && (scope.triggers == nil || event.PhaseOf(scope.triggers[0].name) == event.BeforeCommit) {
				continue // a commit that cannot be seen is taken to be made where the line runs
			}
			part := *t
			part.workspace, part.partial = scope.Workspace, true
			if whole != nil {
				part.commit = whole.SeenFrom(dir)
			}
			if whole == nil || part.commit != nil {
				scope.triggers = append(scope.triggers, &part)
			}
		}
	}
	for _, dir := range slices.Sorted(maps.Keys(inner)) {
		nested = append(nested, inner[dir])
	}
	return nested
}

// changesNothingHere reports whether a commit or push changes nothing in a subfolder's workspace.
func (r *run) changesNothingHere(ctx context.Context) (bool, error) {
	t := r.trigger
	if t.commit == nil || t.workspace.Folder == "" {
		return false, nil
	} else if r.engine.stuck != nil {
		return false, r.engine.stuck // the stuck rule may still be reading the commit
	}
	ctx, cancel := context.WithTimeoutCause(ctx, r.rule.TimeLimit(t.name), errSlowGit)
	defer cancel()
	return t.commit.IsOutOfView(ctx), nil
}
