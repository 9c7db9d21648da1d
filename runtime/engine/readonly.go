package engine

import (
	"slices"

	"planhooks/stdlib/anyof"
	"planhooks/stdlib/shell"
)

// readOnlyPrograms have no option by which they write a file or start another program.
const readOnlyPrograms = "basename cat cd cmp cut df diff dirname du echo egrep fgrep grep head jq ls nl pwd " +
	"realpath stat tail tr true wc which"

// changesNoFile reports whether a line is sure to leave every file alone. It goes by the
// line's text only, so the answer is the same before and after the line runs.
func changesNoFile(script *shell.Script) bool {
	return script.Plain && !slices.ContainsFunc(script.Commands, func(c shell.Command) bool {
		return !anyof.Word(c.Program, readOnlyPrograms) || c.WritesUnknown || len(c.Writes)+len(c.Wrappers)+len(c.Env) > 0
	})
}
