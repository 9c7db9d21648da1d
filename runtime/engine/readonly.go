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

// seemsReadOnly reports whether a command probably changes no file. It accepts more than changesNoFile,
// since a mistake here only credits the agent's change to the person.
func seemsReadOnly(c shell.Command) bool {
	subcommand, _ := c.Subcommand()
	reads := anyof.Word(c.Program, shell.ReadOnlyPrograms) || anyof.Word(c.Program, "awk date fd find gh printf rg sed sort tree uniq") ||
		c.Program == "git" && anyof.Word(subcommand, "blame branch diff fetch grep log ls-files push remote rev-parse show status")
	return reads && !c.WritesUnknown && len(c.Writes)+len(c.PossibleWrites) == 0
}
