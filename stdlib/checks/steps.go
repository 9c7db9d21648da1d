package checks

import (
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"planhooks/stdlib/anyof"
)

// A Step is a part of a command line that succeeds or fails as a whole.
type Step struct {
	Text   string // as it was typed, without redirects and without a pipe that only shows its output
	Key    string // the same for the usual spellings of one command
	Dir    string
	Known  bool // it is a well-known check
	Result Result

	position
}

// position says what a line's status and output can tell of a step.
type position struct {
	hidden     bool // the line may succeed though the step fails
	cut        bool // the end of its output may be missing
	shownLines int  // if head is all that cuts it, how many lines that shows
	background bool
}

// Steps takes apart a POSIX shell line that starts in dir. The parser has no limits, so a line
// from outside must have passed shell.Parse. A text that is not valid shell has no steps.
func Steps(line, dir string) []Step {
	w := &stepWalker{dir: dir}
	w.script(line, position{})
	return w.steps
}

// Required gives the steps that must pass for a plan's command to have passed, as WithStatus runs it. Their folders count from the repo's root.
func Required(command string) []Step {
	steps := Steps(WithStatus(command[:min(len(command), maxScriptBytes)]), ".")
	return slices.DeleteFunc(steps, func(s Step) bool { return s.hidden && !s.Known })
}

// WithStatus keeps a pipe such as `| tail` from hiding a command's failure. A pipe into head or grep, which may close it early, stays as it is.
func WithStatus(command string) string {
	strict := "set -o pipefail\n" + command
	if !strings.Contains(command, "|") || slices.Equal(Steps(command, "."), Steps(strict, ".")) {
		return command
	}
	return strict
}

// StepOf describes a command of a line whose flow is not known, so that its status tells nothing.
func StepOf(argv []string, dir string) Step {
	return commandStep(argv, strings.Join(argv, " "), dir, position{hidden: true, cut: true})
}

func commandStep(argv []string, text, dir string, at position) Step {
	argv = argv[:min(len(argv), maxWords)]
	known := OfCommand(argv) == Check
	return Step{Text: text, Key: keyOf(argv, known), Dir: dir, Known: known, Result: NotKnown, position: at}
}

type stepWalker struct {
	steps             []Step
	source, dir       string
	errexit, pipefail bool
}

func (w *stepWalker) script(text string, at position) {
	if file, err := syntax.NewParser().Parse(strings.NewReader(text), ""); err == nil {
		w.subshell(func() {
			w.source = text
			w.list(file.Stmts, at)
		})
	}
}

func (w *stepWalker) subshell(walk func()) {
	outer := *w
	walk()
	outer.steps = w.steps
	*w = outer
}

func (w *stepWalker) list(stmts []*syntax.Stmt, at position) {
	for i, stmt := range stmts {
		// Even under set -e, a failure before && does not end the shell.
		binary, isBinary := stmt.Cmd.(*syntax.BinaryCmd)
		endsShell := w.errexit && !stmt.Negated && (!isBinary || binary.Op != syntax.AndStmt)
		own := at
		own.hidden = at.hidden || (i < len(stmts)-1 && !endsShell)
		w.stmt(stmt, own)
	}
}

func (w *stepWalker) stmt(stmt *syntax.Stmt, at position) {
	if stmt.Background {
		at.hidden, at.background = true, true
	}
	if stmt.Negated {
		w.addWhole(stmt, at)
		return
	}
	switch cmd := stmt.Cmd.(type) {
	case nil, *syntax.FuncDecl, *syntax.DeclClause:
	case *syntax.CallExpr:
		w.hiddenIn(cmd, at)
		w.call(cmd, at)
	case *syntax.Block:
		w.list(cmd.Stmts, at)
	case *syntax.Subshell:
		w.subshell(func() { w.list(cmd.Stmts, at) })
	case *syntax.TimeClause:
		if cmd.Stmt != nil {
			w.stmt(cmd.Stmt, at)
		}
	case *syntax.BinaryCmd:
		w.binary(cmd, at)
	default:
		w.hiddenIn(cmd, at)
		w.addWhole(cmd, at)
	}
}

