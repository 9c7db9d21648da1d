package engine

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"time"

	"planhooks/runtime/config"
	"planhooks/runtime/event"
	"planhooks/stdlib/checkout"
	"planhooks/stdlib/files"
	"planhooks/stdlib/gitsim"
	"planhooks/stdlib/shell"
)

// How long git may take over a question that comes before any rule.
const gitLookupLimit = 2 * time.Second

// splitter sorts an event's files and commands by the workspace that they lie in.
type splitter struct {
	event  *event.Event
	script *shell.Script
	scopes []*scope
	byDir  map[string]*scope
}

func (e *Engine) split(ctx context.Context) []*scope {
	s := &splitter{event: &e.event, byDir: map[string]*scope{}}
	for i, change := range e.event.Changes {
		s.addFile(change.Path, touch{change: &e.event.Changes[i], removes: change.Remove})
	}
	for _, path := range e.event.Reads {
		s.addFile(path, touch{read: true})
	}
	if e.event.Tool == event.Bash && e.event.Command != "" {
		s.addCommandLine(ctx, e)
	}
	if len(s.scopes) == 0 {
		s.home()
	}
	return s.withNested(ctx, e)
}

func (s *splitter) addCommandLine(ctx context.Context, e *Engine) {
	var unread error
	s.script, unread = shell.Parse(s.event.Command, e.startDir())
	s.home().unread = unread
	unexpanded := s.expandAliases(ctx)
	for _, command := range s.script.Commands {
		involved := []*scope{s.atUnresolved(gitsim.Folder(command))}
		for _, write := range command.Writes {
			if write.Restores != "" && event.FollowsTool(s.event.Name) {
				continue // what git has put back is no new work
			}
			kind := touch{
				folder: write.Folder, tree: write.Tree, removes: write.Remove, appends: write.Append,
				restores: write.Restores, content: heredocOf(command), byGit: command.Program == "git",
			}
			involved = append(involved, s.addFile(write.Path, kind))
		}
		for _, guess := range command.PossibleWrites {
			involved = append(involved, s.addGuess(guess))
		}
		for _, path := range command.Reads {
			involved[0].add(files.Resolve(path), "", touch{read: true})
		}
		for i, scope := range involved {
			if slices.Index(involved, scope) == i {
				scope.occasions[0].commands = append(scope.occasions[0].commands, command)
			}
		}
	}
	if s.event.Name == event.PreToolUse {
		s.raiseGates(ctx, e, unread, unexpanded)
		e.noteStartDir(s.script, s.scopes)
	}
}

// heredocOf gives the text that `cat > file <<EOF` writes.
func heredocOf(command shell.Command) *string {
	copiesStdin := command.Program == "cat" && len(command.Args) == 0 && len(command.Writes) == 1
	if copiesStdin && command.Stdin != nil && command.Stdin.Known {
		return &command.Stdin.Text
	}
	return nil
}

// addFile notes a file where it really is. A link counts as itself too, since
// some tools replace a link rather than write through it.
func (s *splitter) addFile(path string, kind touch) *scope {
	path = files.Absolute(s.event.Dir, path)
	resolved := files.Resolve(path)
	if _, err := os.Readlink(path); err == nil {
		dir, name := filepath.Split(path)
		link := filepath.Join(files.Resolve(dir), name)
		holder := s.at(filepath.Dir(link))
		holder.add(link, path, touch{change: kind.change, read: kind.read})
		if kind.removes && !kind.tree {
			return holder
		}
	}
	holder := s.at(filepath.Dir(resolved))
	holder.add(resolved, path, kind)
	if kind.tree && holder != s.home() {
		if _, holdsHome := files.Relative(resolved, s.home().Root); holdsHome {
			s.home().add(s.home().Root, "", kind)
		}
	}
	return holder
}

// at gives the scope of a resolved folder. What lies in no repo is judged by the agent's own.
func (s *splitter) at(dir string) *scope {
	if s.byDir[dir] == nil {
		if found := checkout.Find(dir, config.FileName); found != nil {
			s.byDir[dir] = s.scopeOf(governing(found))
		} else if home := files.Resolve(s.event.Dir); home == dir {
			s.byDir[dir] = s.scopeOf(checkout.Open(dir, nil))
		} else {
			s.byDir[dir] = s.at(home)
		}
	}
	return s.byDir[dir]
}

// atUnresolved follows a folder's links once, however many commands run in it.
func (s *splitter) atUnresolved(dir string) *scope {
	if s.byDir[dir] == nil {
		s.byDir[dir] = s.at(files.Resolve(dir))
	}
	return s.byDir[dir]
}

func (s *splitter) home() *scope { return s.atUnresolved(s.event.Dir) }

func (s *splitter) scopeOf(found *checkout.Checkout) *scope {
	for _, scope := range s.scopes {
		if scope.Root == found.Root {
			return scope
		}
	}
	scope := &scope{Workspace: openCheckout(found)}
	scope.occasions = []*occasion{{name: s.event.Name, workspace: scope.Workspace, script: s.script}}
	s.scopes = append(s.scopes, scope)
	return scope
}
