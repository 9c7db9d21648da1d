package powershell

import (
	"strings"
	"unicode"
)

// arguments reads one argument of a command, or a list of them with commas.
func (p *parser) arguments() *Node {
	start := p.at
	if name := p.parameterName(); name != "" {
		parameter := Node{Kind: Parameter, Text: name}
		if p.take(":") {
			p.blanks()
			defer p.deeper()()
			parameter.Parts = []*Node{p.arguments()}
		}
		return p.node(start, parameter)
	}
	items := []*Node{p.argument()}
	last := p.at
	for p.blanks(); p.take(","); p.blanks() {
		p.blankLines()
		items = append(items, p.argument())
		last = p.at
	}
	if p.err == nil {
		p.at = last
	}
	if len(items) == 1 {
		return items[0]
	}
	return p.node(start, Node{Kind: List, Parts: items})
}

// parameterName passes -Name, if that is a whole word or a colon follows.
func (p *parser) parameterName() string {
	if p.peek() != '-' || !unicode.IsLetter(p.second()) {
		return ""
	}
	start := p.at
	p.next()
	name := p.takeWhile(isNamePart)
	if p.peek() != ':' && (!p.endsWord() || p.peek() == ',') {
		p.at, name = start, ""
	}
	return name
}

func (p *parser) argument() *Node {
	start := p.at
	value := p.value()
	switch {
	case value == nil && (p.endsWord() || p.peek() == '<'):
		p.unexpected()
		return &Node{}
	case value == nil:
		return p.word()
	case value.Kind == Variable && p.err == nil && !p.endsWord() && !p.sees(".[="): // $dir\name
		p.at = start
		return p.word()
	}
	return p.members(start, value)
}

// pieces collects the parts of one string.
type pieces struct {
	parts []*Node
	text  strings.Builder // since the last of them
}

func (s *pieces) add(part *Node) {
	if part.Kind == Quoted {
		s.text.WriteString(part.Text)
		return
	}
	s.flush()
	s.parts = append(s.parts, part)
}

func (s *pieces) flush() {
	if s.text.Len() > 0 {
		s.parts = append(s.parts, &Node{Kind: Quoted, Text: s.text.String()})
		s.text.Reset()
	}
}

func (p *parser) finish(start int, s *pieces) *Node {
	if s.parts == nil {
		return p.node(start, Node{Kind: Quoted, Text: s.text.String()})
	}
	s.flush()
	return p.node(start, Node{Kind: Joined, Parts: s.parts})
}

// word reads an argument that starts without a quote.
func (p *parser) word() *Node {
	start := p.at
	var s pieces
	for !p.endsWord() {
		if p.sees(`'"`) {
			s.add(p.quoted())
		} else {
			p.expandable(&s)
		}
	}
	word := p.finish(start, &s)
	if word.Text == word.Source {
		word.Kind = Bare
	}
	return word
}

// expandable reads one character, escape, variable or $(…) of a string in which those count.
func (p *parser) expandable(s *pieces) {
	const escapes, escaped = "0abefnrtv", "\x00\a\b\x1b\f\n\r\t\v"
	switch {
	case p.starts("$("), p.startsVariable():
		s.add(p.value())
	case p.take("`") && p.sees(escapes):
		s.text.WriteByte(escaped[strings.Index(escapes, p.next())])
	default:
		s.text.WriteString(p.next())
	}
}

// quoted reads '…' or "…", in which a quote is written twice.
func (p *parser) quoted() *Node {
	start, quote := p.at, p.peek()
	p.next()
	var s pieces
	for p.err == nil {
		switch r := p.peek(); {
		case r == end:
			p.unclosed(start, string(quote))
		case r == quote:
			if p.next(); p.peek() != quote {
				return p.finish(start, &s)
			}
			s.text.WriteString(p.next())
		case quote == '"':
			p.expandable(&s)
		default:
			s.text.WriteString(p.next())
		}
	}
	return &Node{}
}

// hereString reads @'…'@ or @"…"@, whose text is the lines between those marks.
func (p *parser) hereString() *Node {
	start, quote := p.at, p.second()
	p.next()
	p.next()
	p.takeWhile(func(r rune) bool { return r == ' ' || r == '\t' })
	if !p.lineBreak() {
		p.fail(start, "a here-string's text must start on the next line")
	}
	var s pieces
	for lineBreak := ""; p.err == nil; lineBreak = p.hereLine(&s, quote) {
		switch {
		case p.peek() == end:
			p.fail(start, "the closing %c@ is missing; it must start its line", quote)
		case p.peek() == quote && p.second() == '@':
			p.next()
			p.next()
			return p.finish(start, &s)
		}
		s.text.WriteString(lineBreak)
	}
	return &Node{}
}

// hereLine reads a line of a here-string, and returns the break that ends it.
func (p *parser) hereLine(s *pieces, quote rune) string {
	special := "\r\n"
	if quote == '"' {
		special += "$`"
	}
	for p.peek() != end && p.peek() != '\n' {
		if plain := strings.IndexAny(p.rest(), special); plain < 0 {
			p.at = len(p.text)
		} else if plain > 0 {
			s.text.WriteString(p.rest()[:plain])
			p.at += plain
		} else {
			p.expandable(s)
		}
	}
	start := p.at
	p.lineBreak()
	return p.text[start:p.at]
}

func (p *parser) lineBreak() bool { return p.take("\r\n") || p.take("\n") || p.take("\r") }
