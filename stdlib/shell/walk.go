package shell

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// walker follows a syntax tree in the order that bash would run it.
type walker struct {
	state
	streams
	disk     disk
	commands []Command
	plain    bool
	err      error

	dialect      Dialect  // of the text at hand
	guessing     bool     // at what the words after a syntax error mean
	source       string   // the text that the nodes at hand come from
	line         int      // inside eval or bash -c, the line of that command
	wrappers     [][]Word // what started the shell at hand
	piped        *Word    // what the next command reads from a pipe
	input        listing  // the files that are piped or handed to the commands at hand
	output       listing  // the files that the last pipeline printed
	conditional  bool
	andList      int
	branchName   string     // for Command.Branch
	branches     int        // how many have been named
	expanded     expansions // since the last command
	expandedOnce bool       // the text at hand was expanded once already, so its substitutions have run

	depth, iterations, rewrites, work int
}

func (w *walker) list(stmts []*syntax.Stmt) {
	for _, stmt := range stmts {
		before, first := w.folder, len(w.commands) == 0
		w.stmt(stmt)
		if _, simple := stmt.Cmd.(*syntax.CallExpr); simple && first && len(stmts) > 1 {
			w.undoFailedCd(before)
		}
	}
}

// undoFailedCd lets a line that opens with "cd typo;" go on where it was. Later on, any program may have made the folder.
func (w *walker) undoFailedCd(before folder) {
	if w.folder != before && !w.disk.isFolder(w.folder.path) && w.disk.isFolder(before.path) {
		w.folder = before
	}
}

// nested runs walk one level deeper, unless a limit is reached.
func (w *walker) nested(walk func()) {
	if w.depth++; w.depth > maxNesting {
		w.refuse("it is nested more than %d levels deep", maxNesting)
	}
	if w.spend(0) {
		walk()
	}
	w.depth--
}

func (w *walker) stmt(stmt *syntax.Stmt) {
	w.nested(func() {
		w.expanded = expansions{}
		if stmt.Negated || stmt.Background {
			w.plain = false
		}
		if stmt.Background {
			w.subshell(func() { w.foreground(stmt) })
		} else {
			w.foreground(stmt)
		}
	})
}

func (w *walker) foreground(stmt *syntax.Stmt) {
	if call, ok := stmt.Cmd.(*syntax.CallExpr); ok {
		w.call(stmt, call)
		return
	}
	if len(stmt.Redirs) > 0 {
		redirects, outer := w.start(stmt), w.streams
		defer func() { w.streams = outer }()
		w.streams = streams{redirects.Input, redirects.Output}
		if stmt.Cmd != nil {
			redirects.Input = nil // it is the commands inside that read it
		}
		w.emit(redirects)
	}
	switch cmd := stmt.Cmd.(type) {
	case nil:
	case *syntax.BinaryCmd:
		w.chain(cmd)
	case *syntax.DeclClause:
		w.declare(stmt, cmd)
	default:
		w.plain = false
		w.compound(cmd)
	}
}

func (w *walker) compound(cmd syntax.Command) {
	switch cmd := cmd.(type) {
	case *syntax.Block:
		w.list(cmd.Stmts)
	case *syntax.Subshell:
		w.subshell(func() { w.list(cmd.Stmts) })
	case *syntax.IfClause:
		var shown absence
		if len(cmd.Cond) == 1 {
			shown = w.condition(cmd.Cond[0])
		} else {
			w.list(cmd.Cond)
		}
		for clause := cmd; clause != nil; clause = clause.Else {
			w.branch(func() {
				absent := shown.ifSucceeded
				if clause != cmd {
					w.list(clause.Cond)
					absent = shown.ifFailed
				}
				w.whileAbsent(absent, func() { w.list(clause.Then) })
			})
		}
	case *syntax.WhileClause:
		w.branch(func() { w.list(cmd.Cond); w.list(cmd.Do) })
	case *syntax.ForClause:
		w.loopBranch(func() { w.loop(cmd) })
	case *syntax.CaseClause:
		w.substitutions(cmd.Word)
		for _, item := range cmd.Items {
			w.branch(func() {
				for _, pattern := range item.Patterns {
					w.substitutions(pattern)
				}
				w.list(item.Stmts)
			})
		}
	case *syntax.FuncDecl:
		if cmd.Name != nil {
			w.set(cmd.Name.Value+"()", variable{Word: Word{Text: w.source}, body: cmd.Body})
		} else if cmd.Names == nil {
			w.stmt(cmd.Body) // zsh runs a function without a name at once
		}
	case *syntax.TimeClause:
		if outer := w.wrappers; cmd.Stmt != nil {
			w.wrappers = append(slices.Clip(outer), []Word{known("time")})
			w.stmt(cmd.Stmt)
			w.wrappers = outer
		}
	case *syntax.CoprocClause:
		w.subshell(func() { w.stmt(cmd.Stmt) })
	default:
		w.substitutions(cmd)
	}
}

func isPipe(cmd *syntax.BinaryCmd) bool { return cmd.Op == syntax.Pipe || cmd.Op == syntax.PipeAll }

