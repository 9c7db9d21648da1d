package secret

import "strings"

// readURLPassword looks for user:password@host at line[at:], just after a "://".
func readURLPassword(line string, at int) (Finding, int) {
	end := skip(line, at, func(c byte) bool { return isVisible(c) && !isQuote(c) && c != '/' && c != '\\' })
	authority := line[at:end]
	split := strings.LastIndexByte(authority, '@')
	if split < 0 {
		return Finding{}, at
	}
	user, password, _ := strings.Cut(authority[:split], ":")
	if entry := (login{user, password, !isLocalHost(authority[split+1:])}); !entry.isReal() {
		return Finding{}, at
	}
	return Finding{kindURL, at + split - len(password), at + split}, at
}
