package shell

import (
	"errors"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"planhooks/stdlib/anyof"
	ps "planhooks/stdlib/shell/powershell"
)

// psWalker follows a PowerShell text. Its methods return the objects that a part of
// the text puts out, each as a Word; one unknown Word may stand for any number.
type psWalker struct {
	*walker
	start     folder // that of the process, from which .NET counts relative paths
	at        int    // the line of the command at hand
	functions map[string]*ps.Clause
	loaded    map[string]bool // the files that the text has read
}

func (w *walker) powerShell(text string) {
	stmts, err := ps.Parse(text)
	fault, _ := errors.AsType[*ps.SyntaxError](err)
	if fault != nil && fault.Bash {
		// A host does not always tell its shell, and an agent does not always mind it.
		w.plain = false
		w.read(text, Bash)
		return
	}
	w.plain = w.plain && !anyof.Part(text, "`", "--%")
	p := &psWalker{walker: w, start: w.folder, functions: map[string]*ps.Clause{}, loaded: map[string]bool{}}
	p.statements(stmts)
	switch {
	case errors.Is(err, ps.ErrLimit):
		w.refuse("it is nested too deeply or has too many parts")
	case fault != nil && w.dialect != cmdExe:
		w.cannotRead(text[fault.Unread:], err)
	}
}

func (p *psWalker) statements(stmts []ps.Statement) (output []Word) {
	outer, start := p.andList, 0
	for i, s := range stmts {
		needsSuccess := i > 0 && isAndListed(s)
		if p.andList = start; !needsSuccess {
			p.andList, start = outer, len(p.commands)+1
		}
		before, first := p.folder, len(p.commands) == 0
		p.nested(func() {
			switch p.at, p.expanded = s.Line, (expansions{}); {
			case s.After == "||":
				output = append(output, p.maybe(func() []Word { return p.statement(s) })...)
			case needsSuccess && s.Clauses != nil:
				p.plain = false
				output = append(output, p.statements(s.Clauses[0].Body)...)
				p.andList = outer
				output = append(output, p.compound(s.Clauses[1:])...)
			default:
				output = append(output, p.statement(s)...)
			}
		})
		if first && s.Pipeline != nil && i+1 < len(stmts) && !isAndListed(stmts[i+1]) {
			p.undoFailedCd(before)
		}
	}
	p.andList = outer
	return output
}

// isAndListed reports whether a statement runs only if the one before it succeeds. PowerShell 5.1 has no &&, and tests $? instead.
func isAndListed(s ps.Statement) bool {
	if s.Clauses == nil || s.Clauses[0].Keyword != "if" {
		return s.After == "&&"
	}
	return anyof.Word(squeezed(s.Clauses[0].HeadSource), "($?) ($?-eq$true) ($lastexitcode-eq0) (!$lastexitcode) (-not$lastexitcode)")
}

// squeezed returns the end of a source text in lower case, without spaces and quotes.
func squeezed(source string) string {
	return strings.Map(func(r rune) rune {
		if strings.ContainsRune(" \t'\"", r) {
			return -1
		}
		return r
	}, strings.ToLower(source[max(0, len(source)-64):]))
}

// maybe follows code that may not run, so that its output is not known.
func (p *psWalker) maybe(walk func() []Word) (output []Word) {
	p.branch(func() {
		if len(walk()) > 0 {
			output = []Word{{}}
		}
	})
	return output
}

func (p *psWalker) statement(s ps.Statement) []Word {
	switch {
	case s.Target != nil:
		p.assignTo(s.Target, p.valueOf(s.Value), s.Adds)
		return nil
	case s.Clauses != nil:
		p.plain = false
		return p.compound(s.Clauses)
	}
	var piped []Word
	stdin := p.stdin
	for i, stage := range s.Pipeline {
		stdout := p.stdout
		if i < len(s.Pipeline)-1 {
			stdout = &Stream{}
		}
		p.withStreams(stdin, stdout, func() { piped = p.stage(stage, piped) })
		stdin = stdout
	}
	return piped
}

func (p *psWalker) compound(clauses []ps.Clause) (output []Word) {
	for i, clause := range clauses {
		whole := func() []Word {
			p.valueOf(clause.Head)
			return p.statements(clause.Body)
		}
		switch clause.Keyword {
		case "function", "filter":
			p.functions[clause.Name] = &clauses[i]
		case "param":
			p.bindParameters(&clause, nil)
		case "try", "finally", "do":
			output = append(output, whole()...)
		case "foreach":
			items := p.valueOf(clause.Head)
			output = append(output, p.each(clause.Name, items, p.expanded, clause.Body)...)
		case "if", "switch":
			p.valueOf(clause.Head)
			output = append(output, p.maybe(func() []Word { return p.statements(clause.Body) })...)
		default:
			output = append(output, p.maybe(whole)...)
		}
	}
	return output
}

