package board

import (
	"fmt"
	"slices"
	"strings"

	"planhooks/runtime/config"
	"planhooks/runtime/engine"
	"planhooks/runtime/workspace"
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
		row := rule{Name: r.Name, Does: secret.Mask(engine.Describe(w, r)), Mode: r.Mode, On: r.On}
		row.Untrusted = r.Message == "" && w.Trusts(r) != nil // a fixed message needs no trust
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

// effectiveGates gives each gate as the strictest rule that acts on it sees it. The user's own
// rules see the repo's changes to the gates only once those are trusted.
func effectiveGates(w *workspace.Workspace, f *faults) (gates []risk.Gate, enforced bool) {
	strictness := func(g risk.Gate) int { return slices.Index([]string{risk.Warn, risk.Block}, g.Mode) }
	for _, r := range w.Rules(false) {
		if r.Mode == config.Off || !slices.Contains(gateRules, r.Name) {
			continue
		}
		enforced = true
		for _, g := range readGates(w.Config, r.FromRepo || w.TrustsGates() == nil, f) {
			if g.Mode == risk.Block && softens(r, g.Name) {
				g.Mode = risk.Warn
			}
			if at := slices.IndexFunc(gates, func(known risk.Gate) bool { return known.Name == g.Name }); at < 0 {
				gates = append(gates, g)
			} else if strictness(g) > strictness(gates[at]) {
				gates[at] = g
			}
		}
	}
	if !enforced {
		gates = readGates(w.Config, true, f)
	}
	return gates, enforced
}

// readGates leaves the repo's changes out if they are faulty.
func readGates(cfg *config.Config, withRepo bool, f *faults) []risk.Gate {
	gates, err := cfg.Gates(withRepo)
	if f.add(err); err != nil && withRepo {
		return readGates(cfg, false, f)
	}
	return gates
}

func softens(r *config.Rule, gate string) bool {
	const option = "warn_gates"
	// The other options are reported as unknown here. Checking them is the work of validate.
	options, _ := r.ResolveOptions(func() (map[string]any, error) { return map[string]any{option: []any{}}, nil }, r.Env.On())
	names, _ := options[option].([]string)
	written, _ := options[option].([]any)
	for _, name := range written {
		names = append(names, fmt.Sprint(name))
	}
	return r.Mode == config.Warn || slices.ContainsFunc(names, func(name string) bool { return strings.EqualFold(name, gate) })
}
