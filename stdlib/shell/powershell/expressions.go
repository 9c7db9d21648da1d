package powershell

import (
	"strings"
	"unicode"
)

// startsExpression tells an expression from a command by its first word.
func (p *parser) startsExpression() bool {
	ahead := parser{text: p.text, at: p.at}
	if number := ahead.takeWhile(isNamePart); number != "" && unicode.IsDigit(rune(number[0])) {
		// 7z and 2to3 are programs.
		number = strings.ToLower(number)
		return strings.HasPrefix(number, "0x") || strings.TrimLeft(strings.TrimRight(number, "kmgtbld"), "0123456789") == ""
	}
	return p.sees(`$(@'"[{!,+-`)
}

// expression reads operands and operators, up to what ends a command or one of the given characters.
func (p *parser) expression(stops string) *Node {
	start, wantsOperand := p.at, true
	var terms []*Node
	for {
		if p.blanks(); wantsOperand {
			p.blankLines()
		}
		isCast := len(terms) > 0 && terms[len(terms)-1].Kind == Type
		if p.endsCommand() || p.peek() == ']' || p.sees(stops) || p.assignmentSign() != "" || !wantsOperand && p.startsRedirect() {
			break
		}
		if operator := p.operator(); operator != nil {
			terms = append(terms, operator)
			wantsOperand = wantsOperand || operator.Text != "++" && operator.Text != "--"
		} else if wantsOperand || isCast {
			terms, wantsOperand = append(terms, p.operand()), false
		} else {
			p.unexpected()
		}
	}
	if wantsOperand {
		p.unexpected()
	}
	if len(terms) == 1 {
		return terms[0]
	}
	return p.node(start, Node{Kind: Terms, Parts: terms})
}

func (p *parser) operator() *Node {
	start, text := p.at, ""
	switch {
	case p.take("++"), p.take("--"), p.take(".."), p.take("??"):
		text = p.text[start:p.at]
	case p.peek() == '-':
		p.next()
		text = "-" + strings.ToLower(p.takeWhile(unicode.IsLetter))
	case p.sees("+*/%!,?:"):
		text = p.next()
	default:
		return nil
	}
	return p.node(start, Node{Kind: Operator, Text: text})
}

// operand reads a value with the members and indexes that follow it.
func (p *parser) operand() *Node {
	start := p.at
	switch {
	case p.peek() == '[':
		return p.members(start, p.typeName())
	case unicode.IsDigit(p.peek()) || p.peek() == '.' && unicode.IsDigit(p.second()):
		for p.takeWhile(isNamePart); p.peek() == '.' && unicode.IsDigit(p.second()); p.takeWhile(isNamePart) {
			p.next()
		}
		return p.node(start, Node{Kind: Bare, Text: p.text[start:p.at]})
	}
	value := p.value()
	if value == nil {
		p.unexpected()
		return &Node{}
	}
	return p.members(start, value)
}

// value reads what is the same in an expression and among arguments. It is nil for other text.
func (p *parser) value() *Node {
	start := p.at
	switch {
	case p.sees(`'"`):
		return p.quoted()
	case p.peek() == '@' && strings.ContainsRune(`'"`, p.second()):
		return p.hereString()
	case p.starts("@{"):
		p.next()
		return p.node(start, Node{Kind: Table, Body: p.enclosed("}", p.entry)})
	case p.peek() == '{':
		return p.node(start, Node{Kind: Block, Body: p.enclosed("}", p.chain)})
	case p.peek() == '(', p.sees("$@") && p.second() == '(':
		p.at += strings.IndexByte(p.rest(), '(')
		return p.node(start, Node{Kind: Group, Body: p.enclosed(")", p.chain)})
	case p.peek() == '@' && isNamePart(p.second()), p.startsVariable():
		return p.variable()
	}
	return nil
}

func (p *parser) startsVariable() bool {
	return p.peek() == '$' && (isNamePart(p.second()) || strings.ContainsRune("{?$^", p.second()))
}

func (p *parser) variable() *Node {
	start := p.at
	switch p.next(); {
	case p.take("{"):
		name := p.passTo(start, "}")
		return p.node(start, Node{Kind: Variable, Text: name})
	case p.sees("?$^"):
		p.next()
	default:
		if p.takeWhile(isNamePart); p.peek() == ':' && isNamePart(p.second()) { // $env:NAME
			p.next()
			p.takeWhile(isNamePart)
		}
	}
	return p.node(start, Node{Kind: Variable, Text: p.text[start+1 : p.at]})
}

// typeName reads [int], [List[string]] or an attribute such as [Alias('x')].
func (p *parser) typeName() *Node {
	start := p.at
	p.next()
	for depth := 1; depth > 0 && p.err == nil; {
		switch {
		case p.peek() == end:
			p.unclosed(start, "]")
		case p.sees(`'"`):
			p.quoted()
		case p.take("["):
			depth++
		case p.next() == "]":
			depth--
		}
	}
	return p.node(start, Node{Kind: Type, Text: strings.ToLower(strings.TrimSuffix(p.text[start+1:p.at], "]"))})
}

// members reads what follows a value without a space: .Name, ::Name, their arguments and [index].
func (p *parser) members(start int, of *Node) *Node {
	for p.err == nil {
		next := Node{Kind: Member, Parts: []*Node{of}}
		switch {
		case p.peek() == '[' && of.Kind != Type:
			next.Kind, next.Body = Index, p.enclosed("]", p.chain)
		case p.peek() == '.' && (isNamePart(p.second()) || strings.ContainsRune("$'\"(\n", p.second())) && p.take("."), p.take("::"), p.take("?."):
			p.blankLines()
			if next.Text = strings.ToLower(p.takeWhile(isNamePart)); next.Text == "" && p.value() == nil { // $a.$name
				p.unexpected()
			}
			if p.peek() == '(' {
				next.Kind, next.Body = Call, p.enclosed(")", p.chain)
			}
		default:
			return of
		}
		of = p.node(start, next)
	}
	return of
}
