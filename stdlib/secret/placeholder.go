package secret

import (
	"html"
	"net/url"
	"strings"

	"planhooks/stdlib/anyof"
)

// fillers give away a made-up value. Each is long enough not to turn up in a random one.
var fillers = [...]string{
	"example", "sample", "placeholder", "changeme", "change_me", "change-me", "redacted", "replace", "dummy",
	"your_", "your-", "xxxxx", "abcdefg", "1234567", "0000000", "deadbeef", "....", "***",
}

// isPlaceholder reports whether a value stands in for a secret: filler, a
// template to fill in, or a credential that a provider's manual publishes.
func isPlaceholder(value string) bool {
	for _, filler := range fillers {
		if strings.Contains(value, filler) || strings.Contains(value, strings.ToUpper(filler)) {
			return true
		}
	}
	return isTemplate(value) || isTemplate(unescaped(value)) || strings.HasSuffix(value, "...") || strings.Contains(value, masked) ||
		anyof.Prefix(value, publishedSamples[:]...)
}

// unescaped undoes what a page or a link makes of <password> and ${PASSWORD}.
func unescaped(value string) string {
	if plain, err := url.PathUnescape(value); err == nil {
		value = plain
	}
	return html.UnescapeString(value)
}

// publishedSamples are the beginnings of credentials that anyone can look up.
var publishedSamples = [...]string{
	"Eby8vdM02xNOcqFl",   // the Azure storage emulator's fixed key
	"SflKxwRJSMeKKF2Q",   // the signature of the token on jwt.io
	"sk_test_4eC39HqLyj", // Stripe's manual
	"ghp_16C7e42F292c",   // GitHub's manual
	"gho_16C7e42F292c",
	"QWxhZGRpbjpvcGVu", // RFC 7617
}

// isTemplate reports whether something is still to be substituted in a value.
func isTemplate(value string) bool {
	if anyof.Part(value, "${", "{{", "#{") || strings.Count(value, "%s")+strings.Count(value, "%d") > 1 {
		return true
	}
	for _, pair := range [...][2]string{{"$(", ")"}, {"{", "}"}, {"%(", ")s"}, {"'$", "'"}} {
		_, rest, _ := strings.Cut(value, pair[0])
		if name, _, ok := strings.Cut(rest, pair[1]); ok && all(name, func(c byte) bool { return isWord(c) || c == '.' }) {
			return true
		}
	}
	switch first, last := byteAt(value, 0), byteAt(value, len(value)-1); first {
	case '<':
		return last == '>'
	case '{':
		return true
	case '[':
		return last == ']'
	case '%':
		return last == '%' || len(value) <= len("%[1]s")
	case '$':
		return all(value[1:], func(c byte) bool { return isWord(c) && !isLower(c) }) || readsAsWords(value)
	}
	return false
}
