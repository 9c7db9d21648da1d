package install

import (
	_ "embed"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"planhooks/rules"
	"planhooks/stdlib/plan"
)

//go:embed check-drift.md
var checkDriftCommand []byte

// PickPresets chooses by the folders that a repo has. One with none gets all.
func PickPresets(repo fs.FS) (presets []string) {
	signs := map[string][]string{
		"planning": {"planning", ".agent-context.md"},
		"analysis": {".agents/sessions", ".claude/sessions"},
		"lanes":    append(plan.Folders(), ".specify"),
	}
	for _, preset := range rules.Presets {
		if hasAny(repo, signs[preset]...) {
			presets = append(presets, preset)
		}
	}
	if presets == nil {
		return rules.Presets
	}
	return presets
}

// Manifest writes the rules of the presets, each under its description.
func Manifest(presets []string, describe func(rule string) string) string {
	var text strings.Builder
	text.WriteString("# The rules that planhooks applies to coding agents in this repo.\n" +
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

// Create is an edit that leaves a file alone if it exists.
func Create(path string, content []byte) Edit {
	return Edit{Path: path, change: func(old []byte) ([]byte, error) {
		if old != nil {
			return old, nil
		}
		return content, nil
	}}
}

// CheckDrift adds the /check-drift command that planning-drift-check asks for,
// unless the repo has one.
func CheckDrift(root string, repo fs.FS) []Edit {
	if hasAny(repo, ".claude/skills/check-drift") {
		return nil
	}
	return []Edit{Create(filepath.Join(root, ".claude/commands/check-drift.md"), checkDriftCommand)}
}

func hasAny(repo fs.FS, names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool {
		_, err := fs.Stat(repo, name)
		return err == nil
	})
}
