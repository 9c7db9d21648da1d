package engine

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"planhooks/runtime/config"
	"planhooks/runtime/event"
	"planhooks/runtime/workspace"
	"planhooks/stdlib/checkout"
	"planhooks/stdlib/files"
	"planhooks/stdlib/gitsim"
	"planhooks/stdlib/shell"
)

// splitter sorts an event's files and commands by the workspace that they lie in.
type splitter struct {
	event   *event.Event
	script  *shell.Script
	call    *toolCall
	scopes  []*scope
	byDir   map[string]*scope
	writers map[*shell.Stream]int // how many commands of the line write to each
	links   files.Resolver
}

func (e *Engine) split(ctx context.Context) []*scope {
	s := &splitter{event: &e.event, call: &toolCall{}, byDir: map[string]*scope{}, links: files.Resolver{}}
	for i, change := range e.event.Changes {
		s.addFile(change.Path, fileAccess{change: &e.event.Changes[i], removes: change.Remove})
	}
	for _, path := range e.event.Reads {
		s.addFile(path, fileAccess{read: true})
	}
	if e.event.Tool == event.Bash && e.event.Command != "" {
		s.addCommandLine(ctx, e)
	}
	if len(s.scopes) == 0 {
		s.home()
		s.addWorktree(ctx, e)
	} else if len(e.event.Reads) > 0 {
		s.addHomeForOutsideRead()
	}
	return s.withNested(ctx, e)
}

// addHomeForOutsideRead lets the agent's own repo judge a read in another that has no manifest.
func (s *splitter) addHomeForOutsideRead() {
	if known := len(s.scopes); !s.scopes[0].Config.Has(config.RepoLayer) {
		home := s.home()
		home.triggers[0].allElsewhere = len(s.scopes) > known
	}
}

func (s *splitter) addCommandLine(ctx context.Context, e *Engine) {
	var parseErr error
	s.script, parseErr = e.parseLine()
	s.home().parseErr, e.onlyReads = parseErr, changesNoFile(s.script)
	aliasErr := s.expandAliases(ctx)
	s.writers = map[*shell.Stream]int{}
	for _, command := range s.script.Commands {
		if command.Output != nil {
			s.writers[command.Output]++
		}
	}
	for at, command := range s.script.Commands {
		involved := []*scope{s.atUnresolved(gitsim.Folder(command))}
		for _, write := range command.Writes {
			if write.Restores != "" && event.PhaseOf(s.event.Name) == event.AfterTool {
				continue // what git has put back is no new work
			}
			kind := fileAccess{
				folder: write.Folder, tree: write.Tree, removes: write.Remove, appends: write.Append,
				restores: write.Restores, content: s.writtenText(command), byGit: command.Program == "git",
				copyOf: sourceOf(command, write), createsOnly: command.Program == "touch", command: &s.script.Commands[at],
			}
			involved = append(involved, s.addFile(write.Path, kind))
		}
		for _, guess := range command.PossibleWrites {
			involved = append(involved, s.addPossibleWrite(guess))
		}
		for _, path := range command.Reads {
			involved[0].addAccess(files.Resolve(path), "", fileAccess{read: true})
		}
		for i, scope := range involved {
			if slices.Index(involved, scope) == i {
				scope.triggers[0].commands = append(scope.triggers[0].commands, command)
			}
		}
	}
	if event.PhaseOf(s.event.Name) == event.BeforeTool {
		s.raiseCommits(ctx, e, parseErr, aliasErr)
		e.noteStartDir(s.script, s.scopes)
	}
}

// writtenText gives the text that `cat > file <<EOF` or `echo words > file` writes.
func (s *splitter) writtenText(command shell.Command) *string {
	// Shells differ in what echo makes of an option or a backslash.
	isUnclear := func(word shell.Word) bool {
		return !word.Known || strings.HasPrefix(word.Text, "-") || strings.Contains(word.Text, `\`)
	}
	switch {
	case len(command.Writes) != 1:
	case command.Program == "cat" && len(command.Args) == 0 && command.Stdin != nil && command.Stdin.Known:
		return &command.Stdin.Text
	case command.Program == "echo" && s.writers[command.Output] == 1 && command.Output.File == command.Writes[0].Path &&
		!slices.ContainsFunc(command.Args, isUnclear):
		return new(strings.Join(shell.Texts(command.Args), " ") + "\n")
	}
	return nil
}

// sourceOf gives the file that a copy puts in a place, or "".
func sourceOf(command shell.Command, write shell.Write) string {
	if len(command.Transfers) == 1 && command.Transfers[0].To == write.Path && !command.Transfers[0].Packs {
		return command.Transfers[0].From
	}
	return ""
}

// addFile notes a file where it really is. A link counts as itself too, since
// some tools replace a link rather than write through it.
func (s *splitter) addFile(path string, kind fileAccess) *scope {
	path = files.Absolute(s.event.Dir, path)
	resolved := s.links.Folder(path)
	if _, err := os.Readlink(resolved); err == nil {
		link := resolved
		resolved = files.Resolve(link)
		holder := s.at(filepath.Dir(link))
		holder.addAccess(link, path, fileAccess{change: kind.change, read: kind.read})
		if kind.removes && !kind.tree {
			return holder
		}
	}
	holder := s.at(filepath.Dir(resolved))
	holder.addAccess(resolved, path, kind)
	if kind.tree && holder != s.home() {
		if _, holdsHome := files.Relative(resolved, s.home().Root); holdsHome {
			s.home().addAccess(s.home().Root, "", kind)
		}
	}
	return holder
}

// at gives the scope of a resolved folder. What lies in no repo is judged by the agent's own.
func (s *splitter) at(dir string) *scope {
	if s.byDir[dir] == nil {
		if found := checkout.Find(dir, config.FileName); found != nil {
			s.byDir[dir] = s.scopeOf(workspace.GoverningCheckout(found))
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
	scope := &scope{Workspace: workspace.OpenCheckout(found)}
	scope.triggers = []*trigger{{name: s.event.Name, workspace: scope.Workspace, script: s.script, call: s.call}}
	s.scopes = append(s.scopes, scope)
	return scope
}

// parseLine reads the event's command line in its own dialect.
func (e *Engine) parseLine() (*shell.Script, error) {
	dialect := shell.Bash
	if e.event.PowerShell {
		dialect = shell.PowerShell
	}
	if e.guessesLine {
		return dialect.Guess(e.event.Command, e.startDir()), nil
	}
	return e.withPlanCommands(dialect.Parse(e.event.Command, e.startDir()))
}
