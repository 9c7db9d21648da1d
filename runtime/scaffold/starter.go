package scaffold

import (
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"planhooks/rules"
	"planhooks/stdlib/plan"
)

// PickPresets chooses by the folders that a repo has. One with none gets all.
func PickPresets(repo fs.FS) (presets []string) {
	signs := map[string][]string{
		"planning": {"planning", ".agent-context.md"},
		"analysis": {".agents/sessions", ".claude/sessions"},
		"lanes":    append(plan.Folders(), ".specify"),
	}
	for _, preset := range rules.Presets {
		if slices.ContainsFunc(signs[preset], func(name string) bool { return exists(repo, name) }) {
			presets = append(presets, preset)
		}
	}
	if presets == nil {
		return rules.Presets
	}
	return presets
}

// Starter gives a first manifest: the rules of the presets, each under its description.
func Starter(presets []string, describe func(rule string) string) string {
	var text strings.Builder
	text.WriteString(schemaLine + "# The rules that planhooks applies to coding agents in this repo.\n" +
		"# Set mode = \"off\", \"warn\", \"ask\" or \"block\" on any of them. `planhooks rules` lists all\n" +
		"# their settings. After a change, run `planhooks validate` and `planhooks trust`.\n")
	for _, rule := range rules.Builtins {
		if !slices.Contains(presets, rule.Preset) {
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
		if rule.Name == "risk-corroboration" {
			text.WriteString("options.require_lane = true # so that skipping intake does not skip the gates\n")
		}
	}
	return text.String()
}
