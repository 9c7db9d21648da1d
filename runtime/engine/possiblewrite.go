package engine

import (
	"os"
	"path"
	"path/filepath"

	"github.com/bmatcuk/doublestar/v4"

	"planhooks/runtime/event"
	"planhooks/stdlib/anyof"
	"planhooks/stdlib/files"
	"planhooks/stdlib/shell"
)

// Past this many entries, the rest of the folders that a line may write to is not looked at.
const maxListedEntries = 5000

// possibleWrite is a shell.PossibleWrite in one workspace.
type possibleWrite struct {
	shell.PossibleWrite
	place       fileAccess   // its folder, or its one file
	placeholder fileAccess   // its one file, or a name such as vendor/*.go for whatever it writes
	present     []fileAccess // the files that it may mean; nil until a rule needs them
}

// addPossibleWrite notes a write whose folder the line shows, but not its files, as in `gofmt -w src`.
func (s *splitter) addPossibleWrite(found shell.PossibleWrite) *scope {
	found.Path = files.Resolve(found.Path)
	placeholder := filepath.Join(found.Path, found.Pattern)
	holder := s.at(filepath.Dir(placeholder))
	t := holder.triggers[0]
	t.possibleWrites = append(t.possibleWrites, &possibleWrite{
		PossibleWrite: found,
		place:         locate(holder.Workspace, found.Path, fileAccess{}),
		placeholder:   locate(holder.Workspace, placeholder, fileAccess{}),
	})
	return holder
}

// possiblyWritten gives the files of a possible write that the rule's paths match. It leaves out two
// kinds that would only be noise: those of a command that merely runs in the repo's root, and those that
// match by name alone (**/*.py), unless the command is about to write to a folder that it names.
func (r *run) possiblyWritten(write *possibleWrite) (taken []fileAccess) {
	if len(r.rule.Paths) == 0 {
		return nil
	}
	before, atRoot := event.PhaseOf(r.trigger.name) != event.AfterTool, write.place.path == "."
	if !atRoot && r.matchesFile(write.placeholder) {
		if before || !r.matchesByName(write.placeholder) {
			return []fileAccess{write.placeholder}
		}
		return nil
	}
	if atRoot && !write.Everywhere {
		return nil
	}
	formatsFolder := before && !atRoot && write.Endings != nil
	for _, file := range r.trigger.presentIn(write) {
		if r.matchesFile(file) && (formatsFolder || !r.matchesByName(file)) {
			taken = append(taken, file)
		}
	}
	return taken
}

// matchesByName reports whether the rule's paths would match a file of this name in any folder.
func (r *run) matchesByName(file fileAccess) bool {
	elsewhere := "\x00/" + path.Base(file.absolute)
	return r.matchesFile(fileAccess{absolute: "/" + elsewhere, path: elsewhere})
}

// presentIn lists the files of a possible write's folder that fit its pattern, in the repo only.
func (t *trigger) presentIn(write *possibleWrite) []fileAccess {
	if write.present != nil || write.Pattern == "" || write.place.path == "" || t.listed >= maxListedEntries {
		return write.present
	}
	var candidates []fileAccess
	if write.Everywhere {
		candidates = t.walk(fileAccess{absolute: write.place.absolute, byGit: true})
	} else if folder, err := os.Open(write.Path); err == nil {
		entries, _ := folder.ReadDir(maxListedEntries - t.listed)
		t.listed += len(entries)
		folder.Close()
		for _, entry := range entries {
			if !entry.IsDir() {
				candidates = append(candidates, locate(t.workspace, filepath.Join(write.Path, entry.Name()), fileAccess{}))
			}
		}
	}
	write.present = []fileAccess{}
	for _, file := range candidates {
		name := path.Base(file.absolute)
		if doublestar.MatchUnvalidated(write.Pattern, name) && (write.Endings == nil || anyof.Suffix(name, write.Endings...)) {
			write.present = append(write.present, file)
		}
	}
	return write.present
}
