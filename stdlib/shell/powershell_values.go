package shell

import (
	"slices"
	"strings"

	"planhooks/stdlib/anyof"
	ps "planhooks/stdlib/shell/powershell"
)

// The lists are in lower case.
const (
	// sameValueMembers leave a path or a text as good as it was.
	sameValueMembers = "fullname path providerpath pspath tostring trim trimend"
	// summaryMembers and summaryTerms give a number, a truth or nothing, and so show none of a file's text.
	summaryMembers = "count length lines linenumber filename keys contains containskey startswith endswith indexof add"
	summaryTerms   = "! -not -eq -ne -gt -ge -lt -le -and -or -contains -notcontains -in -notin bool int void"
)

// value works out an expression or an argument.
func (p *psWalker) value(n *ps.Node) (values []Word) {
	switch n.Kind {
	case ps.Bare, ps.Quoted:
		p.spend(len(n.Text))
		return []Word{{Text: n.Text, Known: p.dialect != cmdExe || !strings.Contains(n.Text, "%")}}
	case ps.List:
		for _, part := range n.Parts {
			values = append(values, p.value(part)...)
		}
		return values
	}
	p.plain = p.plain && n.Kind == ps.Variable && anyof.Word(strings.ToLower(n.Text), "null true false")
	flows := p.expanded
	p.nested(func() { values = p.computed(n) })
	if hidesText(n) {
		p.expanded = flows
	}
	values = slices.Clone(values)
	for i, value := range values {
		if !value.Known && n.Kind != ps.Joined {
			// Callers tell the source of an unknown value by its $.
			values[i].Text = "$" + strings.TrimPrefix(n.Source, "$")
		}
		if !p.spend(len(values[i].Text) + len(value.shape)) {
			return nil
		}
	}
	return values
}

func (p *psWalker) computed(n *ps.Node) []Word {
	switch n.Kind {
	case ps.Variable:
		return p.variable(n.Text)
	case ps.Joined:
		parts := make([]Word, len(n.Parts))
		for i, part := range n.Parts {
			parts[i] = p.text(part)
		}
		return []Word{concat(parts)}
	case ps.Group:
		return p.valueOf(n.Body)
	case ps.Terms:
		return p.terms(n.Parts)
	case ps.Block:
		p.branch(func() { p.valueOf(n.Body) })
	case ps.Table:
		p.valueOf(n.Body)
	case ps.Member, ps.Call, ps.Index:
		if n.Kind == ps.Call && n.Parts[0].Kind == ps.Type {
			return p.static(n)
		}
		of, args := p.value(n.Parts[0]), p.valueOf(n.Body)
		if anyof.Word(n.Text, sameValueMembers) && len(args) == 0 {
			return of
		} else if anyof.Word(n.Text, "add addrange remove") {
			p.forget(n)
		}
	}
	return []Word{{}}
}

// hidesText reports whether a value shows none of the text that it is made from, or of NAME=value lines only the names.
func hidesText(n *ps.Node) bool {
	isSummary := func(term *ps.Node) bool {
		return (term.Kind == ps.Operator || term.Kind == ps.Type) && anyof.Word(term.Text, summaryTerms)
	}
	switch n.Kind {
	case ps.Member, ps.Call:
		return anyof.Word(n.Text, summaryMembers)
	case ps.Index:
		return anyof.Suffix(normalisedEnd(n.Source), "-split=)[0]", "-split=,2)[0]", ".split(=)[0]", ".split(=,2)[0]")
	case ps.Terms:
		_, replacement, masks := strings.Cut(normalisedEnd(n.Source), "-replace=.")
		return slices.ContainsFunc(n.Parts, isSummary) || masks && !strings.Contains(strings.TrimLeft(replacement, "*+$"), "$")
	}
	return false
}

// text works out a value as one string.
func (p *psWalker) text(n *ps.Node) Word { return joinWith(p.value(n), " ") }

func joinWith(words []Word, separator string) Word {
	var parts []Word
	for i, word := range words {
		if i > 0 {
			parts = append(parts, known(separator))
		}
		parts = append(parts, word)
	}
	return concat(parts)
}

// lines returns the text that objects give in a file or a pipe.
func lines(objects []Word) Word {
	text := joinWith(objects, "\n")
	return Word{Text: text.Text + "\n", Known: text.Known}
}

// asInput returns what the line shows of the text that objects give in a pipe, or nil.
func asInput(objects []Word) *Word {
	if text := lines(objects); strings.TrimSpace(text.Text) != "" {
		return &text
	}
	return nil
}

// valueOf follows statements whose output is kept, and not printed.
func (p *psWalker) valueOf(stmts []ps.Statement) (values []Word) {
	if len(stmts) == 0 {
		return nil
	}
	if only := stmts[0].Pipeline; len(stmts) == 1 && len(only) == 1 && only[0].Expression != nil && only[0].Redirects == nil {
		return p.value(only[0].Expression)
	}
	at, flows, output := p.at, p.expanded, &Stream{}
	p.withStreams(nil, output, func() { values = p.statements(stmts) })
	p.at, p.expanded = at, flows
	p.expanded.streams = append(p.expanded.streams, output)
	return values
}

// terms works out a, b and a + b.
func (p *psWalker) terms(terms []*ps.Node) []Word {
	var operands [][]Word
	operators := map[string]bool{}
	for _, term := range terms {
		switch {
		case term.Kind == ps.Operator:
			operators[term.Text] = true
		case term.Kind != ps.Type || !anyof.Word(term.Text, "string string[] array"):
			operands = append(operands, p.value(term))
		}
	}
	all := slices.Concat(operands...)
	switch {
	case operators["++"] || operators["--"]:
		p.forget(terms[slices.IndexFunc(terms, func(term *ps.Node) bool { return term.Kind != ps.Operator })])
		return nil
	case len(operators) == 0 && len(operands) == 1, len(operators) == 1 && operators[","]:
		return all
	case len(operators) == 1 && operators["+"] && len(operands) > 1:
		if len(operands[0]) != 1 || strings.HasPrefix(terms[0].Source, "@(") {
			return all
		} else if strings.Trim(all[0].Text, "0123456789") != "" {
			return []Word{concat(all)}
		}
	}
	return []Word{{}}
}
