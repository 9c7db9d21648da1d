package secret

import (
	"strings"

	"planhooks/stdlib/anyof"
)

// readCurlUser looks for -u user:password among curl's arguments from line[at:].
func readCurlUser(line string, at int) (Finding, int) {
	for start, end := nextWord(line, at); start < end; start, end = nextWord(line, end) {
		length := userOptionLength(line[start:end])
		if length == 0 {
			continue
		}
		start, end = nextWord(line, start+length)
		user, password, paired := strings.Cut(line[start:end], ":")
		// Manuals write words for a password, so one that a person chose must hold a digit.
		remote := strings.ContainsAny(password, "0123456789") && namesRemoteHost(line[max(at, start-maxReread):min(len(line), end+maxReread)])
		switch {
		case login{user, password, remote}.isReal() && !strings.HasPrefix(password, "$("):
			return Finding{kindCurl, end - len(password), end}, end
		case paired && len(password) <= 1 && isSecretValue("token", user): // many APIs take their key as the user
			return Finding{kindCurl, start, start + len(user)}, end
		}
	}
	return Finding{}, len(line)
}

// userOptionLength is the length of the option that takes a login at the start of a word, or 0.
func userOptionLength(word string) int {
	if name, _, _ := strings.Cut(word, "="); anyof.Word(name, "--user --proxy-user") {
		return min(len(word), len(name+"="))
	}
	// Only options without a value can stand before it, as in -sSu.
	u := skip(word, 1, func(c byte) bool { return isOneOf(c, "fgGiIjJkLnNOqsSv46#") })
	if word[0] == '-' && lower(byteAt(word, u)) == 'u' {
		return u + 1
	}
	return 0
}

func namesRemoteHost(text string) bool {
	_, host, found := strings.Cut(text, "://")
	return found && !isLocalHost(host)
}
