package config

import (
	"errors"
	"maps"
	"slices"
)

// ResolveOptions checks the manifest's options against the defaults that the
// script declares, and gives the values that replace defaults, with those of the switches on top.
func (r *Rule) ResolveOptions(defaults func() (map[string]any, error), switches Switches) (map[string]any, error) {
	if len(r.Options) == 0 && len(switches) == 0 && r.Origin("env") == "" {
		return nil, nil
	}
	declared, err := defaults()
	if err != nil {
		return nil, err
	}
	resolved := map[string]any{}
	var faults []error
	for _, written := range slices.Sorted(maps.Keys(r.Options)) {
		name, err := canonical("option", written, slices.Sorted(maps.Keys(declared)))
		if err == nil {
			resolved[name], err = r.Options[written], checkOption(name, r.Options[written], declared[name])
		}
		if err != nil {
			faults = append(faults, r.Fault("options."+written, err))
		}
	}
	for _, s := range r.Env {
		name, err := canonical("option", s.Option, slices.Sorted(maps.Keys(declared)))
		if err == nil && slices.Contains(switches, s) {
			err = s.set(resolved, name, declared[name])
		}
		// An ejected copy of a built-in need not keep the options of its switches.
		if key := "env." + s.Option; err != nil && r.Origin(key) != "" {
			faults = append(faults, r.Fault(key, err))
		}
	}
	return resolved, errors.Join(faults...)
}

func checkOption(name string, value, declared any) error {
	example, isList := declared.([]any)
	// Lua's {} may stand for a list or a table.
	if _, isTable := value.(map[string]any); isTable && isList && len(example) == 0 {
		return nil
	}
	if typeOf(value) != typeOf(declared) {
		return wrongType("option "+name, typeOf(declared), value)
	}
	items, _ := value.([]any)
	for _, item := range items {
		if len(example) > 0 && typeOf(item) != typeOf(example[0]) {
			return wrongType("each item of option "+name, typeOf(example[0]), item)
		}
	}
	return nil
}
