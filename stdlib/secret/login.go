package secret

import (
	"path"
	"strings"

	"planhooks/stdlib/anyof"
)

// minLoginPasswordLength leaves out the u:p of examples and tests.
const minLoginPasswordLength = 6

// login is a password beside its user and host, where its place shows what it is.
type login struct {
	user, password string
	remote         bool // it is for a host that is neither local nor an example
}

// isReal takes a password that a person chose too, unless it or its host is plainly made up.
func (l login) isReal() bool {
	// Text that is not ASCII is a manual's "your password" in another language.
	isValue := len(l.password) >= minLoginPasswordLength && l.password != l.user && all(l.password, isVisible)
	if !isValue || isPlaceholder(l.password) || isVariable(l.password) {
		return false
	}
	generated := len(l.password) >= minPasswordLength && looksRandom(l.password)
	return generated || l.remote && !isStockPassword(l.password)
}

// isVariable reports whether a password is a name to fill in, such as $db_pw or DB_PW.
func isVariable(password string) bool {
	if name, ok := strings.CutPrefix(password, "$"); ok {
		return all(name, func(c byte) bool { return isWord(c) && !isUpper(c) })
	}
	return strings.Contains(password, "_") && all(password, func(c byte) bool { return isUpper(c) || c == '_' })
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

// nextWord returns the bounds of the word at or after line[i], without the quotes and escaped newlines around it.
func nextWord(line string, i int) (start, end int) {
	start = skipRowBreak(line, i)
	return start, skip(line, start, func(c byte) bool { return c > ' ' && !isQuote(c) && c != '\\' })
}

// readNetrc looks for the password of a .netrc entry from line[at:]. Outside such
// a file, as in a script that writes one, the entry must be whole.
func readNetrc(line string, at int, inFile bool) (Finding, int) {
	entry := login{remote: true}
	for {
		start, end := nextWord(line, at)
		field := line[start:end]
		start, at = nextWord(line, end)
		switch value := line[start:at]; field {
		case "machine":
			entry.remote = !isLocalHost(value)
		case "login":
			entry.user = value
		case "default":
			at = end
		case "account", "port":
		case "password":
			if entry.password = value; (inFile || entry.user != "") && entry.isReal() {
				return Finding{kindNetrc, start, at}, at
			}
		default:
			return Finding{}, end
		}
	}
}

// readPgpass looks at the host:port:database:user:password that is line[start:end].
func readPgpass(line string, start, end int) Finding {
	fields := strings.SplitN(line[start:end], ":", 5)
	if len(fields) < 5 || fields[1] != "*" && !all(fields[1], isDigit) && !isPlaceholder(fields[1]) || anyof.Prefix(fields[0], "#") {
		return Finding{}
	}
	if entry := (login{fields[3], fields[4], fields[0] == "*" || !isLocalHost(fields[0])}); entry.isReal() {
		return Finding{kindPgpass, end - len(entry.password), end}
	}
	return Finding{}
}

// readWrittenPgpass looks for an entry on a line that names the file, as in a script that writes it.
func readWrittenPgpass(line string) (Finding, int) {
	for start, end := nextWord(line, 0); start < end; start, end = nextWord(line, end) {
		if f := readPgpass(line, start, end); f.Kind != "" {
			return f, len(line)
		}
	}
	return Finding{}, len(line)
}

// readLoginLine looks at what only the start of a line shows: an entry of a
// .netrc or .pgpass, or the options of a curl that began on an earlier line.
func readLoginLine(file, line string) (f Finding) {
	start := skip(line, 0, isBlank)
	switch rest := line[start:]; {
	case anyof.Prefix(rest, "machine", "default", "login", "password") && isLoginFile(file, "netrc", "authinfo"):
		f, _ = readNetrc(line, start, true)
	case strings.Count(rest, ":") >= 4 && isLoginFile(file, "pgpass"):
		f = readPgpass(line, start, len(strings.TrimRight(line, " \t\r\n")))
	case byteAt(rest, 0) == '-' && byteAt(rest, 1) != ' ' && allowsUnquoted(file):
		f, _ = readCurlUser(line, start)
	}
	return f
}

// isLoginFile takes names such as .netrc, _netrc, ci.netrc, .netrc.bak and pgpass.conf, but no code or manual about them.
func isLoginFile(file string, kinds ...string) bool {
	name := baseName(file)
	return anyof.Part(name, kinds...) && (anyof.Suffix(name, kinds...) ||
		allowsUnquoted(name) && !anyof.Word(path.Ext(name), ".md .mdx .rst .adoc .txt"))
}
