package journal

import (
	"regexp"
	"strings"

	"planhooks/stdlib/anyof"
)

const (
	masked = "[secret]"

	loginHints = "pass pwd secret token key credential"
	loginWords = `(?:pass(?:word|wd|phrase)?|_pwd|secret|token|(?:api|[a-z][-_])key|credentials?)`
	loginName  = loginWords + `(?:_\w+)?`
	quoted     = `"[^"]*"?|'[^']*'?`
	loginValue = `(?:` + quoted + `|[^\s"';&|]+)`
)

// loginForms are the ways in which a command line gives a login. Each has what comes before the value as its first group,
// may have what follows as its second, and is tried only on a line with one of its words.
var loginForms = [...]struct {
	words, pattern string
	fitsProse      bool // a sentence about an option has this form too
}{
	{loginHints, `(?i)(` + loginName + `=)` + loginValue, false},
	{loginHints, `(?i)(` + loginName + `\s*=\s*)(?:` + quoted + `)`, false},
	{loginHints, `(?i)(` + loginName + `\\?["']\s*:\s*\\?["'])[^"'\\]+`, false},
	{"://", `(://[^\s/:@]*:)[^\s/]+(@)`, false},
	{"key= sig auth=", `(?i)([?&](?:key|sig|signature|auth)=)[^\s"'&]+`, false},
	{loginHints + " authorization cookie", `(?i)((?:["']|-H\s*)[\w-]*(?:` + loginWords + `|authorization|cookie):\s*)[^"']+`, true},
	{loginHints, `(?i)((?:\s--?[\w-]*|\bset\s+\S*)` + loginWords + `\s+)(?:` + quoted + `|[^\s"';&|-][^\s"';&|]*)`, true},
	{"password identified", `(?i)(\b(?:password|identified by)\s+)'[^']*'?`, true},
	{"curl", `(\s(?:-[a-zA-Z]*u\s*|--(?:proxy-)?user[= ])["']?[^\s:"']*:)[^\s"';&|]+`, false},
	{"curl", `(\s(?:-b|--cookie)\s+)` + loginValue, true},
	{"mysql mariadb", `(\b(?:mysql|mariadb)[^;&|]*\s-p)` + loginValue, true},
	{"sshpass mongo login", `((?:^|[\s/` + "`" + `])(?:sshpass|mongo\w*|login)\b[^;&|]*?\s-p\s*)` + loginValue, true},
	{"sqlcmd", `(\s-P\s*)` + loginValue, true},
	{"redis-cli", `(\bredis-cli\b[^;&|]*\s-a\s+)` + loginValue, true},
	{"secret", `(\bsecret\b[^;&|]*?\s(?:-b|--body|--value|--secret-string)[= ]|--from-literal[= ][\w.-]+=)` + loginValue, true},
	{"-stdin -with-token sudo chpasswd", `(\b(?:echo|printf)\s+)[^;&|]*[^\s;&|](\s*\|[^;&|]*(?:-stdin\b|--with-token|sudo -S|chpasswd))`, false},
}

// maskLogins hides each value that stands where a login does. The secret scan passes a weak
// password, since it must not stop a commit for nothing; the log loses little by hiding too much.
func maskLogins(line string, isCommand bool) string {
	lower := strings.ToLower(line)
	for _, form := range loginForms {
		if (isCommand || !form.fitsProse) && anyof.Part(lower, strings.Fields(form.words)...) {
			line = regexp.MustCompile(form.pattern).ReplaceAllString(line, "${1}"+masked+"${2}")
		}
	}
	return line
}

// mayQuoteLogin reports whether an entry's message may hold a command with a login: the agent's, or one that the rule has made.
func mayQuoteLogin(entry Entry, maskedCommand string) bool {
	return strings.Contains(maskedCommand, masked) || strings.HasSuffix(maskedCommand, "…") || strings.Contains(entry.Message, "`") ||
		anyof.Word(strings.TrimPrefix(entry.Verdict, Would), "rewrite run "+Failed+" "+Printed)
}
