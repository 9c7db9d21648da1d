package risk

import (
	"slices"

	"planhooks/stdlib/anyof"
	"planhooks/stdlib/git"
)

// keepsItsCode reports whether an edit touches only comments and indentation.
// Code that moved counts as changed, since the steps of a migration have an order.
func (f *file) keepsItsCode() bool {
	if f.Status != git.Modified || len(f.added)+len(f.removed) == 0 ||
		slices.ContainsFunc(f.Added, isMinified) || slices.ContainsFunc(f.Removed, isMinified) {
		return false
	}
	return slices.EqualFunc(placed(f.added), placed(f.removed), func(a, b git.Line) bool {
		return a == b && !anyof.Part(a.Text, `""`, "''", "``") // A string that was emptied as a sentence may have changed.
	})
}

func isMinified(line git.Line) bool { return len(line.Text) > maxLineBytes }

// placed numbers each line of code by the unchanged lines above it, which both sides of a diff share.
func placed(code []git.Line) (lines []git.Line) {
	for i, line := range code {
		if line.Text != "" {
			lines = append(lines, git.Line{Number: line.Number - i, Text: line.Text})
		}
	}
	return lines
}
