package sandbox

import (
	"slices"

	"planhooks/runtime/config"
	"planhooks/stdlib/files"
	"planhooks/stdlib/lua51"
)

// Lint finds the faults that show without running a rule's check: syntax
// errors and misspelt globals, in the script and in its modules.
func Lint(source *config.Source) (faults []error) {
	for _, chunk := range source.Chunks() {
		uses, err := lua51.Globals(chunk.Path, chunk.Text)
		if err != nil {
			faults = append(faults, err)
		}
		for _, use := range uses {
			if slices.Contains(globals(), use.Name) {
				continue
			}
			text := "unknown global '" + use.Name + "'"
			if nearest := nearestGlobal(use.Name); nearest != "" {
				text += "; did you mean '" + nearest + "'?"
			}
			faults = append(faults, &files.Error{Path: chunk.Path, Line: use.Line, Text: text})
		}
	}
	return faults
}
