package shell

import (
	"errors"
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
	return anyof.Word(normalisedEnd(s.Clauses[0].HeadSource), "($?) ($?-eq$true) ($lastexitcode-eq0) (!$lastexitcode) (-not$lastexitcode)")
}

// normalisedEnd returns the end of a source text in lower case, without spaces and quotes.
func normalisedEnd(source string) string {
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
		if stdin = stdout; !p.spend(size(piped)) {
			return nil
		}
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
		case "function":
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
		output = p.recordEcho(call.Command, value)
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
