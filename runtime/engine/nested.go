package engine

import (
	"context"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"planhooks/runtime/config"
	"planhooks/runtime/event"
	"planhooks/stdlib/files"
	"planhooks/stdlib/gitsim"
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
			inner[dir] = &scope{Workspace: outer.nestedAt(dir)}
			if !event.HasTool(e.event.Name) || slices.Contains(reached, dir) {
				inner[dir].unread, inner[dir].occasions = outer.unread, []*occasion{outer.occasions[0].within(inner[dir].Workspace)}
			}
		}
		all = append(all, outer.nestGates(ctx, inner)...)
	}
	// Where one rule is named, the repo's scope runs the built-in of that name.
	return slices.DeleteFunc(all, func(s *scope) bool { return e.Only != "" && s.Folder != "" && s.Config.Written(e.Only) == nil })
}

// reached lists the subfolders with a manifest in which the event runs a command or touches a file.
func (s *splitter) reached(ctx context.Context, outer *scope) (dirs []string) {
	for dir, holder := range s.byDir {
		if holder == outer {
			dirs = append(dirs, manifestsAbove(outer.Root, dir)...)
		}
	}
	tracked := sync.OnceValue(func() []string {
		dirs, _ := outer.trackedManifests(ctx, outer.Git) // a commit would name the fault
		return dirs
	})
	for _, t := range outer.occasions[0].touches {
		if !t.tree || t.path == "" {
			continue
		}
		top := filepath.FromSlash(t.absolute)
		dirs = append(dirs, manifestsAbove(outer.Root, top)...)
		for _, dir := range tracked() {
			if holds(top, dir) {
				dirs = append(dirs, dir)
			}
		}
	}
	return sortedSet(dirs)
}

// visited adds to the subfolders that an event reaches those that the session has worked in. Their rules
// hear of its prompts and stops, and their escalations are watched while any command runs.
func (e *Engine) visited(outer *scope, reached []string) []string {
	if event.HasTool(e.event.Name) && e.event.Tool != event.Bash && len(reached) == 0 {
		return nil
	}
	key := "manifests " + outer.Root
	before := e.Session.Recall(key)
	all := sortedSet(append(strings.FieldsFunc(before, func(r rune) bool { return r == 0 }), reached...))
	all = slices.DeleteFunc(all, func(dir string) bool { return !hasFile(dir, config.FileName) })
	if now := strings.Join(all, "\x00"); now != before {
		e.Session.Remember(key, now)
	}
	return all
}

// within gives the event as a subfolder's manifest sees it: the files elsewhere lie outside its
// root, and it hears only of the commands that run or write in the folder.
func (o *occasion) within(w *Workspace) *occasion {
	inner := &occasion{name: o.name, workspace: w, script: o.script}
	relocate := func(t touch) touch {
		t.path, t.alias = "", cutFolder(t.alias, w.Folder)
		return w.locate(filepath.FromSlash(t.absolute), t)
	}
	for _, t := range o.touches {
		if t.tree && holds(filepath.FromSlash(t.absolute), w.Root) {
			inner.partial = inner.partial || t.absolute != filepath.ToSlash(w.Root)
			t.absolute = w.Root
		}
		t = relocate(t)
		inner.touches, inner.partial = append(inner.touches, t), inner.partial || t.path == ""
	}
	for _, g := range o.guesses {
		moved := &guess{PossibleWrite: g.PossibleWrite, place: relocate(g.place), standIn: relocate(g.standIn)}
		inner.guesses, inner.partial = append(inner.guesses, moved), inner.partial || moved.place.path == ""
	}
	for _, command := range o.commands {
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
	inside := func(path string) bool { return holds(root, files.Resolve(path)) }
	return inside(gitsim.Folder(command)) ||
		slices.ContainsFunc(command.Writes, func(w shell.Write) bool { return inside(w.Path) || w.Tree && holds(files.Resolve(w.Path), root) }) ||
		slices.ContainsFunc(command.PossibleWrites, func(g shell.PossibleWrite) bool { return inside(g.Path) })
}

// nestGates passes the scope's commits and pushes on to the manifests in its subfolders, wherever
// the command runs. It gives their scopes, with those that it was given, outermost first.
func (s *scope) nestGates(ctx context.Context, inner map[string]*scope) (nested []*scope) {
	for _, o := range s.occasions {
		if !event.IsGate(o.name) {
			continue
		}
		whole := o.commit
		if whole != nil {
			for _, dir := range s.manifestsFor(ctx, o) {
				if inner[dir] == nil {
					inner[dir] = &scope{Workspace: s.nestedAt(dir)}
				}
			}
			if whole.Repo.Root != s.Root && whole.Repo.Superproject() != nil {
				o.commit = whole.SeenFrom(s.Root)
			}
		}
		for dir, scope := range inner {
			if whole == nil && (scope.occasions == nil || event.IsGate(scope.occasions[0].name)) {
				continue // a commit that cannot be seen is taken to be made where the line runs
			}
			part := *o
			part.workspace, part.partial = scope.Workspace, true
			if whole != nil {
				part.commit = whole.SeenFrom(dir)
			}
			if whole == nil || part.commit != nil {
				scope.occasions = append(scope.occasions, &part)
			}
		}
	}
	for _, dir := range slices.Sorted(maps.Keys(inner)) {
		nested = append(nested, inner[dir])
	}
	return nested
}

// manifestsFor lists the subfolders whose manifests may have a say in a commit. If git cannot
// list them, the commit counts as one that cannot be seen.
func (s *scope) manifestsFor(ctx context.Context, o *occasion) []string {
	open := slices.Collect(maps.Keys(s.nested))
	if s.past {
		return open
	}
	tracked, err := s.trackedManifests(ctx, o.commit.Repo)
	if err != nil {
		o.unknown = err
	}
	return slices.Concat(open, tracked, manifestsAbove(s.Root, files.Resolve(o.commit.Repo.Root)))
}

// passesBy reports whether a commit or push changes nothing in a subfolder's workspace.
func (r *run) passesBy(ctx context.Context) (bool, error) {
	o := r.occasion
	if o.commit == nil || o.workspace.Folder == "" {
		return false, nil
	} else if r.engine.stuck != nil {
		return false, r.engine.stuck // the stuck rule may still be reading the commit
	}
	ctx, cancel := context.WithTimeoutCause(ctx, r.rule.TimeLimit(o.name), errSlowGit)
	defer cancel()
	return o.commit.IsOutOfView(ctx), nil
}
