package secret

import (
	"strings"

	"planhooks/stdlib/anyof"
)

// minURLPasswordLength leaves out the u:p of examples and tests.
const minURLPasswordLength = 6

// readURLPassword looks for user:password@host at line[at:], just after a "://".
func readURLPassword(line string, at int) (Finding, int) {
	end := skip(line, at, func(c byte) bool { return isVisible(c) && !isQuote(c) && c != '/' && c != '\\' })
	authority := line[at:end]
	split := strings.LastIndexByte(authority, '@')
	if split < 0 {
		return Finding{}, at
	}
	user, password, _ := strings.Cut(authority[:split], ":")
	if len(password) < minURLPasswordLength || password == user || isPlaceholder(password) {
		return Finding{}, at
	}
	// A password that a person chose counts too, unless it or its host is plainly made up.
	generated := len(password) >= minPasswordLength && looksRandom(password)
	if !generated && (isStockPassword(password) || isLocalHost(authority[split+1:])) {
		return Finding{}, at
	}
	return Finding{kindURL, at + split - len(password), at + split}, at
}

// isStockPassword reports whether a password only says that it is one.
func isStockPassword(password string) bool {
	password = strings.TrimRight(strings.ToLower(password), "0123456789")
	if stem := strings.TrimSuffix(password, "ssw0rd"); strings.ContainsAny(strings.TrimPrefix(stem, "p4"), "0123456789") {
		return false // A digit inside it was somebody's choice.
	}
	return anyof.Suffix(password, "ssword", "ssw0rd", "passwd", "pass", "pwd", "secret", "token", "key") ||
		anyof.Prefix(password, "test", "your", "postgres")
}

// isLocalHost reports whether a host is this machine, a container beside it, or reserved for examples.
func isLocalHost(host string) bool {
	host = strings.ToLower(host[:skip(host, 0, func(c byte) bool { return isWord(c) || c == '.' })])
	return !strings.Contains(host, ".") || host == "127.0.0.1" || host == "0.0.0.0" ||
		anyof.Suffix(host, "example.com", "example.org", "example.net", ".example", ".test", ".invalid", ".localhost")
}
