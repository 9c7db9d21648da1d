package shell

import (
	"cmp"
	"slices"

	"mvdan.cc/sh/v3/syntax"

	"planhooks/stdlib/anyof"
)

// existenceTests succeed for any file that has content.
const existenceTests = "-e -f -r -s"

// absence names the file that is known to be absent once a condition has succeeded, or has failed.
type absence struct {
	ifSucceeded, ifFailed string
	neverFails            bool
}

func (a absence) negated() absence { return absence{ifSucceeded: a.ifFailed, ifFailed: a.ifSucceeded} }

func (a absence) and(b absence) absence {
	both := absence{ifSucceeded: cmp.Or(b.ifSucceeded, a.ifSucceeded), neverFails: a.neverFails && b.neverFails}
	if a.neverFails || b.neverFails {
		both.ifFailed = cmp.Or(a.ifFailed, b.ifFailed)
	}
	return both
}

func (a absence) or(b absence) absence { return absence{ifFailed: cmp.Or(b.ifFailed, a.ifFailed)} }

// condition follows a statement, and tells what it shows if it is a test such as [ ! -f .env ].
func (w *walker) condition(stmt *syntax.Stmt) (shown absence) {
	before := len(w.commands)
	w.stmt(stmt)
	var name Word
	negated := false
	switch cmd := stmt.Cmd.(type) {
	case *syntax.CallExpr:
		if len(w.commands) != before+1 {
			return shown
		} else if program := w.commands[before].Program; !anyof.Word(program, "test [") {
			return absence{neverFails: !stmt.Negated && anyof.Word(program, "cd echo printf true")}
		}
		args := slices.DeleteFunc(slices.Clone(w.commands[before].Args), func(word Word) bool { return word.Text == "]" })
		if negated = len(args) > 0 && args[0].Text == "!"; negated {
			args = args[1:]
		}
		if len(args) == 2 && anyof.Word(args[0].Text, existenceTests) {
			name = args[1]
		}
	case *syntax.TestClause:
		unary, _ := cmd.X.(*syntax.UnaryTest)
		if negated = unary != nil && unary.Op == syntax.TsNot; negated {
			unary, _ = unary.X.(*syntax.UnaryTest)
		}
		if unary != nil && anyof.Word(unary.Op.String(), existenceTests) && len(w.commands) == before {
			if word, ok := unary.X.(*syntax.Word); ok {
				name = last(w.words([]*syntax.Word{word}))
			}
		}
	}
	if shown.ifFailed, _ = w.folder.locate(name); negated != stmt.Negated {
		return shown.negated()
	}
	return shown
}

// whileAbsent follows commands that run only if a file is absent, and so cannot
// overwrite it: [ -f .env ] || cp .env.example .env. The path may be "".
func (w *walker) whileAbsent(path string, walk func()) {
	first := len(w.commands)
	if walk(); path == "" {
		return
	}
	for _, c := range w.commands[first:] {
		if slices.ContainsFunc(c.Transfers, func(t Transfer) bool { return t.Move && t.To == path }) {
			return // from here on, the file holds what is nowhere else
		}
		for i, write := range c.Writes {
			c.Writes[i].Overwrite = write.Overwrite && write.Path != path
		}
		for i, transfer := range c.Transfers {
			c.Transfers[i].Keeps = transfer.Keeps || transfer.To == path
		}
	}
}
