package shell

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// Parse reads a command line that would start in the absolute folder dir.
func Parse(line, dir string) (*Script, error) {
	script := &Script{}
	file, err := syntax.NewParser().Parse(strings.NewReader(line), "")
	if err != nil {
		return script, err
	}
	for node := range syntax.Preorder(file) {
		if call, ok := node.(*syntax.CallExpr); ok && len(call.Args) > 0 {
			c := Command{Program: call.Args[0].Lit(), Dir: dir, Line: int(call.Pos().Line())}
			for _, w := range call.Args[1:] {
				c.Args = append(c.Args, Word{line[w.Pos().Offset():w.End().Offset()], w.Lit() != ""})
			}
			script.Commands = append(script.Commands, c)
		}
	}
	return script, nil
}

// Subcommand returns the first operand and the words after it.
func (c Command) Subcommand() (name string, rest []Word) {
	for i, w := range c.Args {
		if !strings.HasPrefix(w.Text, "-") {
			return w.Text, c.Args[i+1:]
		}
	}
	return "", nil
}

// Pattern selects commands.
type Pattern struct{ text string }

// ParsePattern reads a pattern such as "git push --force".
func ParsePattern(text string) (Pattern, error) { return Pattern{text}, nil }

// Matches reports whether c is a command that the pattern describes.
func (p Pattern) Matches(c Command) bool {
	for i, field := range strings.Fields(p.text) {
		if i == 0 && field != c.Program || i > 0 && !slices.Contains(c.Args, Word{field, true}) {
			return false
		}
	}
	return true
}

// Match reports whether any of the patterns matches c.
func Match(patterns []string, c Command) bool {
	return slices.ContainsFunc(patterns, func(text string) bool { return Pattern{text}.Matches(c) })
}
