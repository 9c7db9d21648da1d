package powershell

import (
	"errors"
	"strings"
	"unicode"

	"planhooks/stdlib/anyof"
)

// Parse reads a text. With a *SyntaxError or ErrLimit, it returns the statements before the fault.
func Parse(text string) ([]Statement, error) {
	p := &parser{text: text}
	var all []Statement
	for p.separators(); p.peek() != end; p.separators() {
		start := p.at
		chain := p.chain()
		if fault, ok := errors.AsType[*SyntaxError](p.err); ok {
			fault.Unread = start
		} else if p.err == nil {
			all = append(all, chain...)
		}
	}
	return all, p.err
}

func (p *parser) separators() {
	for p.blankLines(); p.take(";"); {
		p.blankLines()
	}
}

// enclosed reads from an opening bracket, which is one byte long, to its closer.
func (p *parser) enclosed(closer string, read func() []Statement) (all []Statement) {
	opened := p.at
	p.next()
	for p.separators(); !p.take(closer) && p.err == nil; p.separators() {
		if p.peek() == end {
			p.unclosed(opened, closer)
		}
		all = append(all, read()...)
	}
	return all
}

// chain reads one statement, or several with && and || between them.
func (p *parser) chain() (all []Statement) {
	defer p.deeper()()
	switch line, keyword := p.line(), p.keyword(); {
	case anyof.Word(keyword, "if foreach for while do switch try function param"):
		return []Statement{{Line: line, Clauses: p.clauses(keyword)}}
	case anyof.Word(keyword, "return throw exit"):
		p.at += len(keyword)
		if p.blanks(); p.endsCommand() {
			return nil
		}
		return p.chain()
	}
	for after := ""; p.err == nil; p.blankLines() {
		all = append(all, p.pipeline(after))
		if after = p.rest()[:min(2, len(p.rest()))]; after != "&&" && after != "||" {
			break
		}
		p.at += 2
	}
	p.take("&") // in the background
	return all
}

// keyword returns the next word in lower case, if it is all letters.
func (p *parser) keyword() string {
	ahead := parser{text: p.text, at: p.at}
	if word := ahead.takeWhile(unicode.IsLetter); len(word) <= len("function") && ahead.endsWord() {
		return strings.ToLower(word)
	}
	return ""
}

func (p *parser) clauses(keyword string) (all []Clause) {
	for p.err == nil {
		p.count()
		all = append(all, p.clause(keyword, len(all) == 0))
		followers := ""
		switch keyword {
		case "if", "elseif":
			followers = "elseif else"
		case "try", "catch":
			followers = "catch finally"
		case "do":
			followers = "while until"
		}
		p.blankLines()
		if keyword = p.keyword(); !anyof.Word(keyword, followers) {
			break
		}
	}
	return all
}

func (p *parser) clause(keyword string, first bool) Clause {
	c, start := Clause{Keyword: keyword}, p.at
	p.takeWhile(unicode.IsLetter)
	// A function's name, the options of a switch or the types of a catch.
	for p.blankLines(); anyof.Word(keyword, "function switch catch") && (!p.endsWord() || p.take(",")); p.blankLines() {
		if !p.endsWord() {
			c.Name = strings.ToLower(p.word().Text)
		}
	}
	switch opened := p.at; {
	case p.peek() != '(' && anyof.Word(keyword, "if for while"):
		p.failAsBash(start, keyword+" needs its condition in parentheses")
	case p.peek() != '(':
	case anyof.Word(keyword, "function param"):
		c.Head = p.enclosed(")", func() []Statement { return p.parameter(&c) })
	case keyword == "foreach":
		c.Head = p.enclosed(")", func() []Statement { return p.items(&c) })
	default:
		c.Head = p.enclosed(")", p.chain)
		c.HeadSource = p.text[opened:p.at]
	}
	switch p.blankLines(); {
	case keyword == "param", !first && anyof.Word(keyword, "while until"):
	case p.peek() != '{':
		p.fail(start, "%s needs a block in braces", keyword)
	case keyword == "switch":
		c.Body = p.enclosed("}", p.switchCase)
	default:
		c.Body = p.enclosed("}", p.chain)
	}
	return c
}

