package secret

import "strings"

func isLower(c byte) bool  { return 'a' <= c && c <= 'z' }
func isUpper(c byte) bool  { return 'A' <= c && c <= 'Z' }
func isDigit(c byte) bool  { return '0' <= c && c <= '9' }
func isLetter(c byte) bool { return isLower(c) || isUpper(c) }
func isAlnum(c byte) bool  { return isLetter(c) || isDigit(c) }
func isWord(c byte) bool   { return isAlnum(c) || c == '_' || c == '-' }
func isHex(c byte) bool    { return isDigit(c) || 'a' <= lower(c) && lower(c) <= 'f' }
func isBase64(c byte) bool { return isAlnum(c) || c == '+' || c == '/' || c == '=' }
func isBlank(c byte) bool  { return c == ' ' || c == '\t' }
func isQuote(c byte) bool  { return c == '"' || c == '\'' || c == '`' }

// isVisible reports whether c is printable ASCII other than a space.
func isVisible(c byte) bool { return ' ' < c && c <= '~' }

func isOneOf(c byte, set string) bool { return strings.IndexByte(set, c) >= 0 }

func lower(c byte) byte {
	if isUpper(c) {
		return c + 'a' - 'A'
	}
	return c
}

// byteAt returns s[i], or 0 outside s.
func byteAt(s string, i int) byte {
	if i < 0 || i >= len(s) {
		return 0
	}
	return s[i]
}

// skip returns the end of the run of accepted bytes that starts at s[i].
func skip(s string, i int, accept func(byte) bool) int {
	for i < len(s) && accept(s[i]) {
		i++
	}
	return i
}

// skipBack returns the start of the run of accepted bytes that ends before s[i].
func skipBack(s string, i int, accept func(byte) bool) int {
	for i > 0 && accept(s[i-1]) {
		i--
	}
	return i
}

func all(s string, accept func(byte) bool) bool { return skip(s, 0, accept) == len(s) }
