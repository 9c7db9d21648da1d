package powershell

import (
	"errors"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// parser reads a text from left to right. After an error it stands at the end, which ends every loop.
type parser struct {
	text         string
	at           int
	err          error
	depth, nodes int

	counted, newlines int // the text up to counted has that many
}

const end = -1

// peek returns the next character. PowerShell takes typographic quotes and dashes for plain ones.
func (p *parser) peek() rune {
	if p.at >= len(p.text) {
		return end
	}
	switch r, _ := utf8.DecodeRuneInString(p.rest()); r {
	case '‘', '’', '‚', '‛':
		return '\''
	case '“', '”', '„':
		return '"'
	case '–', '—', '―':
		return '-'
	case '\r':
		return '\n'
	default:
		return r
	}
}

func (p *parser) rest() string { return p.text[p.at:] }

// next passes one character, and returns it as it is written.
func (p *parser) next() string {
	_, size := utf8.DecodeRuneInString(p.rest())
	p.at += size
	return p.text[p.at-size : p.at]
}

// second returns the character after the next.
func (p *parser) second() rune {
	ahead := parser{text: p.text, at: p.at}
	ahead.next()
	return ahead.peek()
}

func (p *parser) sees(characters string) bool { return strings.ContainsRune(characters, p.peek()) }

func (p *parser) starts(prefix string) bool { return strings.HasPrefix(p.rest(), prefix) }

func (p *parser) take(prefix string) bool {
	found := p.starts(prefix)
	if found {
		p.at += len(prefix)
	}
	return found
}

func (p *parser) takeWhile(test func(rune) bool) string {
	start := p.at
	for p.peek() != end && test(p.peek()) {
		p.next()
	}
	return p.text[start:p.at]
}

func isNamePart(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) }

// endsWord reports whether the next character ends an unquoted word.
func (p *parser) endsWord() bool {
	return p.peek() == end || unicode.IsSpace(p.peek()) || p.sees(";,|&(){}") || p.peek() == '`' && p.second() == '\n'
}

// blanks passes spaces, comments and escaped line breaks.
func (p *parser) blanks() {
	for {
		switch r := p.peek(); {
		case r != '\n' && unicode.IsSpace(r), r == '\uFEFF':
			p.next()
		case p.take("`\r\n"), p.take("`\n"), p.take("` "):
		case r == '#':
			p.takeWhile(func(r rune) bool { return r != '\n' })
		case p.starts("<#"):
			p.passTo(p.at, "#>")
		default:
			return
		}
	}
}

// blankLines passes line breaks too.
func (p *parser) blankLines() {
	for p.blanks(); p.peek() == '\n'; p.blanks() {
		p.next()
	}
}

// passTo returns the text before closer, and passes both.
func (p *parser) passTo(opened int, closer string) string {
	inside, _, found := strings.Cut(p.rest(), closer)
	if !found {
		p.unclosed(opened, closer)
		return ""
	}
	p.at += len(inside) + len(closer)
	return inside
}

func (p *parser) line() int {
	p.newlines += strings.Count(p.text[p.counted:max(p.counted, p.at)], "\n")
	p.counted = max(p.counted, p.at)
	return p.newlines + 1
}

// node finishes a Node that began at start.
func (p *parser) node(start int, n Node) *Node {
	p.count()
	n.Source = p.text[start:p.at]
	return &n
}

func (p *parser) count() {
	if p.nodes++; p.nodes > maxNodes {
		p.stop(ErrLimit)
	}
}

// deeper is called on the way into what can be nested, and its result on the way out.
func (p *parser) deeper() func() {
	if p.depth++; p.depth > maxNesting {
		p.stop(ErrLimit)
	}
	return func() { p.depth-- }
}

func (p *parser) stop(err error) {
	if p.at = len(p.text); p.err == nil {
		p.err = err
	}
}

func (p *parser) fail(at int, format string, args ...any) {
	if p.err == nil {
		before := p.text[:at]
		p.stop(&SyntaxError{Line: strings.Count(before, "\n") + 1, Column: at - strings.LastIndexByte(before, '\n'), Text: fmt.Sprintf(format, args...)})
	}
}

func (p *parser) failAsBash(at int, text string) {
	isFirst := p.err == nil
	p.fail(at, "%s", text)
	if fault, ok := errors.AsType[*SyntaxError](p.err); ok && isFirst {
		fault.Bash = true
	}
}

func (p *parser) unclosed(opened int, closer string) {
	p.fail(opened, "the closing %s is missing", closer)
}

func (p *parser) unexpected() {
	switch at := p.at; p.peek() {
	case end:
		p.fail(at, "the text ends too early")
	case '<':
		p.failAsBash(at, "PowerShell has no < and no heredoc")
	default:
		p.fail(at, "%q is not expected here", p.next())
	}
}
