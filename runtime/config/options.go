package config

import (
	"errors"
	"maps"
	"os"
	"slices"
	"strings"

	"planhooks/rules"
)

// ResolveOptions checks the manifest's options against the defaults that the
// script declares, and gives the values that replace defaults.
func (r *Rule) ResolveOptions(defaults func() (map[string]any, error)) (map[string]any, error) {
	switches := r.Switches()
	if len(r.Options) == 0 && len(switches) == 0 {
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
	for _, s := range switches {
		switch value := switchValue(s); declared[s.Option].(type) {
		case bool:
			resolved[s.Option] = true
		case string:
			resolved[s.Option] = value
		case []any:
			resolved[s.Option] = strings.FieldsFunc(value, func(c rune) bool { return c == ',' || c == ' ' })
		}
	}
	return resolved, errors.Join(faults...)
}

// Switches lists the environment variables that are set for the rule.
func (r *Rule) Switches() (set []rules.Switch) {
	for _, s := range rules.Switches {
		if slices.Contains(s.Rules, r.Name) && switchValue(s) != "" {
			set = append(set, s)
		}
	}
	return set
}

// switchValue is "" for a switch that is unset or off.
func switchValue(s rules.Switch) string {
	value := strings.TrimSpace(os.Getenv(s.Variable))
	switch strings.ToLower(value) {
	case "0", "false", "no", "off":
		return ""
	}
	return value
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
