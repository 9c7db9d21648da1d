package risk

import (
	"slices"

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
	if hasPrefix(code.Text, "return ") {
		return containsAny(code.Text, "== ", "!= ", " < ", " > ", " <= ", " >= ", " && ", " || ", " and ", " or ")
	}
	return hasPrefix(code.Text, "if ", "if(", "elif ", "else if ", "} else if ", "unless ") && !hasSuffix(code.Text, "err != nil {")
}
