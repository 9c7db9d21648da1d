package journal

import (
	"strings"
	"unicode"
)

// Longer numbers are more often data than a count or a line.
const maxDigits = 3

// OwnWords gives a message's first line without what its rule may have taken from
// a file. It keeps the words of the rule's own text, small numbers and the names
// of files, and puts "…" for the rest.
func OwnWords(message, own string, isFile func(path string) bool) string {
	isForeign := func(word string) bool {
		isCount := len(word) <= maxDigits && strings.Trim(word, "0123456789") == ""
		return !isCount && !strings.Contains(own, word)
	}
	var kept []string
	for field := range strings.FieldsSeq(headline(message)) {
		words := field
		path, place, _ := strings.Cut(strings.TrimRight(strings.TrimLeft(field, "`'\"("), "`'\").,;"), ":")
		if strings.ContainsAny(path, "./") && isFile(path) {
			words = strings.TrimLeft(place, "0123456789")
		}
		for word := range strings.FieldsFuncSeq(words, isPunctuation) {
			if isForeign(word) {
				field = "…"
			}
		}
		if field != "…" || len(kept) == 0 || kept[len(kept)-1] != field {
			kept = append(kept, field)
		}
	}
	return strings.Join(kept, " ")
}

func isPunctuation(c rune) bool { return !unicode.IsLetter(c) && !unicode.IsNumber(c) }
