package config

import "planhooks/stdlib/risk"

// GateKeys are the keys of a [gates.NAME] table.
var GateKeys = []Key[risk.Gate]{
	{Name: "description", Doc: "What the gate stands for.", Field: func(g *risk.Gate) any { return &g.Description }},
	{
		Name: "mode", Doc: "Whether a hit blocks (the default), warns, or is ignored.",
		Field: func(g *risk.Gate) any { return &g.Mode }, Choices: []string{risk.Block, risk.Warn, risk.Off},
	},
	{Name: "paths", Doc: "Globs on files whose every change trips the gate.", Field: func(g *risk.Gate) any { return &g.Paths }},
	{Name: "added", Doc: "Regular expressions on added code.", Field: func(g *risk.Gate) any { return &g.Added }},
	{
		Name: "removed", Doc: "Regular expressions on code that is removed and not put back.",
		Field: func(g *risk.Gate) any { return &g.Removed },
	},
	{
		Name: "conditions", Doc: "Globs on files in which a changed condition trips the gate.",
		Field: func(g *risk.Gate) any { return &g.Conditions },
	},
	{
		Name: "names", Doc: "Regular expressions on the lower-case words in the name of a function, class, file or folder. Changed logic there trips the gate.",
		Field: func(g *risk.Gate) any { return &g.Names },
	},
	{
		Name: "guards", Doc: "Regular expressions on the lines of a check, which trips the gate if it is added, changed or removed.",
		Field: func(g *risk.Gate) any { return &g.Guards },
	},
	{
		Name: "dependencies", Doc: "Globs on the names of new direct dependencies; <providers> stands for the SDKs of outside services.",
		Field: func(g *risk.Gate) any { return &g.Dependencies },
	},
	{
		Name: "warn_dependencies", Doc: "Globs on the names of other new dependencies, which only warn.",
		Field: func(g *risk.Gate) any { return &g.WarnDependencies },
	},
	{Name: "exclude", Doc: "Globs on files that never trip the gate.", Field: func(g *risk.Gate) any { return &g.Exclude }},
	{Name: "ignore", Doc: "Regular expressions on lines that never trip the gate.", Field: func(g *risk.Gate) any { return &g.Ignore }},
}

// GatesName stands for the repo's [gates] tables where trust is recorded.
const GatesName = "[gates]"

func (c *Config) addGate(t table) {
	if faults := apply(GateKeys, &risk.Gate{}, t); faults != nil {
		c.Faults = append(c.Faults, faults...)
		return
	}
	c.gates = append(c.gates, t)
}

// Gates gives the hard gates, with or without the repo's changes to them. It
// compiles their patterns, so it is not part of Load. A fault is a *Fault.
func (c *Config) Gates(withRepo bool) ([]risk.Gate, error) {
	var overrides []risk.Gate
	gates, err := risk.Gates(nil)
	for _, t := range c.gates {
		if !withRepo && t.layer.Name != UserLayer {
			continue
		}
		gate := risk.Gate{Name: t.name}
		apply(GateKeys, &gate, t)
		overrides = append(overrides, gate)
		if gates, err = risk.Gates(overrides); err != nil {
			return nil, t.fault(err)
		}
	}
	return gates, err
}

// GatesDigest identifies the repo's changes to the gates. It is "" for none.
func (c *Config) GatesDigest() (string, error) { return digestOfRepoTables(c.gates) }