// parameter reads one, as in [string]$Name = 'x', and returns its default as an assignment.
func (p *parser) parameter(of *Clause) (assignment []Statement) {
	for ; p.peek() == '['; p.blankLines() {
		p.typeName()
	}
	name := p.operand()
	of.Parameters = append(of.Parameters, strings.ToLower(name.Text))
	if p.blankLines(); p.take("=") {
		p.blankLines()
		assignment = []Statement{{Line: p.line(), Target: name, Value: p.alone(p.expression(","))}}
	}
	p.blankLines()
	p.take(",")
	return assignment
}

// items reads the head of a foreach: $name in LIST.
func (p *parser) items(of *Clause) []Statement {
	of.Name = strings.ToLower(p.operand().Text)
	if p.blankLines(); !strings.EqualFold(p.takeWhile(unicode.IsLetter), "in") {
		p.unexpected()
	}
	p.blankLines()
	return p.chain()
}

func (p *parser) switchCase() []Statement {
	label := p.alone(p.argument())
	if p.blankLines(); p.peek() != '{' {
		p.unexpected()
	}
	return []Statement{{Line: p.line(), Clauses: []Clause{{Keyword: "case", Head: label, Body: p.enclosed("}", p.chain)}}}}
}

// entry reads key = value in a hash table.
func (p *parser) entry() []Statement {
	if p.takeWhile(isNamePart) == "" {
		p.expression("")
	}
	if p.blanks(); !p.take("=") {
		p.unexpected()
	}
	p.blankLines()
	return p.chain()
}

// alone makes a statement of an expression.
func (p *parser) alone(expression *Node) []Statement {
	return []Statement{{Line: p.line(), Pipeline: []Command{{Line: p.line(), Expression: expression}}}}
}

func (p *parser) pipeline(after string) Statement {
	s := Statement{Line: p.line(), After: after}
	for p.err == nil {
		c := p.command()
		if sign := p.assignmentSign(); c.Expression != nil && sign != "" {
			p.take(sign)
			p.blankLines()
			s.Target, s.Adds, s.Value = c.Expression, sign != "=", p.chain()
			break
		}
		s.Pipeline = append(s.Pipeline, c)
		// A pipe may also start the next line.
		ahead := parser{text: p.text, at: p.at}
		if ahead.blankLines(); ahead.starts("||") || !ahead.take("|") {
			break
		}
		p.at = ahead.at
		p.blankLines()
	}
	return s
}

func (p *parser) assignmentSign() string {
	for _, sign := range [...]string{"=", "+=", "-=", "*=", "/=", "%=", "??="} {
		if p.starts(sign) {
			return sign
		}
	}
	return ""
}

func (p *parser) endsCommand() bool { return p.peek() == end || p.sees("\n;|&)}") }

func (p *parser) command() Command {
	c := Command{Line: p.line()}
	switch {
	case p.peek() == '&' && !p.starts("&&"), p.peek() == '.' && strings.ContainsRune(" \t\"'$({", p.second()):
		p.next() // the call operator
		p.blanks()
		c.Words = []*Node{p.argument()}
	case p.startsExpression():
		c.Expression = p.expression("")
	default:
		c.Words = []*Node{p.argument()}
	}
	for p.blanks(); !p.endsCommand(); p.blanks() {
		switch start := p.at; {
		case p.startsRedirect():
			p.redirect(&c)
		case c.Expression != nil:
			return c // at an assignment's sign, or the ] of an index
		case p.take("--% "): // the rest is passed on as it stands
			for field := range strings.FieldsSeq(p.takeWhile(func(r rune) bool { return r != '\n' && r != '|' })) {
				c.Words = append(c.Words, p.node(start, Node{Kind: Quoted, Text: strings.Trim(field, `"`)}))
			}
		default:
			c.Words = append(c.Words, p.arguments())
		}
	}
	return c
}

func (p *parser) startsRedirect() bool {
	return p.peek() == '>' || p.sees("123456*") && p.second() == '>'
}

func (p *parser) redirect(c *Command) {
	r := Redirect{Stream: p.takeWhile(func(r rune) bool { return r != '>' })}
	p.next()
	if r.Append = p.take(">"); !p.take("&1") && !p.take("&2") {
		p.blanks()
		r.Target = p.argument()
		c.Redirects = append(c.Redirects, r)
	}
}
