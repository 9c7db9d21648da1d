package config

import (
	"errors"
	"fmt"
	"maps"
	"slices"
)

// Program is one that a rule runs, and that doctor looks for: an item of the key programs.
type Program struct {
	Name      string   `json:"name"`
	Option    string   `json:"option,omitempty"`
	Paths     []string `json:"paths,omitempty"`
	Optional  bool     `json:"optional,omitempty"`
	Fallbacks []string `json:"fallbacks,omitempty"`
}

// ProgramKeys are the keys of a rule's programs.NAME table.
var ProgramKeys = []Key[Program]{
	{
		Name: "option", Doc: "The option that holds the command, and so may name another program.",
		Field: func(p *Program) any { return &p.Option },
	},
	{
		Name: "paths", Doc: "Globs on the files for which it is needed; by default the rule's own.",
		Field: func(p *Program) any { return &p.Paths }, check: func(p *Program) error { return checkPaths(&p.Paths) },
	},
	{Name: "optional", Doc: "Whether the rule can do without it.", Field: func(p *Program) any { return &p.Optional }},
	{Name: "fallbacks", Doc: "Commands that the rule tries in its place.", Field: func(p *Program) any { return &p.Fallbacks }},
}

// Programs are a rule's.
type Programs []Program

// merge adds a table such as { ruff = { optional = true } }. It replaces a program of the same name.
func (p *Programs) merge(table map[string]any) error {
	merged := slices.Clone(*p)
	for _, name := range slices.Sorted(maps.Keys(table)) {
		values, ok := table[name].(map[string]any)
		if !ok {
			return wrongType("programs."+name, "a table", table[name])
		}
		program := Program{Name: name}
		faults := setKeys(ProgramKeys, &program, values, func(err error, _ ...string) error { return fmt.Errorf("programs.%s: %w", name, err) })
		if faults != nil {
			return errors.Join(faults...)
		}
		merged = append(slices.DeleteFunc(merged, func(lower Program) bool { return lower.Name == name }), program)
	}
	*p = merged
	return nil
}
