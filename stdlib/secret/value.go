package secret

import (
	"math"

	"planhooks/stdlib/anyof"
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
// random but is not secret: an address, a regular expression, a number, a digest, encrypted text.
func isOtherData(value string) bool {
	return anyof.Part(value, "://", `\x`, `\u`, `\d`, `\w`, `\s`, "(?:", "(?=", "[^", "[a-z", "0-9]") ||
		isNumber(value) ||
		anyof.Prefix(value, "./", "../", "~/", "arn:", "sha1-", "sha256", "sha384-", "sha512-", "h1:",
			"$2a$", "$2b$", "$2y$", "$5$", "$6$", "$argon2", "$pbkdf2", "pbkdf2", "ENC[", "ENC(", "pk_live_", "pk_test_", "age1")
}

// isNumber reports whether a value is a number, version or date. A long run
// of digits is not one: a hex key is sometimes all digits.
func isNumber(value string) bool {
	if all(value, isDigit) {
		return len(value) <= minKeyLength
	}
	return all(value, func(c byte) bool { return !isLetter(c) })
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

const wordSeparators = "_-./+:"

// readsAsWords reports whether a value is made of words, as identifiers, paths
// and key chords are. In words, most neighbouring characters form a common pair
// of letters; in a random string about a quarter do.
func readsAsWords(value string) bool {
	value = value[:max(skipBack(value, len(value), isDigit), len(value)-len("1024"), 0)] // words may end in a number
	common, pairs, humps, separators := 0, 0, 0, 0
	for i := 1; i < len(value); i++ {
		switch a, b := value[i-1], value[i]; {
		case isOneOf(b, wordSeparators):
			separators++
			continue
		case isOneOf(a, wordSeparators):
			continue
		case isLower(a) && isUpper(b):
			humps++
		case isLetter(a) && isLetter(b) && isOneOf(lower(b), followers[lower(a)-'a']):
			common++
		}
		pairs++
	}
	// Separated words in a steady letter case may hold more abbreviations and numbers.
	if separators > 0 && humps*12 <= pairs {
		return common*100 >= pairs*60
	}
	return common*100 >= pairs*75
}
