package risk

import (
	"iter"
	"strings"

	"planhooks/stdlib/anyof"
	"planhooks/stdlib/git"
)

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
	return strings.IndexByte("([,=&|+\\", line.Text[len(line.Text)-1]) >= 0 || strings.IndexByte(")].", next.Text[0]) >= 0 ||
		anyof.Suffix(line.Text, "({", ", {")
}

// A stock counts the lines and the wrapped statements on one side of a commit.
type stock map[uint64]int32

func (s stock) add(code []git.Line) {
	for statement := range statements(code) {
		for _, line := range statement {
			if line.Text != "" {
				s[fingerprintOf(line.Text).sum]++
			}
		}
		if len(statement) > 1 {
			s[wholeOf(statement)]++
		}
	}
}

func wholeOf(statement []git.Line) (sum uint64) {
	for _, line := range statement {
		f := fingerprintOf(line.Text)
		sum = sum*f.scale + f.sum
	}
	return sum
}

// take uses up one copy, so that a line which moved once and was also copied counts as new.
func (s stock) take(sum uint64) bool {
	if s[sum] == 0 {
		return false
	}
	s[sum]--
	return true
}

// dropMoved blanks the lines of code that the other side of the commit has too.
func (s stock) dropMoved(code []git.Line) {
	if len(s) == 0 {
		return
	}
	for statement := range statements(code) {
		whole := len(statement) > 1 && s.take(wholeOf(statement))
		for i, line := range statement {
			if s.take(fingerprintOf(line.Text).sum) || whole {
				statement[i].Text = ""
			}
		}
	}
}
