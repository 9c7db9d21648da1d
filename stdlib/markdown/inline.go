package markdown

import (
	"strings"
	"unicode/utf8"
)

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

// CutHeading reads "## title". The level is 0 if text is no heading.
func CutHeading(text string) (level int, title string) {
	title = strings.TrimLeft(text, "#")
	level = len(text) - len(title)
	if level == 0 || level > 6 || level == 1 && !StartsWithAny(title, Spaces) {
		return 0, ""
	}
	return level, strings.TrimSpace(title)
}

// OpensFence reports whether text starts or ends a code fence.
func OpensFence(text string) bool {
	if strings.HasPrefix(text, "```") {
		return !strings.Contains(strings.TrimLeft(text, "`"), "`")
	}
	return strings.HasPrefix(text, "~~~")
}

// CutFence splits a line that OpensFence accepts into its marker and its language.
func CutFence(text string) (marker, info string) {
	info = strings.TrimLeft(text, text[:1])
	return text[:len(text)-len(info)], strings.TrimSpace(info)
}

// CutBullet removes a list marker, numbered or not.
func CutBullet(text string) (rest string, ok bool) {
	rest = strings.TrimLeft(text, Digits)
	markers := "-*+•"
	if len(rest) < len(text) {
		markers = ".)"
	}
	if !StartsWithAny(rest, markers) {
		return text, false
	}
	_, size := utf8.DecodeRuneInString(rest)
	if rest = rest[size:]; !StartsWithAny(rest, Spaces) {
		return text, false
	}
	return strings.TrimSpace(rest), true
}

// CutCheckbox reads "- [x] rest".
func CutCheckbox(text string) (done bool, rest string, ok bool) {
	text, bulleted := CutBullet(text)
	if !bulleted || !strings.HasPrefix(text, "[") {
		return false, "", false
	}
	mark, rest, closed := strings.Cut(text[1:], "]")
	if mark = strings.TrimSpace(mark); !closed || len(mark) > 1 || StartsWithAny(rest, "([:") {
		return false, "", false
	}
	return mark == "x" || mark == "X", rest, true
}

// maxKeyBytes keeps a sentence with a colon from counting as a field.
const maxKeyBytes = 32

// CutField reads "key: value", with or without a bullet and bold marks. The key is lower case, with _ between words.
func CutField(text string) (key, value string, ok bool) {
	text, _ = CutBullet(text)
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
	key = strings.Trim(key, "*_"+Spaces)
	for i := range len(key) {
		if !IsLetter(key[i]) && !StartsWithAny(key[i:], "_- ()") {
			return "", "", false
		}
	}
	key = strings.ReplaceAll(strings.ReplaceAll(strings.ToLower(key), " ", "_"), "-", "_")
	return key, strings.TrimSpace(value), key != ""
}

// CutSpan reads the code span at the start of text.
func CutSpan(text string) (content, rest string, ok bool) {
	if !strings.HasPrefix(text, "`") {
		return "", text, false
	}
	return strings.Cut(text[1:], "`")
}

// WithoutComments removes the HTML comments that open and close on this line outside code spans.
func WithoutComments(text string) string {
	if !strings.Contains(text, "<!--") {
		return strings.TrimSpace(text)
	}
	var kept strings.Builder
	for text != "" {
		size := 1
		if _, rest, ok := CutSpan(text); ok {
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
