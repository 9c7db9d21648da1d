package engine

import (
	"slices"

	"planhooks/stdlib/anyof"
	"planhooks/stdlib/shell"
)

// changesNoFile reports whether a line is sure to leave every file alone. It goes by the
// line's text only, so the answer is the same before and after the line runs.
func changesNoFile(script *shell.Script) bool {
	return script.Plain && !slices.ContainsFunc(script.Commands, func(c shell.Command) bool {
		return !anyof.Word(c.Program, shell.ReadOnlyPrograms) || c.WritesUnknown || len(c.Writes)+len(c.Wrappers)+len(c.Env) > 0
	})
}
