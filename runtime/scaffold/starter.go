package scaffold

import (
	"fmt"
	"io/fs"
	"regexp"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"planhooks/runtime/config"
	"planhooks/stdlib/files"
)

// PresetNames lists the built-in presets.
func PresetNames() (names []string) {
	for _, preset := range config.BuiltinPresets() {
		names = append(names, preset.Name)
	}
	return names
}

// PickPresets chooses the presets that every repo gets, and those of whose method a repo shows a sign.
func PickPresets(repo fs.FS) (names []string) {
	for _, preset := range config.BuiltinPresets() {
		isMarked := func(name string) bool {
			text, _ := files.ReadText(repo, name)
			return regexp.MustCompile(preset.Mark).MatchString(text)
		}
		if preset.Always || len(matching(repo, preset.Signs)) > 0 || slices.ContainsFunc(matching(repo, preset.MarkedFiles), isMarked) {
			names = append(names, preset.Name)
		}
	}
	return names
}

func matching(repo fs.FS, globs []string) (names []string) {
	for _, glob := range globs {
		found, _ := doublestar.Glob(repo, glob) // the manifest's globs were checked
		names = append(names, found...)
	}
	return names
}

// Starter gives a first manifest: the rules of the presets, each under its description.
// It repeats none of their defaults, so that an upgrade can change those.
func Starter(presets []string, describe func(rule string) string) string {
	return starter(presets, describe, "")
}

// TrialStarter is Starter with every rule in the mode log.
func TrialStarter(presets []string, describe func(rule string) string) string {
	return starter(presets, describe, config.Log)
}

func starter(presets []string, describe func(rule string) string, mode string) string {
	var text strings.Builder
	text.WriteString("# The rules that planhooks applies to coding agents in this repo.\n" +
		"# Set mode = \"off\", \"log\", \"warn\", \"ask\" or \"block\" on any of them. `planhooks rules` lists all\n" +
		"# their settings. After a change, run `planhooks validate` and `planhooks trust`.\n")
	for _, rule := range config.Builtins() {
		if !slices.ContainsFunc(rule.Presets, func(name string) bool { return slices.Contains(presets, name) }) {
			continue
		}
		fmt.Fprintf(&text, "\n# %s\n[rules.%s]\n", describe(rule.Name), rule.Name)
		if mode != "" {
			fmt.Fprintf(&text, "mode = %q\n", mode)
		}
		for _, line := range rule.InitLines {
			text.WriteString(line + "\n")
		}
	}
	return text.String()
}
