package risk

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"planhooks/stdlib/anyof"
	"planhooks/stdlib/git"
)

// A lazyRegexp is compiled on first use, so that declaring one costs nothing at start-up.
type lazyRegexp struct {
	source   string
	once     sync.Once
	compiled *regexp.Regexp
}

func (l *lazyRegexp) get() *regexp.Regexp {
	l.once.Do(func() { l.compiled = regexp.MustCompile(l.source) })
	return l.compiled
}

// captures returns, for each match, the groups that took part in it, joined by colons.
func (l *lazyRegexp) captures(text string) (all []string) {
	for _, groups := range l.get().FindAllStringSubmatch(text, -1) {
		all = append(all, strings.Trim(strings.Join(groups[1:], ":"), ":"))
	}
	return all
}

func joinLines(lines []git.Line) string {
	var text strings.Builder
	for _, line := range lines {
		text.WriteString(line.Text)
		text.WriteByte('\n')
	}
	return text.String()
}

// indexOf finds a line by its number.
func indexOf(lines []git.Line, number int) (int, bool) {
	if number <= len(lines) && lines[number-1].Number == number {
		return number - 1, true // as in a whole file
	}
	return slices.BinarySearchFunc(lines, number, func(line git.Line, number int) int { return line.Number - number })
}

// closingBracket returns where the bracket that opens at code[open] has closed, or the length of code.
func closingBracket(code string, open int) int {
	depth := 0
	for i := open; i < len(code); i++ {
		switch code[i] {
		case '(', '[', '{':
			depth++
		case ')', ']', '}':
			if depth--; depth == 0 {
				return i + 1
			}
		case '"', '\'':
			i = closingQuote(code, i)
		}
	}
	return len(code)
}

// isLowerASCII is true of a pattern that can name no capital letter, not even by a number or a class.
func isLowerASCII(source string) bool {
	return !strings.ContainsFunc(source, func(r rune) bool { return r >= utf8.RuneSelf || 'A' <= r && r <= 'Z' }) &&
		!anyof.Part(source, `\x`, `\p`, `\0`, `\1`, "[:")
}

// lowerASCII keeps each byte's place, which strings.ToLower may not.
func lowerASCII(text string) string {
	lower := []byte(text)
	for i, c := range lower {
		if isLetter(c) {
			lower[i] |= 0x20
		}
	}
	return string(lower)
}

func isWordRune(r rune) bool { return r < utf8.RuneSelf && isWordByte(byte(r)) }

func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' }

func isWordByte(c byte) bool { return isLetter(c) || '0' <= c && c <= '9' || c == '_' }
