package risk

import (
	"slices"
	"strings"
	"unicode"

	"planhooks/stdlib/anyof"
	"planhooks/stdlib/git"
)

// A balance weighs the lines that match a gate's Removed: those that a commit
// takes away against those that it brings.
type balance struct {
	lost     int
	lostIn   map[*file]int
	brought  map[string]bool // the words of all lines that came
	removals map[*file][]removal
}

type removal struct {
	line     int
	evidence string
}

func newBalance() balance {
	return balance{lostIn: map[*file]int{}, brought: map[string]bool{}, removals: map[*file][]removal{}}
}

func (b *balance) bring(f *file, line int) {
	b.lost--
	b.lostIn[f]--
	for _, word := range subjectOf(f.Added, line) {
		b.brought[word] = true
	}
}

func (b *balance) take(f *file, line int, evidence string) {
	b.lost++
	b.lostIn[f]++
	b.removals[f] = append(b.removals[f], removal{line, evidence})
}

// missing returns a removal in f that nothing makes up for. A line in another
// file makes up for one only if the two speak of the same thing.
func (b *balance) missing(f *file) (removal, bool) {
	wasBrought := func(word string) bool { return b.brought[word] }
	for _, r := range b.removals[f] {
		if b.lost > 0 || b.lostIn[f] > 0 && !slices.ContainsFunc(subjectOf(f.Removed, r.line), wasBrought) {
			return r, true
		}
	}
	return removal{}, false
}

// subjectOf returns the telling words of a line and of its neighbours, which hold its condition or message.
func subjectOf(lines []git.Line, number int) []string {
	at, _ := slices.BinarySearchFunc(lines, number, func(l git.Line, n int) int { return l.Number - n })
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
