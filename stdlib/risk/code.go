package risk

import (
	"iter"
	"path"
	"slices"
	"strings"

	"planhooks/stdlib/anyof"
	"planhooks/stdlib/git"
)

// maxLineBytes is the length past which a line counts as minified, and so as generated.
const maxLineBytes = 2000

// majorVersion is the part of a Go import that a version bump changes.
var majorVersion = lazyRegexp{source: `/v\d+\b`}

// A syntax is how a language writes comments and strings of several lines.
type syntax struct {
	comment     string
	open, close string
	longQuotes  []string
}

func syntaxOf(name string) syntax {
	switch strings.ToLower(path.Ext(name)) {
	case ".py", ".pyi", ".toml", ".ex", ".exs", ".graphql":
		return syntax{comment: "#", longQuotes: []string{`"""`, "'''"}}
	case "", ".rb", ".sh", ".bash", ".zsh", ".fish", ".ps1", ".pl",
		".yml", ".yaml", ".tf", ".ini", ".cfg", ".conf", ".txt", ".in", ".example":
		return syntax{comment: "#"}
	case ".sql":
		return syntax{comment: "--", open: "/*", close: "*/"}
	case ".lua":
		return syntax{comment: "--", open: "--[[", close: "]]"}
	case ".erb":
		return syntax{comment: "<%#", open: "<!--", close: "-->"}
	case ".html", ".htm", ".xml", ".vue", ".svelte":
		return syntax{comment: "//", open: "<!--", close: "-->"}
	}
	return syntax{comment: "//", open: "/*", close: "*/", longQuotes: []string{"`", `"""`}}
}

// runs yields each stretch of lines whose numbers follow one another.
func runs(lines []git.Line) iter.Seq[[]git.Line] {
	return func(yield func([]git.Line) bool) {
		for start, end := 0, 1; start < len(lines); end++ {
			if end == len(lines) || lines[end].Number != lines[end-1].Number+1 {
				if !yield(lines[start:end]) {
					return
				}
				start = end
			}
		}
	}
}

// codeOf returns the same lines trimmed, without comments, docstrings and sentences.
func codeOf(lang *syntax, lines []git.Line) []git.Line {
	code := slices.Clone(lines)
	for run := range runs(code) {
		s := stripper{syntax: lang}
		for i := range run {
			s.before, s.after = run[:i], run[i+1:]
			text := strings.TrimSpace(run[i].Text)
			if len(text) > maxLineBytes {
				text = ""
			}
			if strings.Contains(text, `"github.com/`) {
				text = majorVersion.get().ReplaceAllString(text, "")
			}
			run[i].Text = strings.TrimSpace(s.strip(text))
		}
	}
	return code
}

// A stripper reads one run of lines. A diff shows nothing around the run, so
// it may begin or end inside a comment or a string.
type stripper struct {
	*syntax
	before, after []git.Line
	closer        string // what ends the open comment or string
	inString      bool
	sawCloser     bool
}

func (s *stripper) strip(text string) string {
	inStarredComment := s.open == "/*" && strings.HasPrefix(text, "* ") && !strings.Contains(text, "*/")
	isHashComment := s.open == "/*" && anyof.Prefix(text, "# ", "#\t") // as in PHP and MySQL
	if s.closer == "" && (inStarredComment || isHashComment || isBareSentence(text)) {
		s.endUnseenComment(text)
		return ""
	}
	var code strings.Builder
	for text != "" {
		var piece string
		if s.closer != "" {
			piece, text = s.inside(text)
		} else {
			piece, text = s.outside(text)
		}
		if text == "" && code.Len() == 0 {
			return piece // Most lines are one piece and need no copy.
		}
		code.WriteString(piece)
	}
	return code.String()
}

// inside consumes text as far as the open comment or string goes.
func (s *stripper) inside(text string) (code, rest string) {
	body, rest, closed := strings.Cut(text, s.closer)
	if s.inString && !isSentence(body) {
		code = body
	}
	if closed {
		if s.inString {
			code += s.closer
		}
		s.closer, s.sawCloser = "", true
	}
	return code, rest
}

