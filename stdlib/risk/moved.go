package risk

import (
	"iter"
	"slices"
	"strings"

	"planhooks/stdlib/anyof"
	"planhooks/stdlib/git"
)

// dropMoved empties the lines of code that the other side of the commit has too.
func dropMoved(files []*file) {
	var addedLines, removedLines int
	for _, f := range files {
		addedLines, removedLines = addedLines+len(f.new.code), removedLines+len(f.old.code)
	}
	if addedLines == 0 || removedLines == 0 {
		return
	}
	added, removed := make(lineCounts, addedLines), make(lineCounts, removedLines)
	for _, f := range files {
		added.add(f.new.code)
		removed.add(f.old.code)
	}
	for _, f := range files {
		removed.drop(f.new.code)
		added.drop(f.old.code)
	}
}

// A fingerprint identifies code whatever its indentation, wrapping, kind of
// quotes and trailing commas. It is a polynomial hash, so that the fingerprint
// of a statement follows from those of its lines.
type fingerprint struct{ sum, scale uint64 }

func fingerprintOf(code string) fingerprint {
	const prime = 1099511628211
	f := fingerprint{scale: 1}
	for i := range len(code) {
		switch c := code[i]; c {
		case ' ', '\t', ',', ';', '"', '\'', '\\':
		default:
			f = fingerprint{f.sum*prime + uint64(c), f.scale * prime}
		}
	}
	return f
}

// then returns the fingerprint of two pieces of code in a row.
func (f fingerprint) then(next fingerprint) fingerprint {
	return fingerprint{f.sum*next.scale + next.sum, f.scale * next.scale}
}

// statements yields each group of lines that a formatter could have made of one.
func statements(code []git.Line) iter.Seq[[]git.Line] {
	return func(yield func([]git.Line) bool) {
		start := 0
		for end := 1; end <= len(code); end++ {
			if end == len(code) || !continues(code[end-1], code[end]) {
				if !yield(code[start:end]) {
					return
				}
				start = end
			}
		}
	}
}

func continues(line, next git.Line) bool {
	if next.Number != line.Number+1 || line.Text == "" || next.Text == "" {
		return false
	}
	switch line.Text[len(line.Text)-1] {
	case '(', '[', ',', '=', '&', '|', '+', '\\':
		return true
	case '{', '>':
		return anyof.Suffix(line.Text, "({", ", {", "=>")
	case ':': // A key's value may stand on the next line.
		key, rest := cutWord(line.Text)
		return rest == ":" && !anyof.Word(key, statementWords)
	}
	return strings.IndexByte(")].?:&|+<>=", next.Text[0]) >= 0 || anyof.Prefix(next.Text, "and ", "or ", "!= ")
}

// lineCounts counts the lines and the wrapped statements on one side of a commit.
type lineCounts map[uint64]int32

func (c lineCounts) add(code []git.Line) {
	for statement := range statements(code) {
		for _, line := range statement {
			if line.Text != "" {
				c[fingerprintOf(line.Text).sum]++
			}
		}
		if len(statement) > 1 {
			c[wholeOf(statement)]++
			if bare, ok := unbracketed(statement); ok {
				c[bare]++
			}
		}
	}
}

func wholeOf(statement []git.Line) uint64 {
	var whole fingerprint
	for _, line := range statement {
		whole = whole.then(fingerprintOf(line.Text))
	}
	return whole.sum
}

// unbracketed is wholeOf without the brackets that a formatter puts around a long condition or value.
func unbracketed(statement []git.Line) (sum uint64, ok bool) {
	first, last := statement[0].Text, statement[len(statement)-1].Text
	if !anyof.Suffix(first, "= (", "if (", "return (") || !anyof.Word(last, ") ): );") {
		return 0, false
	}
	bare := slices.Clone(statement)
	bare[0].Text, bare[len(bare)-1].Text = first[:len(first)-1], last[1:]
	return wholeOf(bare), true
}

func (c lineCounts) takeWhole(statement []git.Line) bool {
	if c.take(wholeOf(statement)) {
		return true
	}
	bare, ok := unbracketed(statement)
	return ok && c.take(bare)
}

// take uses up one copy, so that a line which moved once and was also copied counts as new.
func (c lineCounts) take(sum uint64) bool {
	if c[sum] == 0 {
		return false
	}
	c[sum]--
	return true
}

// drop empties the lines of code that were counted.
func (c lineCounts) drop(code []git.Line) {
	for statement := range statements(code) {
		whole := len(statement) > 1 && c.takeWhole(statement)
		for i, line := range statement {
			if c.take(fingerprintOf(line.Text).sum) || whole {
				statement[i].Text = ""
			}
		}
	}
}
