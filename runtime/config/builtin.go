package config

import (
	"slices"

	"planhooks/runtime/compiled"
)

// builtin is an entry of rules/rules.toml. `go generate ./rules` writes them all to
// builtin_gen.go, so that no event pays for parsing that file.
type builtin struct {
	name     string
	code     *compiled.Rule
	settings Settings
}

func findBuiltin(name string) *builtin {
	for i := range builtins {
		if builtins[i].name == name {
			return &builtins[i]
		}
	}
	return nil
}

// HasBuiltin reports whether there is a built-in rule of this name.
func HasBuiltin(name string) bool { return findBuiltin(name) != nil }

// BuiltinNames lists the built-in rules, in the order of their manifest.
func BuiltinNames() []string {
	names := make([]string, len(builtins))
	for i := range builtins {
		names[i] = builtins[i].name
	}
	return names
}

// Builtins gives each built-in rule with its defaults.
func Builtins() (rules []*Rule) {
	for _, name := range BuiltinNames() {
		rules = append(rules, Default(name))
	}
	return rules
}

// BuiltinPresets lists the sets of rules that init can switch on.
func BuiltinPresets() []Preset { return slices.Clone(builtinPresets) }

// Default gives a rule as it is before any layer changes it: a built-in's defaults, or nothing.
func Default(name string) *Rule {
	rule := &Rule{Name: name}
	if b := findBuiltin(name); b != nil {
		rule.Settings, rule.currentOn = b.settings, b.settings.On
	}
	return rule
}