// outside consumes text up to the first comment or string that changes it.
func (s *stripper) outside(text string) (code, rest string) {
	for i := 0; i < len(text); i++ {
		switch text[i] {
		case '\\':
			i++
		case '/', '#', '-', '<', '*':
			switch here := text[i:]; {
			case s.open != "" && strings.HasPrefix(here, s.open):
				s.closer, s.inString = s.close, false
				return text[:i], here[len(s.open):]
			case strings.HasPrefix(here, s.comment) && (i == 0 || !strings.ContainsRune(":${", rune(text[i-1]))):
				return text[:i], ""
			case s.endUnseenComment(text[:min(i+len(s.close), len(text))]):
				return "", here[len(s.close):]
			}
		case '"', '\'', '`':
			if q := slices.IndexFunc(s.longQuotes, func(q string) bool { return strings.HasPrefix(text[i:], q) }); q >= 0 {
				return s.longString(text[:i], s.longQuotes[q], text[i+len(s.longQuotes[q]):])
			}
			end := closingQuote(text, i)
			if end > i && isSentence(text[i+1:end]) {
				return text[:i+1] + text[end:end+1], text[end+1:]
			}
			i = end
		}
	}
	return text, ""
}

// endUnseenComment blanks the lines so far if text ends a comment that began above the run.
func (s *stripper) endUnseenComment(text string) bool {
	if s.close == "" || s.close == "]]" || s.sawCloser || text != s.close && !strings.HasSuffix(text, " "+s.close) {
		return false
	}
	s.blankBefore()
	return true
}

func (s *stripper) blankBefore() {
	s.sawCloser = true
	for i := range s.before {
		s.before[i].Text = ""
	}
}

// longString handles a quote that may span lines, found between head and tail.
func (s *stripper) longString(head, quote, tail string) (code, rest string) {
	previous := ""
	if len(s.before) > 0 {
		previous = s.before[len(s.before)-1].Text
	}
	body, _, _ := strings.Cut(tail, quote)
	isDoc := quote != "`" && (head == "" || head == "r") && !anyof.Suffix(previous, "(", ",", "=") && !isSQL(body)
	holdsQuote := func(l git.Line) bool { return strings.Contains(l.Text, quote) }
	holdsSQL := func(l git.Line) bool { return isSQL(l.Text) }
	closes := strings.Contains(tail, quote) || slices.ContainsFunc(s.after, holdsQuote)
	opensDoc := isDoc && tail != "" && !anyof.Prefix(tail, ")", ",")
	mayEndUnseenDoc := isDoc && tail == "" && !s.sawCloser && !strings.HasSuffix(previous, ":")
	switch {
	case closes || opensDoc:
		s.closer, s.inString = quote, !isDoc
	case mayEndUnseenDoc && !slices.ContainsFunc(s.before, holdsSQL):
		s.blankBefore()
	}
	if isDoc {
		return "", tail
	}
	return head + quote, tail
}

// closingQuote returns where the string that opens at text[open] ends, or open if it does not.
func closingQuote(text string, open int) int {
	for i := open + 1; i < len(text); i++ {
		switch text[i] {
		case '\\':
			i++
		case text[open]:
			return i
		}
	}
	return open
}

// isSentence reports whether the body of a string is meant for people: two words in a row, and no SQL.
func isSentence(body string) bool {
	for i := 1; i+1 < len(body); i++ {
		if body[i] == ' ' && isLetter(body[i-1]) && isLetter(body[i+1]) {
			return !isSQL(body)
		}
	}
	return false
}

// isBareSentence spots a line from the middle of a docstring or of markup: "Calls login() and …".
func isBareSentence(text string) bool {
	first, rest, _ := strings.Cut(text, " ")
	if len(first) < 2 || first[0] < 'A' || first[0] > 'Z' || strings.Trim(first[1:], lowerCase) != "" {
		return false
	}
	return rest != "" && rest[0] >= 'a' && strings.Count(rest, " ") >= 2 && !strings.ContainsAny(rest, "={;`")
}

const lowerCase = "abcdefghijklmnopqrstuvwxyz"

// isSQL goes by letter case too: "Delete from cart" is a label, "DELETE FROM cart" is not.
func isSQL(text string) bool {
	if text = strings.TrimSpace(text); anyof.Suffix(text, ".", "!") {
		return false
	}
	return anyof.Prefix(text, "SELECT ", "INSERT ", "UPDATE ", "DELETE ", "DROP ", "ALTER ", "TRUNCATE ", "CREATE ",
		"WITH ", "BEGIN", "SET ", "AND ", "WHERE ",
		"select ", "insert into ", "delete from ", "drop ", "alter table ", "truncate table ", "where ",
		"type Query", "type Mutation") ||
		anyof.Part(text, " WHERE ", "; DROP ", "; DELETE ", "= ?", "= $")
}
