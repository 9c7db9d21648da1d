package secret

import (
	"math"
	"strings"
)

// minRandomEntropy is in bits per character. It is low because a short hex
// key is poor in distinct characters; readsAsWords does most of the sorting.
const minRandomEntropy = 2.2

// The shortest value that counts, by how secret its name is.
const (
	minPasswordLength = 10
	minSecretLength   = 16
	minKeyLength      = 20
)

// isSecretValue reports whether a value is a secret, given the name that it goes by.
func isSecretValue(name, value string) bool {
	plausible := false
	switch secrecyOf(name) {
	case isPassword:
		plausible = len(value) >= minPasswordLength
	case isSecret:
		plausible = len(value) >= minSecretLength
	case maybeSecret:
		plausible = len(value) >= minKeyLength && all(value, isAlnum) && !all(value, isHex)
	}
	return plausible && !isOtherData(value) && looksRandom(value)
}

// isOtherData reports whether a value has the shape of something that looks
// random but is not secret: an address, a number, a digest, encrypted text.
func isOtherData(value string) bool {
	return containsAny(value, "://", `\x`, `\u`, `\d`, `\w`, `\s`) ||
		all(value, func(c byte) bool { return !isLetter(c) }) ||
		hasAnyPrefix(value, "./", "../", "~/", "arn:", "sha1-", "sha256", "sha384-", "sha512-", "h1:",
			"$2a$", "$2b$", "$2y$", "$5$", "$6$", "$argon2", "pbkdf2", "ENC[", "ENC(", "pk_live_", "pk_test_", "age1")
}

// looksRandom reports whether a value looks generated rather than written.
func looksRandom(value string) bool {
	return !readsAsWords(value) && entropy(value) >= minRandomEntropy && !isPlaceholder(value)
}

// entropy is the Shannon entropy of s in bits per byte.
func entropy(s string) float64 {
	var counts [256]int32
	for i := range len(s) {
		counts[s[i]]++
	}
	bits := 0.0
	for _, n := range counts {
		if n > 0 {
			p := float64(n) / float64(len(s))
			bits -= p * math.Log2(p)
		}
	}
	return bits
}

// followers lists, for each letter from a to z, the letters that commonly come
// after it in English words and in identifiers.
var followers = [26]string{
	"bcdfgiklmnprstuvwxy", "aeijlorsuy", "acehiklorstuy", "abdeilorsuy", "abcdefglmnpqrstvwxy", "aefilortuy",
	"aeghilnorstu", "aeimortu", "abcdefglmnoprstvxz", "aeosuw", "aeinsu", "adefilopstuvy", "abdeilmopsuy",
	"acdefgiklnopstuvy", "abcdefgiklmnoprstuvwx", "aehiloprstuy", "lu", "acdefgiklmnoprstuvy", "acehiklmnopqstuwy",
	"acehilmoprstuwy", "abcdefgilmnprst", "aeio", "adehinors", "aceipt", "eimnopst", "aeio",
}

// readsAsWords reports whether a value is made of words, as identifiers, paths
// and key chords are. In words, most neighbouring characters form a common pair
// of letters; in a random string about a quarter do.
func readsAsWords(value string) bool {
	value = value[:max(skipBack(value, len(value), isDigit), len(value)-len("1024"), 0)] // words may end in a number
	common, pairs := 0, 0
	for i := 1; i < len(value); i++ {
		a, b := value[i-1], value[i]
		if !isAlnum(a) || !isAlnum(b) {
			continue
		}
		pairs++
		if isLetter(a) && isLetter(b) && (isUpper(a) || isLower(b)) && isOneOf(lower(b), followers[lower(a)-'a']) {
			common++
		}
	}
	// Words without separators must be plainer, since random strings come closest to them.
	if all(value, isAlnum) {
		return common*100 >= pairs*75
	}
	return common*100 >= pairs*60
}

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
	return isTemplate(value) || strings.HasSuffix(value, "...") || strings.Contains(value, masked) ||
		hasAnyPrefix(value, publishedSamples[:]...)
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
	for _, pair := range [...][2]string{{"${", "}"}, {"$(", ")"}, {"{{", "}}"}, {"#{", "}"}, {"%(", ")s"}} {
		if _, rest, ok := strings.Cut(value, pair[0]); ok && strings.Contains(rest, pair[1]) {
			return true
		}
	}
	switch first, last := byteAt(value, 0), byteAt(value, len(value)-1); first {
	case '<':
		return last == '>'
	case '{':
		return last == '}' || byteAt(value, 1) == '{'
	case '[':
		return last == ']'
	case '%':
		return last == '%' || len(value) <= len("%[1]s")
	case '$':
		return all(value[1:], func(c byte) bool { return isWord(c) && !isLower(c) }) || readsAsWords(value)
	}
	return false
}