// chain follows a && b || c, or a | b | c. These lean left, so a loop does what would be deep recursion.
func (w *walker) chain(last *syntax.BinaryCmd) {
	links := []*syntax.BinaryCmd{last}
	for {
		left := links[len(links)-1].X
		link, ok := left.Cmd.(*syntax.BinaryCmd)
		if !ok || isPipe(link) != isPipe(last) || left.Negated || len(left.Redirs) > 0 {
			break
		}
		links = append(links, link)
	}
	slices.Reverse(links)
	if isPipe(last) {
		outer := w.input
		var output *Word
		pipe := &Stream{}
		w.withStreams(w.stdin, pipe, func() { output = w.stage(links[0].X, nil) })
		for _, link := range links {
			next := w.stdout
			if link != last {
				next = &Stream{}
			}
			w.withStreams(pipe, next, func() { output = w.stage(link.Y, output) })
			pipe = next
		}
		w.input, w.output = outer, w.input
		return
	}
	outer, start := w.andList, len(w.commands)+1
	shown := w.condition(links[0].X)
	for _, link := range links {
		if link.Op == syntax.OrStmt {
			w.andList, start = outer, len(w.commands)+1
			w.branch(func() { w.whileAbsent(shown.ifFailed, func() { shown = shown.or(w.condition(link.Y)) }) })
		} else {
			w.andList = start
			w.whileAbsent(shown.ifSucceeded, func() { shown = shown.and(w.condition(link.Y)) })
		}
	}
	w.andList = outer
}

// stage follows one part of a pipeline and returns what it prints, where the line spells that out.
func (w *walker) stage(stmt *syntax.Stmt, input *Word) (output *Word) {
	before := len(w.commands)
	w.piped = input
	w.subshell(func() { w.stmt(stmt) })
	w.piped, w.input = nil, w.listed(stmt, before, w.input)
	if text, ok := w.printed(stmt, before); ok {
		return new(known(text))
	}
	return nil
}

// printed returns the output of stmt, given that its commands start at index from.
func (w *walker) printed(stmt *syntax.Stmt, from int) (text string, ok bool) {
	if _, simple := stmt.Cmd.(*syntax.CallExpr); !simple || len(w.commands) != from+1 {
		return "", false
	}
	for _, r := range stmt.Redirs {
		if !isDocument(r) && (r.N == nil || r.N.Value != "2") {
			return "", false
		}
	}
	return printedBy(w.commands[from])
}

func printedBy(c Command) (text string, ok bool) {
	switch {
	case c.Program == "cat" && len(c.Args) == 0 && c.Stdin != nil:
		return c.Stdin.Text, c.Stdin.Known
	case c.Program == "pwd" && len(c.Args) == 0:
		return c.Dir + "\n", !c.DirUnknown
	case c.Program == "echo":
		all := join(c.Args)
		return all.Text + "\n", all.Known && !strings.HasPrefix(all.Text, "-")
	case c.Program == "printf" && len(c.Args) == 1:
		text = strings.ReplaceAll(c.Args[0].Text, `\n`, "\n")
		return text, c.Args[0].Known && !strings.ContainsAny(text, `%\`)
	case c.Program == "git" && slices.Equal(c.Args, []Word{known("rev-parse"), known("--show-toplevel")}):
		root, found := checkoutRoot(c.Dir)
		return root + "\n", found && !c.DirUnknown
	}
	return "", false
}

// loop follows the body once for each item, or once with an unknown item.
func (w *walker) loop(loop *syntax.ForClause) {
	each, ok := loop.Loop.(*syntax.WordIter)
	if !ok {
		w.substitutions(loop.Loop)
		w.list(loop.Do)
		return
	}
	items := w.words(each.Items)
	if loop.Select {
		items = nil
	}
	from := w.expanded
	for _, item := range w.rounds(items) {
		w.assignFrom(each.Name.Value, item, from)
		w.list(loop.Do)
	}
}

// rounds returns the items for which a loop's body is followed.
func (w *walker) rounds(items []Word) []Word {
	if len(items) == 0 || w.iterations+len(items) > maxIterations {
		items = []Word{{}}
	}
	w.iterations += len(items)
	return items
}

// loopBranch is branch for a loop over items, which is taken to have one.
func (w *walker) loopBranch(walk func()) {
	outer := w.branchName
	w.branch(func() {
		w.branchName = outer
		walk()
	})
}

// substitutions follows the commands inside a node whose own value is not worked out.
func (w *walker) substitutions(root syntax.Node) {
	depth := 0
	syntax.Walk(root, func(node syntax.Node) bool {
		switch node := node.(type) {
		case nil:
			depth--
			return true
		case *syntax.CmdSubst:
			w.substitute(node)
			return false
		case *syntax.ProcSubst:
			w.capture(node.Stmts)
			return false
		}
		if depth++; depth > maxFrames {
			w.refuse("an expression is nested more than %d levels deep", maxFrames)
		}
		return w.spend(0)
	})
}
