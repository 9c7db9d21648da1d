package markdown

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Sets of characters, for trimming.
const (
	Digits = "0123456789"
	Spaces = " \t\u00a0"
	Dashes = "-–—"
)

// IsDigit reports whether c is an ASCII digit.
func IsDigit(c byte) bool { return '0' <= c && c <= '9' }

// IsLetter reports whether c is an ASCII letter.
func IsLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' }

// IsNumber reports whether s is nothing but digits.
func IsNumber(s string) bool { return s != "" && strings.TrimLeft(s, Digits) == "" }

// IsWordRune reports whether r is a letter or digit of any script.
func IsWordRune(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

// StartsWithAny reports whether s starts with one of the characters.
func StartsWithAny(s, chars string) bool {
	r, size := utf8.DecodeRuneInString(s)
	return size > 0 && strings.ContainsRune(chars, r)
}

// HasPrefixFold is strings.HasPrefix in any letter case.
func HasPrefixFold(s, prefix string) bool {
	return len(s) >= len(prefix) && strings.EqualFold(s[:len(prefix)], prefix)
}

// CutWord removes a whole word, in any letter case, from the start of s.
func CutWord(s, word string) (rest string, ok bool) {
	if !HasPrefixFold(s, word) {
		return s, false
	}
	rest = s[len(word):]
	next, _ := utf8.DecodeRuneInString(rest)
	return rest, !IsWordRune(next)
}
