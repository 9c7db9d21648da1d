package plan

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	digits = "0123456789"
	spaces = " \t\u00a0"
	dashes = "-–—"
)

func isDigit(c byte) bool  { return '0' <= c && c <= '9' }
func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' }

func isNumber(s string) bool { return s != "" && strings.TrimLeft(s, digits) == "" }

func isWordRune(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

func startsWithAny(s, chars string) bool {
	r, size := utf8.DecodeRuneInString(s)
	return size > 0 && strings.ContainsRune(chars, r)
}

func hasPrefixFold(s, prefix string) bool {
	return len(s) >= len(prefix) && strings.EqualFold(s[:len(prefix)], prefix)
}

// cutWord removes a whole word, in any letter case, from the start of s.
func cutWord(s, word string) (rest string, ok bool) {
	if !hasPrefixFold(s, word) {
		return s, false
	}
	rest = s[len(word):]
	next, _ := utf8.DecodeRuneInString(rest)
	return rest, !isWordRune(next)
}

func indentOf(raw string) int {
	width := 0
	for _, r := range raw {
		switch r {
		case ' ', '\u00a0':
			width++
		case '\t':
			width += 4
		default:
			return width
		}
	}
	return width
}

func cutHeading(text string) (level int, title string) {
	title = strings.TrimLeft(text, "#")
	level = len(text) - len(title)
	if level == 0 || level > 6 || level == 1 && !startsWithAny(title, spaces) {
		return 0, ""
	}
	return level, strings.TrimSpace(title)
}

func opensFence(text string) bool {
	if strings.HasPrefix(text, "```") {
		return !strings.Contains(strings.TrimLeft(text, "`"), "`")
	}
	return strings.HasPrefix(text, "~~~")
}

func cutFence(text string) (marker, info string) {
	info = strings.TrimLeft(text, text[:1])
	return text[:len(text)-len(info)], strings.TrimSpace(info)
}

// cutBullet removes a list marker, numbered or not.
func cutBullet(text string) (rest string, ok bool) {
	rest = strings.TrimLeft(text, digits)
	markers := "-*+•"
	if len(rest) < len(text) {
		markers = ".)"
	}
	if !startsWithAny(rest, markers) {
		return text, false
	}
	_, size := utf8.DecodeRuneInString(rest)
	if rest = rest[size:]; !startsWithAny(rest, spaces) {
		return text, false
	}
	return strings.TrimSpace(rest), true
}

// cutCheckbox reads "- [x] rest".
func cutCheckbox(text string) (done bool, rest string, ok bool) {
	text, bulleted := cutBullet(text)
	if !bulleted || !strings.HasPrefix(text, "[") {
		return false, "", false
	}
	mark, rest, closed := strings.Cut(text[1:], "]")
	if mark = strings.TrimSpace(mark); !closed || len(mark) > 1 || startsWithAny(rest, "([:") {
		return false, "", false
	}
	return mark == "x" || mark == "X", rest, true
}

// maxKeyBytes keeps a sentence with a colon from counting as a field.
const maxKeyBytes = 32

// cutField reads "key: value", with or without a bullet and bold marks. The key is lower case, with _ between words.
func cutField(text string) (key, value string, ok bool) {
	text, _ = cutBullet(text)
	colon := strings.IndexByte(text[:min(len(text), maxKeyBytes)], ':')
	if colon < 0 {
		return "", "", false
	}
	key, value = text[:colon], strings.TrimSpace(text[colon+1:])
	if bold := key[:len(key)-len(strings.TrimLeft(key, "*_"))]; !strings.HasSuffix(strings.TrimSpace(key), bold) {
		if after, closed := strings.CutPrefix(value, bold); closed {
			value = after
		} else {
			value = strings.Replace(value, bold, "", 1)
		}
	}
	key = strings.Trim(key, "*_"+spaces)
	for i := range len(key) {
		if !isLetter(key[i]) && !startsWithAny(key[i:], "_- ()") {
			return "", "", false
		}
	}
	key = strings.ReplaceAll(strings.ReplaceAll(strings.ToLower(key), " ", "_"), "-", "_")
	return key, strings.TrimSpace(value), key != ""
}

// cutSpan reads the code span at the start of text.
func cutSpan(text string) (content, rest string, ok bool) {
	if !strings.HasPrefix(text, "`") {
		return "", text, false
	}
	return strings.Cut(text[1:], "`")
}

// withoutComments removes the HTML comments that open and close on this line outside code spans.
func withoutComments(text string) string {
	if !strings.Contains(text, "<!--") {
		return strings.TrimSpace(text)
	}
	var kept strings.Builder
	for text != "" {
		size := 1
		if _, rest, ok := cutSpan(text); ok {
			size = len(text) - len(rest)
		} else if strings.HasPrefix(text, "<!--") {
			_, rest, closed := strings.Cut(text, "-->")
			if closed {
				text = rest
				continue
			}
			size = len(text)
		}
		kept.WriteString(text[:size])
		text = text[size:]
	}
	return strings.TrimSpace(kept.String())
}
