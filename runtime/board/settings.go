package board

import (
	"fmt"
	"slices"
	"strings"

	"planhooks/runtime/config"
	"planhooks/stdlib/risk"
	"planhooks/stdlib/secret"
)

// gateRules are the built-in rules that act on hard gates.
var gateRules = []string{"risk-corroboration", "escalation-gate"}

type gate struct{ Name, Description, Mode string }

// rule is a row in the table of enabled rules.
type rule struct {
	Name, Does, Mode string
	On               []string
	Conditions       []condition
}

type condition struct{ Kind, Value string }

func rules(in Input) []rule {
	var rows []rule
	for _, r := range in.Config.Rules {
		if r.Mode == config.Off {
			continue
		}
		row := rule{Name: r.Name, Does: secret.Mask(in.Describe(r)), Mode: r.Mode, On: r.On}
		commands := "commands"
		if r.Match == config.Any && len(r.Paths) > 0 {
			commands = "or commands"
		}
		for _, c := range []condition{
			{"tools", r.Matcher},
			{"paths", strings.Join(r.Paths, ", ")},
			{commands, strings.Join(r.Commands, ", ")},
			{"branches", strings.Join(r.Branches, ", ")},
		} {
			if c.Value != "" {
				row.Conditions = append(row.Conditions, condition{c.Kind, secret.Mask(c.Value)})
			}
		}
		rows = append(rows, row)
	}
	return rows
}

// effectiveGates gives the gates as the rules see them: one only warns once every rule that acts on it does.
func effectiveGates(cfg *config.Config, f *faults) (gates []risk.Gate, enforced bool) {
	gates, err := cfg.Gates(true)
	if err != nil {
		f.add(err)
		gates, err = cfg.Gates(false)
		f.add(err)
	}
	acting := slices.DeleteFunc(slices.Clone(cfg.Rules), func(r *config.Rule) bool {
		return r.Mode == config.Off || !slices.Contains(gateRules, r.Name)
	})
	gates = slices.Clone(gates)
	for i, g := range gates {
		blocks := func(r *config.Rule) bool { return !softens(r, g.Name) }
		if g.Mode == risk.Block && len(acting) > 0 && !slices.ContainsFunc(acting, blocks) {
			gates[i].Mode = risk.Warn
		}
	}
	return gates, len(acting) > 0
}

func softens(r *config.Rule, gate string) bool {
	const option = "warn_gates"
	// The other options are reported as unknown here. Checking them is the work of validate.
	options, _ := r.ResolveOptions(func() (map[string]any, error) { return map[string]any{option: []any{}}, nil })
	names, _ := options[option].([]string)
	written, _ := options[option].([]any)
	for _, name := range written {
		names = append(names, fmt.Sprint(name))
	}
	return r.Mode == config.Warn || slices.ContainsFunc(names, func(name string) bool { return strings.EqualFold(name, gate) })
}
