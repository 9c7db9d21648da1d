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
		return anyof.Suffix(squeezed(n.Source), "-split=)[0]", "-split=,2)[0]", ".split(=)[0]", ".split(=,2)[0]")
	case ps.Terms:
		_, replacement, masks := strings.Cut(squeezed(n.Source), "-replace=.")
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

// envName returns NAME for $env:NAME. Windows takes it in any letter case.
func envName(variable string) (name string, ok bool) {
	name, ok = strings.CutPrefix(strings.ToUpper(variable), "ENV:")
	return strings.TrimLeft(name, `\/`), ok
}

// variableKey keeps PowerShell's variables apart from the environment, and drops a scope such as script:.
func variableKey(name string) string {
	return "$" + strings.ToLower(name[strings.IndexByte(name, ':')+1:])
}

func (p *psWalker) variable(name string) []Word {
	env, isEnv := envName(name)
	switch key := variableKey(name); {
	case env == "USERPROFILE" && isEnv, key == "$home":
		env = "HOME"
	case isEnv:
	case key == "$pwd":
		env = "PWD"
	case key == "$null":
		return nil
	case key == "$true", key == "$false":
		return []Word{known(key[1:])}
	case key == "$psitem":
		return p.variable("_")
	default:
		v := p.variables[key]
		if p.addExpansions(v.from); !v.Known || v.process != p.process {
			return []Word{{}}
		}
		return v.items
	}
	p.noteVariableNamed(env)
	if text, ok := p.lookup(env); ok {
		return []Word{known(text)}
	}
	return []Word{{shape: p.shapeOf(env)}}
}

func (p *psWalker) setVariable(name string, values []Word, from expansions) {
	p.set(variableKey(name), variable{Word: known(""), items: values, from: from})
}

// forget makes the variable unknown that an expression such as $a.b[0] starts with.
func (p *psWalker) forget(n *ps.Node) {
	for len(n.Parts) > 0 {
		n = n.Parts[0]
	}
	if n.Kind == ps.Variable {
		p.variable(n.Text)
		p.setVariable(n.Text, []Word{{}}, p.expanded)
	}
}

func (p *psWalker) assignTo(target *ps.Node, values []Word, adds bool) {
	p.plain = false
	if last := len(target.Parts) - 1; target.Kind == ps.Terms && last == 1 && target.Parts[0].Kind == ps.Type { // [xml]$x
		target = target.Parts[last]
	}
	name, isEnv := envName(target.Text)
	switch {
	case target.Kind == ps.Terms:
		for _, term := range target.Parts {
			p.forget(term)
		}
	case target.Kind != ps.Variable, adds && !isEnv:
		p.forget(target)
	case adds:
		p.export(p.command(p.at), known(name), append(p.value(target), values...))
	case isEnv:
		p.export(p.command(p.at), known(name), values)
	default:
		p.setVariable(target.Text, values, p.expanded)
	}
}

// export sets a variable of the environment. An empty value removes it.
func (p *psWalker) export(c Command, name Word, values []Word) {
	p.plain = false
	value := concat(values)
	if value == known("") {
		p.run(c, known("unset"), name)
		return
	}
	from := expansions{slices.Concat(c.Substitutions, p.expanded.streams), slices.Concat(c.Variables, p.expanded.variables)}
	c.Program, c.Args = "export", []Word{concat([]Word{name, known("="), value})}
	c.Substitutions, c.Variables = from.streams, from.variables
	if p.emit(c); name.Known {
		p.set(name.Text, variable{Word: value, from: from, exported: true})
	}
}

// slashed returns a path with forward slashes, and without the \\?\ of a long one.
func slashed(word Word) Word {
	word.Text = strings.ReplaceAll(strings.TrimPrefix(word.Text, `\\?\`), `\`, "/")
	word.shape = strings.ReplaceAll(word.shape, `\`, "/")
	return word
}

func hasDrive(path string) bool { return len(path) > 1 && path[1] == ':' && isLetter(path[:1]) }

// path returns the file that a word names to a cmdlet.
func (p *psWalker) path(word Word) Word {
	word = slashed(word)
	if word.Known && (word.Text == "~" || strings.HasPrefix(word.Text, "~/")) {
		home, rest := p.tilde(word.Text)
		p.plain, word = false, concat([]Word{home, known(rest)})
	}
	return word
}

// expand returns what the wildcards of a path match.
func (p *psWalker) expand(path Word, how globbing) (matches []Word) {
	if !path.Known {
		path.shape = globShape(path.shape)
	}
	if !path.Known || !hasWildcard(path.Text) {
		return []Word{path}
	}
	p.plain = false
	names, ok := p.disk.glob(p.folder, path.Text, how)
	if !ok {
		return []Word{{Text: path.Text, shape: globShape(path.Text)}}
	}
	for _, name := range names {
		matches = append(matches, known(name))
	}
	return matches
}
