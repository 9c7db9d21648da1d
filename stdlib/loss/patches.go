package loss

import (
	"slices"

	"planhooks/stdlib/files"
	"planhooks/stdlib/gitsim"
	"planhooks/stdlib/shell"
)

// patch is the output of a git diff on the line. Any other patch holds its changes itself, so reversing it loses nothing.
type patch struct {
	older    map[string]*node // by path, what each file was before its changes
	reversed bool             // by git diff -R
	filtered bool             // a program may have dropped some of it
	blocked  bool             // a file that it would bring back is still there, so git refuses all of it
}

// diff follows git diff. A file that takes its output then holds the changes.
func (c *checkout) diff(g gitsim.Command, output *shell.Stream) {
	args := g.Args
	if output == nil || args.Has("--stat --numstat --shortstat --name-only --name-status --quiet --no-index") {
		return
	}
	revision, paths, _ := c.splitRevision(args)
	specs, older := c.pathspecs(g, paths), c.treeOf(c.head)
	if revision != nil {
		older = c.treeOf(revision)
	} else if !args.Has("--cached --staged") {
		older = c.index
	}
	changes, newer := patch{older: map[string]*node{}, reversed: args.Has("-R")}, &node{}
	for _, name := range c.changes() {
		now := c.file(name)
		if args.Has("--cached --staged") {
			now = c.staged(name)
		}
		switch {
		case !specs.surelyTake(name):
		case c.staged(name) == nil:
			changes.blocked = changes.blocked || c.in(older, name) != nil && c.file(name) != nil
		case !same(now, c.in(older, name)):
			changes.older[c.absolute(name)], newer.parts = c.in(older, name), append(newer.parts, now)
		}
	}
	if c.patches[placeOf(output)] = changes; output.File != "" {
		c.pack(newer, files.Resolve(output.File))
	}
}

// placeOf is the same for all the streams that open one file.
func placeOf(stream *shell.Stream) any {
	if stream != nil && stream.File != "" {
		return files.Resolve(stream.File)
	}
	return stream
}

// readApply returns the arguments of git apply or patch, if the command is one of them and changes the work tree.
func readApply(command shell.Command) (args shell.Arguments, applies bool) {
	switch command.Program {
	case "git":
		g := gitsim.ReadCommand(command)
		reports := g.Args.Has("--check --stat --numstat --summary") && !g.Args.Has("--apply")
		return g.Args, g.Name == "apply" && !reports && !g.Args.Has("--cached")
	case "patch":
		args = shell.OptionsOf("patch").Read(command.Args)
		return args, !args.Has("--dry-run -b --backup -o --output")
	}
	return args, false
}

// takesChangesBack reports whether a command may undo what an earlier git diff has printed.
func takesChangesBack(command shell.Command, diff gitsim.Command) bool {
	if diff.Name == "" {
		return false
	}
	args, applies := readApply(command)
	return applies && args.Has("-R --reverse") != diff.Args.Has("-R")
}

// followPatch applies a patch that the line has made, or hands it on through a pipe.
func (m *model) followPatch(command shell.Command) {
	if len(m.patches) == 0 {
		return
	}
	args, applies := readApply(command)
	sources := append(slices.Clip(command.Substitutions), command.Input)
	for _, name := range slices.Concat(args.Operands, args.Values("-i --input")) {
		sources = append(sources, &shell.Stream{File: files.Absolute(command.Dir, name.Text)})
	}
	for _, source := range sources {
		switch p, found := m.patches[placeOf(source)]; {
		case !found:
		case !applies && command.Output != nil:
			p.filtered = true
			m.patches[placeOf(command.Output)] = p
		case p.blocked && !p.filtered && command.Program == "git" && len(args.Options) <= 1:
		case applies && args.Has("-R --reverse") != p.reversed:
			m.cause.uncertain = p.filtered || args.Has("--include --exclude")
			for path, older := range p.older {
				m.replace(path, older)
			}
		}
	}
}