func (w *stepWalker) binary(cmd *syntax.BinaryCmd, at position) {
	switch filter := programOf(cmd.Y); {
	case cmd.Op == syntax.AndStmt:
		w.stmt(cmd.X, at)
		w.stmt(cmd.Y, at)
	case cmd.Op == syntax.OrStmt:
		w.hiddenIn(cmd, at)
		w.addWhole(cmd, at)
	case anyof.Word(filter, showsEnd):
		at.hidden = at.hidden || !w.pipefail
		w.subshell(func() { w.stmt(cmd.X, at) })
	default:
		piped := position{hidden: true, cut: true, background: at.background}
		if filter == "head" && !at.cut {
			piped.shownLines = linesOfHead(cmd.Y.Cmd.(*syntax.CallExpr).Args[1:])
		}
		w.subshell(func() { w.stmt(cmd.X, piped) })
		if filter != "head" {
			w.addWhole(cmd, at)
		}
	}
}

// linesOfHead reads -20 or -n 20, and gives 0 for any other option.
func linesOfHead(args []*syntax.Word) int {
	if len(args) == 0 {
		return 10
	}
	if len(args) == 2 && args[0].Lit() == "-n" {
		count, _ := strconv.Atoi(args[1].Lit())
		return count
	}
	count, _ := strconv.Atoi(strings.TrimLeft(args[0].Lit(), "-n"))
	return count
}

// isCutIn allows for blank lines at the end of the output, which hosts drop.
func (p position) isCutIn(output string) bool {
	return p.cut && strings.Count(output, "\n")+3 >= p.shownLines
}

// hiddenIn follows the statements inside a loop, a condition or a substitution.
func (w *stepWalker) hiddenIn(root syntax.Node, at position) {
	at.hidden = true
	syntax.Walk(root, func(node syntax.Node) bool {
		stmt, isStmt := node.(*syntax.Stmt)
		if isStmt {
			w.stmt(stmt, at)
		}
		return !isStmt
	})
}

func (w *stepWalker) call(call *syntax.CallExpr, at position) {
	argv := make([]string, min(len(call.Args), maxWords))
	for i := range argv {
		argv[i] = w.unquoted(call.Args[i].Parts)
	}
	switch {
	case len(argv) == 0 || anyof.Word(argv[0], preparations):
	case argv[0] == "set":
		w.pipefail = w.pipefail || slices.Contains(argv, "pipefail") && !slices.Contains(argv, "+o")
		if len(argv) > 1 && !strings.HasPrefix(argv[1], "--") && strings.Contains(argv[1], "e") {
			w.errexit = argv[1][0] == '-'
		}
	case anyof.Word(argv[0], "cd pushd"):
		w.enter(argv[len(argv)-1])
	case len(argv) == 3 && anyof.Word(filepath.Base(argv[0]), "bash sh zsh") && anyof.Word(argv[1], "-c -lc"):
		w.script(argv[2], at)
	default:
		w.steps = append(w.steps, commandStep(argv, w.textOf(call), w.dir, at))
	}
}

// enter stays where it is if only the running shell knows the folder.
func (w *stepWalker) enter(dir string) {
	if home, err := os.UserHomeDir(); err == nil && strings.HasPrefix(dir, "~/") {
		dir = home + dir[1:]
	}
	if filepath.IsAbs(dir) {
		w.dir = filepath.Clean(dir)
	} else if !strings.ContainsAny(dir, "$`") && !anyof.Word(dir, "cd -") {
		w.dir = filepath.Join(w.dir, dir)
	}
}

// addWhole adds a step that is known only by its text, such as a search in a pipe.
func (w *stepWalker) addWhole(node syntax.Node, at position) {
	if text := strings.TrimSuffix(w.textOf(node), ";"); len(text) <= maxScriptBytes {
		w.steps = append(w.steps, Step{Text: text, Key: strings.Join(strings.Fields(text), " "), Dir: w.dir, Result: NotKnown, position: at})
	}
}

func (w *stepWalker) textOf(node syntax.Node) string {
	return w.source[node.Pos().Offset():min(int(node.End().Offset()), len(w.source))]
}

// unquoted leaves variables and substitutions as they are written.
func (w *stepWalker) unquoted(parts []syntax.WordPart) string {
	var text strings.Builder
	for _, part := range parts {
		switch part := part.(type) {
		case *syntax.SglQuoted:
			text.WriteString(part.Value)
		case *syntax.DblQuoted:
			text.WriteString(w.unquoted(part.Parts))
		default:
			text.WriteString(w.textOf(part))
		}
	}
	return text.String()
}

func programOf(stmt *syntax.Stmt) string {
	if call, ok := stmt.Cmd.(*syntax.CallExpr); ok && len(call.Args) > 0 {
		return call.Args[0].Lit()
	}
	return ""
}
