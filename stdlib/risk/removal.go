package risk

import (
	"slices"
	"strings"
	"sync"
	"unicode"

	"planhooks/stdlib/anyof"
	"planhooks/stdlib/git"
)

// checkRemovals finds the lines that match a gate's Removed and that nothing makes up for.
// A line in another file makes up for one only if the two speak of the same thing.
func (s *scan) checkRemovals() {
	for _, g := range s.gates {
		added, removed := map[*file][]lineMatch{}, map[*file][]lineMatch{}
		lost := 0
		for _, f := range s.files {
			if len(f.removables) == 0 {
				continue
			}
			added[f] = g.removablesOn(f, &f.new)
			removed[f] = slices.DeleteFunc(g.removablesOn(f, &f.old), func(m lineMatch) bool {
				return !f.old.isCode(m.line) || g.Name == "weakening-validation" && !s.stillMatters(f, m.line)
			})
			lost += len(removed[f]) - len(added[f])
		}
		addedWords := sync.OnceValue(func() map[string]bool { return subjectsOf(added) })
		isAdded := func(word string) bool { return addedWords()[word] }
		for f, matches := range removed {
			for _, m := range matches {
				if lost > 0 || len(matches) > len(added[f]) && !slices.ContainsFunc(subjectOf(f.Removed, m.line.Number), isAdded) {
					g.note(f, m.line.Number, "removes "+m.evidence())
				}
			}
		}
	}
}

// removablesOn counts a line that opens a block and the line below as one: "if not valid:" and its raise.
func (g *gateScan) removablesOn(f *file, side *side) (found []lineMatch) {
	below := 0
	for _, m := range f.removables {
		if m.gate == g && m.side == side && m.line.Number != below {
			if found = append(found, m); anyof.Suffix(m.line.Text, ":", "{") {
				below = m.line.Number + 1
			}
		}
	}
	return found
}

func subjectsOf(added map[*file][]lineMatch) map[string]bool {
	words := map[string]bool{}
	for f, matches := range added {
		for _, m := range matches {
			for _, word := range subjectOf(f.Added, m.line.Number) {
				words[word] = true
			}
		}
	}
	return words
}

// subjectOf returns the distinctive words of a line and of its neighbours, which hold its condition or message.
func subjectOf(lines []git.Line, number int) []string {
	at, _ := indexOf(lines, number)
	var words []string
	for _, l := range lines[max(at-1, 0):min(at+2, len(lines))] {
		if number-1 <= l.Number && l.Number <= number+1 && len(l.Text) <= maxLineBytes {
			words = append(words, strings.FieldsFunc(strings.ToLower(l.Text), func(r rune) bool { return !unicode.IsLetter(r) })...)
		}
	}
	return slices.DeleteFunc(words, func(word string) bool {
		return len(word) < 3 || anyof.Suffix(word, "error", "errors", "errorf", "exception") || slices.Contains(commonWords, word)
	})
}

// commonWords stand in checks of every subject.
var commonWords = []string{
	"raise", "throw", "return", "assert", "new", "not", "and", "nil", "none", "null", "err", "fmt", "len", "self", "this",
	"the", "must", "invalid", "required",
}