// each follows a body once for each item.
func (p *psWalker) each(name string, items []Word, from expansions, body []ps.Statement) (output []Word) {
	p.loopBranch(func() {
		for _, item := range p.rounds(items) {
			p.setVariable(name, []Word{item}, from)
			output = append(output, p.statements(body)...)
		}
	})
	return output
}

// stage follows one part of a pipeline, to which the one before has passed some objects.
func (p *psWalker) stage(stage ps.Command, piped []Word) (output []Word) {
	p.at, p.expanded = stage.Line, expansions{}
	call := invocation{piped: piped}
	var value []Word
	if stage.Expression != nil {
		value = p.value(stage.Expression)
	} else {
		p.readWords(&call, stage.Words)
	}
	call.Command = p.command(stage.Line)
	p.takeExpansions(&call.Command)
	for _, r := range stage.Redirects {
		p.redirect(&call.Command, r.Stream, r.Append, p.value(r.Target))
	}
	if stage.Expression == nil {
		output = p.invoke(call)
	} else {
		output = p.putOut(call.Command, value)
	}
	if call.Output != p.stdout {
		return nil
	}
	return output
}

func (p *psWalker) redirect(c *Command, stream string, appends bool, target []Word) {
	r := &syntax.Redirect{Op: syntax.RdrOut}
	if appends {
		r.Op = syntax.AppOut
	}
	if stream != "" && stream != "*" {
		r.N = &syntax.Lit{Value: stream}
	}
	if len(target) == 0 || strings.EqualFold(target[0].Text, "nul") {
		target = []Word{known("/dev/null")}
	}
	p.redirectTo(c, r, p.path(target[0]))
	p.markRewrite(c)
}

// markRewrite takes Overwrite off the write to a file that the text has read. That is how PowerShell edits in place.
func (p *psWalker) markRewrite(c *Command) {
	if last := len(c.Writes) - 1; last >= 0 && p.loaded[c.Writes[last].Path] {
		c.Writes[last].Overwrite = false
	}
}

// invocation is a command whose words have been worked out.
type invocation struct {
	Command
	name  Word
	block *ps.Node // in place of a name: & { … }
	args  []argument
	piped []Word
}

// argument is a parameter's name, a value, or both as in -Name:value.
type argument struct {
	node      *ps.Node
	parameter string
	values    []Word
}

func (p *psWalker) readWords(call *invocation, words []*ps.Node) {
	if words[0].Kind == ps.Block {
		call.block = words[0]
	} else {
		call.name = p.text(words[0])
	}
	for _, node := range words[1:] {
		arg := argument{node: node}
		switch {
		case node.Kind == ps.Block:
			p.plain, arg.values = false, []Word{{Text: "{}"}}
		case node.Kind != ps.Parameter:
			arg.values = p.value(node)
		case node.Parts != nil:
			arg.parameter, arg.values = node.Text, p.value(node.Parts[0])
		default:
			arg.parameter = node.Text
		}
		call.args = append(call.args, arg)
	}
}

func (p *psWalker) invoke(call invocation) (output []Word) {
	name := strings.ToLower(call.name.Text)
	function := p.functions[name]
	if call.block != nil {
		function = &ps.Clause{Body: call.block.Body}
	}
	if function != nil {
		p.enter(call, func() {
			p.bindParameters(function, call.args)
			output = p.statements(withoutParam(function.Body))
		})
		return output
	}
	isForEach := anyof.Word(name, "foreach-object foreach %")
	for _, arg := range call.args {
		if arg.node.Kind != ps.Block {
			continue
		}
		follow := func() {
			output = append(output, p.each("_", call.piped, expansions{streams: []*Stream{call.Input}}, arg.node.Body)...)
		}
		if isForEach {
			p.enter(call, follow)
			call.Writes, call.WritesUnknown = nil, false
		} else if anyof.Word(name, "invoke-command icm pwsh powershell") {
			p.withStreams(nil, call.Output, follow)
		} else {
			p.withStreams(nil, &Stream{}, follow)
		}
	}
	if isForEach && slices.ContainsFunc(call.args, func(arg argument) bool { return arg.node.Kind == ps.Block }) {
		return output
	}
	if bound, ok := p.bind(name, call); ok {
		return p.cmdlet(bound)
	}
	return p.native(call)
}

// enter follows the code that a command stands for, with that command's redirects.
func (p *psWalker) enter(call invocation, walk func()) {
	if p.plain = false; len(call.Writes) > 0 || call.WritesUnknown {
		call.Input = nil
		p.emit(call.Command)
	}
	p.withStreams(nil, call.Output, walk)
}

