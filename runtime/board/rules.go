package board

import (
	"slices"
	"strings"

	"planhooks/runtime/config"
	"planhooks/runtime/engine"
	"planhooks/runtime/workspace"
)

// rule is a row in the table of enabled rules.
type rule struct {
	Name, Does, Mode string
	On               []string
	Conditions       []condition
	Untrusted        bool
}

type condition struct{ Kind, Value string }

// Folded reports whether the conditions are too long to read at a glance.
func (r rule) Folded() bool {
	const glance = 40
	return slices.ContainsFunc(r.Conditions, func(c condition) bool { return len(c.Value) > glance })
}

func rules(w *workspace.Workspace) []rule {
	var rows []rule
	for _, r := range w.Rules(false) {
		if r.Mode == config.Off {
			continue
		}
		row := rule{Name: r.Name, Does: engine.Describe(w, r), Mode: r.Mode, On: r.On}
		row.Untrusted = (r.RunsLua() || r.Run != nil) && r.Mode != config.Log && w.Trusts(r) != nil // a fixed message needs no trust
		commands := "commands"
		if r.Match == config.Any && len(r.Paths) > 0 {
			commands = "or commands"
		}
		for _, c := range []condition{
			{"tools", r.Matcher},
			{"paths", strings.Join(r.Paths, ", ")},
			{commands, strings.Join(r.Commands, ", ")},
			{"content", strings.Join(r.Content, ", ")},
			{"agents", strings.Join(r.Agents, ", ")},
			{"branches", strings.Join(r.Branches, ", ")},
		} {
			if c.Value != "" {
				row.Conditions = append(row.Conditions, condition{c.Kind, c.Value})
			}
		}
		rows = append(rows, row)
	}
	return rows
}
