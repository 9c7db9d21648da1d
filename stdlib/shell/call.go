package shell

import (
	"cmp"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// command returns a Command that knows where and when it runs.
func (w *walker) command(line int) Command {
	c := Command{
		Dir: w.folder.path, DirUnknown: w.folder.unknown, DirTemp: w.folder.temp, Wrappers: w.wrappers, Input: w.stdin, Output: w.stdout,
		Conditional: w.conditional, Branch: w.branchName, AndList: w.andList, Line: cmp.Or(w.line, line),
	}
	for _, name := range w.exported {
		if v := w.variables[name]; w.spend(len(v.Text)) && v.exported {
			c.Env = append(c.Env, name+"="+v.Text)
		}
	}
	return c
}

// start returns the Command for stmt with its redirects applied.
func (w *walker) start(stmt *syntax.Stmt) Command {
	c := w.command(int(stmt.Pos().Line()))
	for _, r := range stmt.Redirs {
		w.redirect(&c, r)
	}
	return c
}

func (w *walker) emit(c Command) {
	if len(w.commands) == maxCommands {
		w.refuse("it runs more than %d commands", maxCommands)
	}
	if w.spend(0) {
		w.commands = append(w.commands, c)
	}
}

func (w *walker) call(stmt *syntax.Stmt, call *syntax.CallExpr) {
	piped := w.piped
	w.piped = nil
	argv := w.words(call.Args)
	c := w.start(stmt)
	if c.Stdin == nil && len(c.Reads) == 0 {
		c.Stdin = piped
	}
	w.takeExpansions(&c)
	for _, a := range call.Assigns {
		w.expanded = expansions{}
		if value := w.assignment(a); len(argv) == 0 {
			w.assignFrom(a.Name.Value, value, w.expanded)
		} else if w.spend(len(c.Env)) {
			c.setEnv(a.Name.Value, value.Text)
		}
	}
	var function variable
	if len(argv) > 0 && len(w.variables) > 0 {
		function = w.variables[argv[0].Text+"()"]
	}
	if len(argv) > 0 && function.body == nil {
		w.run(c, argv)
		return
	}
	if len(stmt.Redirs) > 0 {
		w.emit(c)
	}
	if function.body != nil {
		source, params := w.source, w.params
		w.source, w.params = function.Text, argv[1:]
		w.withStreams(c.Input, c.Output, func() { w.stmt(function.body) })
		w.source, w.params = source, params
	}
}

func (c *Command) unsetEnv(name string) {
	prefix := name + "="
	c.Env = slices.DeleteFunc(slices.Clone(c.Env), func(pair string) bool { return strings.HasPrefix(pair, prefix) })
}

func (c *Command) setEnv(name, value string) {
	c.unsetEnv(name)
	c.Env = append(c.Env, name+"="+value)
}

// run records the program that argv starts, and whatever that starts in turn.
func (w *walker) run(c Command, argv []Word) {
	inherited := len(c.Wrappers)
	argv, ok := c.unwrap(argv)
	if !ok {
		w.refuse("a command has more than %d wrappers or variables", maxNesting)
	}
	c.Program, c.Args = programName(argv[0]), argv[1:]
	direct := len(c.Wrappers) == 0 && argv[0] == known(c.Program)
	w.plain = w.plain && direct
	c.Plain = direct && isPlainProgram(c.Program) && join(c.Args).Known && !c.WritesUnknown
	w.fillIn(&c)
	effects{&c, &w.disk, c.folder()}.apply()
	c.markEdits()
	w.emit(c)
	if !slices.ContainsFunc(c.Wrappers[inherited:], startsProcess) {
		w.builtin(c)
	}
	w.withStreams(c.Input, c.Output, func() { w.inner(c) })
}

func startsProcess(wrapper []Word) bool {
	return wrapper[0].Text != "builtin" && wrapper[0].Text != "command"
}

func (c Command) folder() folder { return folder{c.Dir, c.DirUnknown, c.DirTemp} }

// inner follows the commands that c is given as arguments or input.
func (w *walker) inner(c Command) {
	switch c.Program {
	case "eval":
		w.runAsCode(c, nil, asCode(c.Args...), Bash)
	case "trap":
		if len(c.Args) > 1 && c.Args[0].Text != "-" {
			w.subshell(func() { w.branch(func() { w.runAsCode(c, nil, c.Args[0], Bash) }) })
		}
	case "bash", "sh", "zsh", "dash", "ksh", "ash", "fish":
		w.childShell(c)
	case "pwsh", "powershell":
		w.childPowerShell(c)
	case "cmd":
		w.childCmd(c)
	case "su", "flock":
		for _, text := range OptionsOf(c.Program).Read(c.Args).Values("-c --command") {
			w.subshell(func() { w.runAsCode(c, nil, text, Bash) })
		}
	case "watch":
		w.subshell(func() { w.runAsCode(c, nil, asCode(OptionsOf(c.Program).Read(c.Args).Operands...), Bash) })
	case "find":
		w.findActions(c)
	case "source", ".":
		w.plain = false
	}
}

func (w *walker) childShell(c Command) {
	w.plain = false
	args := OptionsOf(c.Program).Read(c.Args)
	own := c.Args[:len(c.Args)-len(args.Operands)]
	var text Word
	var params []Word
	switch {
	case args.Has("-n"):
		return
	case args.Has("-c") && len(args.Operands) > 0:
		text, params = args.Operands[0], args.Operands[min(2, len(args.Operands)):]
	case c.Stdin != nil && (len(args.Operands) == 0 || args.Has("-s") || args.Operands[0].Text == "-"):
		text, params = *c.Stdin, args.Operands
	default:
		return
	}
	dialect := Bash
	if c.Program == "zsh" {
		dialect = zsh
	}
	w.childProcess(c, params, func() { w.runAsCode(c, own, text, dialect) })
}

// childProcess runs walk as the shell that c starts, which sees only c's folder and environment.
func (w *walker) childProcess(c Command, params []Word, walk func()) {
	w.subshell(func() {
		w.scope = scope{folder: c.folder(), params: params, process: w.process + 1}
		for _, pair := range c.Env {
			name, value, _ := strings.Cut(pair, "=")
			w.set(name, variable{})
			w.set(name, variable{Word: Word{Text: value, Known: !strings.ContainsAny(value, "$`")}, exported: true})
		}
		walk()
	})
}

// runAsCode follows the text that c, with the options own, runs as shell code.
// Its gaps stay unknown words, and the commands around them still show.
func (w *walker) runAsCode(c Command, own []Word, text Word, dialect Dialect) {
	w.plain, text = false, asCode(text)
	line, wrappers, conditional, expandedOnce, err := w.line, w.wrappers, w.conditional, w.expandedOnce, w.err
	w.line, w.wrappers, w.conditional = c.Line, c.wrappedBy(known(c.Program), own), c.Conditional
	w.expandedOnce = expandedOnce || !text.Known
	w.read(text.Text, dialect)
	if !text.Known && isSubstitution(text.Text) && w.work >= 0 {
		w.err = err // its source has been read already, and may be in another language
	}
	w.line, w.wrappers, w.conditional, w.expandedOnce = line, wrappers, conditional, expandedOnce
}

func isSubstitution(text string) bool {
	text = strings.TrimSpace(text)
	return strings.HasPrefix(text, "$(") && strings.HasSuffix(text, ")")
}
