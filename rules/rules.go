// Package rules embeds the built-in Lua rules and says when each one runs.
package rules

import "embed"

// Scripts holds NAME.lua for each built-in, and under lib/ what they require.
//
//go:embed *.lua lib/*.lua
var Scripts embed.FS

// Presets are the sets of rules that init can switch on.
var Presets = []string{"planning", "analysis", "lanes"}

// Builtin is a rule's default manifest entry. It is Go data, not TOML, so that
// no event pays for parsing it.
type Builtin struct {
	Name, Preset string

	On []string
	// OnAsWritten is the On that init once wrote into manifests. There it means the default, and so today's On.
	OnAsWritten     []string
	Matcher         string
	Paths, Commands []string
	Match           string
	Timeout         float64
	OnError, Repeat string
	// TracksDecisions has planhooks watch who writes the decisions that the rule relies on.
	TracksDecisions bool
}

// Find gives the built-in of that name, or nil.
func Find(name string) *Builtin {
	for i := range Builtins {
		if Builtins[i].Name == name {
			return &Builtins[i]
		}
	}
	return nil
}

// Names lists the built-ins.
func Names() []string {
	names := make([]string, len(Builtins))
	for i, builtin := range Builtins {
		names[i] = builtin.Name
	}
	return names
}
