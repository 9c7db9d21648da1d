package risk

import (
	"slices"

	"planhooks/stdlib/anyof"
	"planhooks/stdlib/git"
)

// checkConditions finds a changed decision in a file whose name says what it decides.
func (s *scan) checkConditions(f *file) error {
	for _, g := range s.gates {
		if !g.conditions.Match(f.Path) || g.exclude.Match(f.Path) {
			continue
		}
		if i := slices.IndexFunc(f.added, isCondition); i >= 0 {
			g.note(f, f.added[i].Number, "adds a condition")
		} else if i := slices.IndexFunc(f.removed, isCondition); i >= 0 {
			g.note(f, f.removed[i].Number, "removes a condition")
		}
	}
	return nil
}

// isCondition leaves out Go's passing on of errors, which decides nothing.
func isCondition(code git.Line) bool {
	if anyof.Prefix(code.Text, "return ") {
		return anyof.Part(code.Text, "== ", "!= ", " < ", " > ", " <= ", " >= ", " && ", " || ", " and ", " or ")
	}
	return anyof.Prefix(code.Text, "if ", "if(", "elif ", "else if ", "} else if ", "unless ") && !anyof.Suffix(code.Text, "err != nil {")
}
