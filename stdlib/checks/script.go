package checks

import (
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"planhooks/stdlib/anyof"
)

// maxScriptBytes is the size above which a text is not taken for commands.
const maxScriptBytes = 8 << 10

// Line is one statement of a script, such as "cd web && npm test".
type Line struct {
	Text  string
	Kind  Kind
	Words []string // those of its commands' words that are not quoted
}

// Lines cuts a shell script into statements that can each run alone: a cd or an export is put in
// front of those that follow it. A text that is not valid shell has none.
func Lines(script string) (lines []Line) {
	if len(script) > maxScriptBytes {
		return nil
	}
	file, err := syntax.NewParser().Parse(strings.NewReader(script), "")
	if err != nil {
		return nil
	}
	setup := ""
	for _, statement := range file.Stmts {
		line := Line{Text: setup + strings.TrimSuffix(script[statement.Pos().Offset():statement.End().Offset()], ";")}
		if isSetup(statement) && len(line.Text) < maxScriptBytes/8 {
			setup = line.Text + " && "
			continue
		}
		syntax.Walk(statement, line.visit)
		lines = append(lines, line)
	}
	return lines
}

func isSetup(statement *syntax.Stmt) bool {
	switch command := statement.Cmd.(type) {
	case *syntax.DeclClause:
		return true
	case *syntax.CallExpr:
		return len(command.Args) == 0 || anyof.Word(command.Args[0].Lit(), "cd source .")
	}
	return false
}

func (l *Line) visit(node syntax.Node) bool {
	switch node := node.(type) {
	case *syntax.Stmt:
		if node.Background {
			l.Kind = Server
		}
	case *syntax.TestClause:
		l.Kind = max(l.Kind, Probe)
	case *syntax.CallExpr:
		argv := make([]string, len(node.Args))
		for i, word := range node.Args {
			argv[i] = word.Lit()
		}
		l.Words = append(l.Words, argv...)
		l.Kind = max(l.Kind, OfCommand(argv[:min(len(argv), maxWords)]))
	}
	return true
}

// maxWords is how many words of a command are looked at.
const maxWords = 64

// MayStart reports whether a text starts like a known command. It is much cheaper than Lines.
func MayStart(text string) bool {
	first, _, _ := strings.Cut(text, " ")
	return anyof.Part(first, "=", "/") && first != text || anyof.Prefix(first, "(", "!", "[[") || OfCommand([]string{first}) != Unknown
}
