package journal

import (
	"regexp"
	"strings"

	"planhooks/stdlib/anyof"
)

const (
	loginWords = `(?:pass(?:word|wd|phrase)?|secret|token|api[-_]?key|credentials?)`
	loginValue = `(?:"[^"]*"?|'[^']*'?|[^\s"';&|]+)`
)

// loginForms are the ways in which a command line gives a login. Each has what comes before the value as its group,
// and is tried only on a line with one of its words.
var loginForms = [...]struct{ words, pattern string }{
	{"pass secret token key credential", `(?i)(` + loginWords + `=|\s--?[\w-]*` + loginWords + `\s+)` + loginValue},
	{"pass secret token key credential authorization cookie", `(?i)(["'][\w-]*(?:` + loginWords + `|authorization|cookie):\s*)[^"']+`},
	{"mysql mariadb", `(\b(?:mysql|mariadb)[^;&|]*\s-p)` + loginValue},
	{"sshpass mongo login", `(\b(?:sshpass|mongo\w*|login)\b[^;&|]*?\s-p\s*)` + loginValue},
	{"redis-cli", `(\bredis-cli\b[^;&|]*\s-a\s+)` + loginValue},
}

// maskLogins hides each value that stands where a login does. The secret scan passes a weak
// password, since it must not stop a commit for nothing; the log loses little by hiding too much.
func maskLogins(line string) string {
	lower := strings.ToLower(line)
	for _, form := range loginForms {
		if anyof.Part(lower, strings.Fields(form.words)...) {
			line = regexp.MustCompile(form.pattern).ReplaceAllString(line, "${1}[secret]")
		}
	}
	return line
}
