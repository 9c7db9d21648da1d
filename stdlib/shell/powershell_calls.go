package shell

import (
	"slices"
	"strings"

	"planhooks/stdlib/anyof"
	ps "planhooks/stdlib/shell/powershell"
)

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
	hasBlocks := slices.ContainsFunc(call.args, func(arg argument) bool { return arg.node.Kind == ps.Block })
	followBlocks := func() {
		for _, arg := range call.args {
			if arg.node.Kind == ps.Block {
				output = append(output, p.each("_", call.piped, call.fromInput(), arg.node.Body)...)
			}
		}
	}
	switch {
	case hasBlocks && anyof.Word(name, "foreach-object foreach %"):
		p.enter(call, followBlocks)
		return output
	case anyof.Word(name, "invoke-command icm pwsh powershell"):
		p.withStreams(nil, call.Output, followBlocks)
	case hasBlocks: // such as a test, whose output is not shown
		p.withStreams(nil, &Stream{}, followBlocks)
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
	names := strings.Join(function.Parameters, " ")
	if !p.spend(len(names) * (stepWork + len(args))) {
		return
	}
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

// recordEcho records a value as an echo, if it holds the text of a file or variable, or goes to a file.
func (p *psWalker) recordEcho(c Command, values []Word) []Word {
	if len(values) > 0 && len(c.Substitutions)+len(c.Variables) > 0 || len(c.Writes) > 0 || c.WritesUnknown {
		p.echo(c, values)
	}
	return values
}

func (p *psWalker) echo(c Command, values []Word) []Word {
	p.run(c, append([]Word{known("echo")}, values...)...)
	return values
}
