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

// Past this many entries, the rest of the folders that a line's guesses name is not looked at.
const maxGuessedEntries = 5000

// guess is a shell.PossibleWrite in one workspace.
type guess struct {
	shell.PossibleWrite
	place   touch   // its folder, or its one file
	standIn touch   // its one file, or a name such as vendor/*.go for whatever it writes
	present []touch // the files that it may mean; nil until a rule needs them
}

// addGuess notes a write that the line places but does not name.
func (s *splitter) addGuess(found shell.PossibleWrite) *scope {
	found.Path = files.Resolve(found.Path)
	standIn := filepath.Join(found.Path, found.Pattern)
	holder := s.at(filepath.Dir(standIn))
	o := holder.occasions[0]
	o.guesses = append(o.guesses, &guess{PossibleWrite: found, place: holder.locate(found.Path, touch{}), standIn: holder.locate(standIn, touch{})})
	return holder
}

// guessed gives what the rule's paths take of a guess. A command that may write anywhere in the
// repo says nothing of any one folder, and a rule on all files of a kind is spared mere chances.
func (r *run) guessed(g *guess) (taken []touch) {
	if len(r.rule.Paths) == 0 {
		return nil
	}
	before, atRoot := !event.FollowsTool(r.occasion.name), g.place.path == "."
	if !atRoot && r.takesFile(g.standIn) {
		if before || !r.takesAnywhere(g.standIn) {
			return []touch{g.standIn}
		}
		return nil
	}
	if atRoot && !g.Everywhere {
		return nil
	}
	formatsFolder := before && !atRoot && g.Endings != nil
	for _, file := range r.occasion.presentIn(g) {
		if r.takesFile(file) && (formatsFolder || !r.takesAnywhere(file)) {
			taken = append(taken, file)
		}
	}
	return taken
}

// takesAnywhere reports whether the rule takes a file by its name alone, in a folder that no glob names.
func (r *run) takesAnywhere(file touch) bool {
	elsewhere := "\x00/" + path.Base(file.absolute)
	return r.takesFile(touch{absolute: "/" + elsewhere, path: elsewhere})
}

// presentIn lists the files of a guess's folder that fit it, in the repo only.
func (o *occasion) presentIn(g *guess) []touch {
	if g.present != nil || g.Pattern == "" || g.place.path == "" || o.listed >= maxGuessedEntries {
		return g.present
	}
	var candidates []touch
	if g.Everywhere {
		candidates = o.walk(touch{absolute: g.place.absolute, byGit: true})
	} else if folder, err := os.Open(g.Path); err == nil {
		entries, _ := folder.ReadDir(maxGuessedEntries - o.listed)
		o.listed += len(entries)
		folder.Close()
		for _, entry := range entries {
			if !entry.IsDir() {
				candidates = append(candidates, o.workspace.locate(filepath.Join(g.Path, entry.Name()), touch{}))
			}
		}
	}
	g.present = []touch{}
	for _, file := range candidates {
		name := path.Base(file.absolute)
		if doublestar.MatchUnvalidated(g.Pattern, name) && (g.Endings == nil || anyof.Suffix(name, g.Endings...)) {
			g.present = append(g.present, file)
		}
	}
	return g.present
}