func withoutParam(body []ps.Statement) []ps.Statement {
	if len(body) > 0 && body[0].Clauses != nil && body[0].Clauses[0].Keyword == "param" {
		return body[1:]
	}
	return body
}

// bindParameters sets the variables of a function's parameters.
func (p *psWalker) bindParameters(function *ps.Clause, args []argument) {
	if len(withoutParam(function.Body)) < len(function.Body) {
		function = &function.Body[0].Clauses[0]
	}
	for _, name := range function.Parameters {
		p.setVariable(name, []Word{{}}, expansions{})
	}
	p.statements(function.Head)
	if !p.spend(len(function.Parameters) * len(args) * stepWork) {
		return
	}
	names := strings.Join(function.Parameters, " ")
	values, _ := cmdlet{positional: names}.bind(args)
	for name, value := range values {
		p.setVariable(name, value, expansions{})
	}
}

// native runs a program, or a cmdlet that is not known.
func (p *psWalker) native(call invocation) []Word {
	name := slashed(call.name)
	base := strings.LastIndexByte(name.Text, '/') + 1
	name.Text = name.Text[:base] + strings.ToLower(name.Text[base:])
	argv := []Word{name}
	if isAssignment(call.name) { // bash's NAME=value program
		argv = []Word{known("env"), call.name}
	}
	for _, arg := range call.args {
		argv = append(argv, p.nativeWords(arg, programName(name))...)
	}
	call.Written = append([]Word{known(programName(name))}, argv[1:]...)
	call.Stdin = asInput(call.piped)
	return p.run(call.Command, argv...)
}

// nativeWords returns an argument as a program receives it.
func (p *psWalker) nativeWords(arg argument, program string) (words []Word) {
	values := arg.values
	switch {
	case arg.parameter != "" && arg.node.Parts != nil:
		return []Word{concat([]Word{known("-" + arg.parameter + ":"), joinWith(values, ",")})}
	case arg.parameter != "":
		return []Word{known("-" + arg.parameter)}
	case arg.node.Kind == ps.List && !strings.ContainsAny(arg.node.Source, " \t\n"):
		values = []Word{joinWith(values, ",")}
	}
	for _, value := range values {
		// The versions of PowerShell differ in how they pass on a list, or a word with a quote in it.
		p.plain = p.plain && len(values) == 1 && !strings.Contains(value.Text, `"`)
		switch {
		case arg.node.Kind == ps.Bare && program != "git" && !strings.HasPrefix(value.Text, "-"): // git has patterns of its own
			words = append(words, p.expand(p.path(value), globbing{})...)
		case p.isPathLike(value):
			words = append(words, slashed(value))
		default:
			words = append(words, value)
		}
	}
	return words
}

// isPathLike tells a word whose backslashes part folders from a message, a pattern or code.
func (p *psWalker) isPathLike(word Word) bool {
	text := word.shapeOrText()
	first, _, found := strings.Cut(text, `\`)
	if !found || strings.ContainsAny(text, "\n|\"<>") {
		return false
	}
	return !strings.ContainsAny(text, " ^$+") || hasDrive(text) || first != "" && p.disk.isFolder(p.folder.enter(known(first)).path)
}

// run records a command in bash's terms, and returns what it prints.
func (p *psWalker) run(c Command, argv ...Word) []Word {
	outer, before := p.input, len(p.commands)
	argv, c.Writes, p.input = slices.Clone(argv), slices.Clip(c.Writes), listing{}
	for i, word := range argv {
		if argv[i].isItem = false; word.search != nil && p.input.find == nil {
			argv[i], p.input = Word{Text: filledIn}, listing{word.shape, word.search.find}
		}
	}
	p.walker.run(c, argv)
	if p.input = outer; len(p.commands) != before+1 {
		return []Word{{}}
	}
	if text, ok := printedBy(p.commands[before]); ok {
		return []Word{known(strings.TrimSuffix(text, "\n"))}
	}
	return []Word{{shape: listedBy(p.commands[before], listing{}).shape}}
}

// putOut records a value as an echo, if it holds the text of a file or variable, or goes to a file.
func (p *psWalker) putOut(c Command, values []Word) []Word {
	if len(values) > 0 && len(c.Substitutions)+len(c.Variables) > 0 || len(c.Writes) > 0 || c.WritesUnknown {
		p.echo(c, values)
	}
	return values
}

func (p *psWalker) echo(c Command, values []Word) []Word {
	p.run(c, append([]Word{known("echo")}, values...)...)
	return values
}
