package testdiff

import (
	"bytes"
	"math"
	"strings"
)

// statement is a line of code without its comments, or the part of one after a { or a ;.
type statement struct {
	text   string // of a string that spans lines, only the first
	offset int
	line   int
	depth  int // the brackets that are open at its start
	indent int
}

// holds reports whether a later statement is nested in this one.
func (s statement) holds(later statement) bool {
	return later.depth > s.depth || later.depth == s.depth && later.indent > s.indent
}

// statements cuts a text up.
func (l *language) statements(text string) (all []statement) {
	var code []byte
	current, line, depth := statement{line: 1}, 1, 0
	cut := func(next, indent int) {
		if current.text = strings.TrimSpace(string(code)); current.text != "" {
			all = append(all, current)
		}
		code, current = code[:0], statement{offset: next, line: line, depth: depth, indent: indent}
	}
	for at := 0; at < len(text); at++ {
		if length, isComment := l.opaque(text[at:], code); length > 0 {
			part := text[at : at+length]
			if firstLine, _, _ := strings.Cut(part, "\n"); !isComment {
				code = append(code, firstLine...)
			}
			at, line = at+length-1, line+strings.Count(part, "\n")
			continue
		}
		switch c := text[at]; c {
		case '\n':
			line++
			cut(at+1, len(text[at+1:])-len(strings.TrimLeft(text[at+1:], " \t")))
		case '{':
			depth++
			cut(at+1, math.MaxInt)
		case ';':
			cut(at+1, current.indent)
		case '(', '[':
			depth, code = depth+1, append(code, c)
		case ')', ']', '}':
			depth, code = depth-1, append(code, c)
		default:
			code = append(code, c)
		}
	}
	cut(0, 0)
	return all
}

// opaque gives the length of the comment, string or regular expression that a text starts with, or 0.
func (l *language) opaque(text string, before []byte) (length int, isComment bool) {
	switch c := text[0]; {
	case c != '/' && c != '#' && c != '"' && c != '\'' && c != '`':
		return 0, false
	case l.hashComments && c == '#', !l.hashComments && strings.HasPrefix(text, "//"):
		comment, _, _ := strings.Cut(text, "\n")
		return len(comment), !strings.HasPrefix(comment, "//go:build")
	case !l.hashComments && strings.HasPrefix(text, "/*"):
		comment, _, _ := strings.Cut(text, "*/")
		return min(len(comment)+2, len(text)), true
	case strings.HasPrefix(text, `"""`), l.hashComments && strings.HasPrefix(text, "'''"):
		return quoted(text, text[:3], true, true), false
	case c == '`':
		return quoted(text, "`", l.regexLiterals, !l.hashComments), false
	case c == '#', c == '/' && (!l.regexLiterals || !startsOperand(before)):
		return 0, false
	}
	return quoted(text, text[:1], true, false), false
}

func startsOperand(before []byte) bool {
	before = bytes.TrimRight(before, " \t")
	return len(before) == 0 || strings.IndexByte("(,=:[!&|?~", before[len(before)-1]) >= 0
}

// quoted is 0 for a quote that is not closed, such as an apostrophe or a lifetime.
func quoted(text, quote string, escapes, spansLines bool) int {
	for at := len(quote); at < len(text) && (spansLines || text[at] != '\n'); at++ {
		if text[at] == '\\' && escapes {
			at++
		} else if strings.HasPrefix(text[at:], quote) {
			return at + len(quote)
		}
	}
	return 0
}
