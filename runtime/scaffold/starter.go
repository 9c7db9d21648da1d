package scaffold

import (
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"planhooks/runtime/config"
)

// PresetNames lists the built-in presets.
func PresetNames() (names []string) {
	for _, preset := range config.BuiltinPresets() {
		names = append(names, preset.Name)
	}
	return names
}

// PickPresets chooses the presets of which a repo shows a sign. One with none gets all.
func PickPresets(repo fs.FS) (names []string) {
	for _, preset := range config.BuiltinPresets() {
		if slices.ContainsFunc(preset.Signs, func(name string) bool { return exists(repo, name) }) {
			names = append(names, preset.Name)
		}
	}
	if names == nil {
		return PresetNames()
	}
	return names
}

// Starter gives a first manifest: the rules of the presets, each under its description.
func Starter(presets []string, describe func(rule string) string) string {
	var text strings.Builder
	text.WriteString(schemaLine + "# The rules that planhooks applies to coding agents in this repo.\n" +
		"# Set mode = \"off\", \"warn\", \"ask\" or \"block\" on any of them. `planhooks rules` lists all\n" +
		"# their settings. After a change, run `planhooks validate` and `planhooks trust`.\n")
	for _, rule := range config.Builtins() {
		if !slices.ContainsFunc(rule.Presets, func(name string) bool { return slices.Contains(presets, name) }) {
			continue
		}
		on := `"` + strings.Join(rule.On, `", "`) + `"`
		if len(rule.On) > 1 {
			on = "[" + on + "]"
		}
		fmt.Fprintf(&text, "\n# %s\n[rules.%s]\non = %s\n", describe(rule.Name), rule.Name, on)
		if rule.Matcher != "" {
			fmt.Fprintf(&text, "matcher = %q\n", rule.Matcher)
		}
		for _, line := range rule.InitLines {
			text.WriteString(line + "\n")
		}
	}
	return text.String()
}
