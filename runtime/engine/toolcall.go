package engine

import (
	"os"
	"path/filepath"

	"planhooks/runtime/event"
	"planhooks/stdlib"
	"planhooks/stdlib/files"
	"planhooks/stdlib/reads"
	"planhooks/stdlib/shell"
)

// toolCall is what the triggers of one call share, in whichever workspace.
type toolCall struct {
	judgedBy map[string]bool // the rules with `anywhere` that have run on it already
	read     []reads.File    // by its shell line; nil until a rule needs them
}

func (c *toolCall) noteJudged(rule string) {
	if c.judgedBy == nil {
		c.judgedBy = map[string]bool{}
	}
	c.judgedBy[rule] = true
}

// commands gives the commands that the rule sees: those of its workspace, or with `anywhere` the whole line's.
func (r *run) commands() []shell.Command {
	if t := r.trigger; r.rule.Anywhere && t.script != nil {
		return t.script.Commands
	}
	return r.trigger.commands
}

func (t *trigger) readByLine() []reads.File {
	if t.call == nil || t.script == nil {
		return nil
	} else if t.call.read == nil {
		t.call.read = append([]reads.File{}, reads.Files(t.script)...)
	}
	return t.call.read
}

// readAccesses gives a read of a file by its resolved path, and a second by the given path if that goes through a link.
func (t *trigger) readAccesses(path string) []fileAccess {
	if !filepath.IsAbs(path) { // only the shell knows its folder
		return []fileAccess{{absolute: path, path: path, read: true}}
	}
	places := []fileAccess{locate(t.workspace, files.Resolve(path), fileAccess{read: true})}
	if named := filepath.Clean(path); filepath.ToSlash(named) != places[0].absolute {
		places = append(places, locate(t.workspace, named, fileAccess{read: true}))
	}
	return places
}

// readByLine gives what the shell line reads. A folder that it searches goes by a name such as keys/*.
func (r *run) readByLine() (read []fileAccess) {
	for _, file := range r.trigger.readByLine() {
		if !file.Folder {
			read = append(read, r.trigger.readAccesses(file.Path)...)
		} else if all := r.trigger.readAccesses(filepath.Join(file.Path, "*"))[0]; !r.matchesByName(all) && len(r.rule.Paths) > 0 {
			read = append(read, all)
		}
	}
	return read
}

// Printed implements stdlib.Effects.
func (r *run) Printed() (printed []stdlib.PrintedFile) {
	ev, all := &r.engine.event, r.trigger.readByLine()
	if ev.Tool == event.Read {
		for _, path := range ev.Reads {
			all = append(all, reads.File{Path: files.Absolute(ev.Dir, path), Printed: true})
		}
	}
	for _, file := range all {
		if !file.Printed {
			continue
		}
		for _, place := range r.trigger.readAccesses(file.Path) {
			if len(r.rule.Prints) > 0 && !r.matchesGlobs(r.rule.Prints, place) {
				continue
			}
			if info, err := os.Stat(file.Path); ev.Tool != event.Read || err == nil && !info.IsDir() {
				printed = append(printed, stdlib.PrintedFile{File: file, Name: place.name()})
			}
			break
		}
	}
	return printed
}
