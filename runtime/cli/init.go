package cli

import (
	"context"
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"planhooks/rules"
	"planhooks/runtime/cmdline"
	"planhooks/runtime/config"
	"planhooks/runtime/engine"
	"planhooks/runtime/host"
	"planhooks/runtime/install"
	"planhooks/runtime/scaffold"
	"planhooks/runtime/workspace"
	"planhooks/stdlib/spelling"
)

func initCommand() *cmdline.Command {
	return &cmdline.Command{
		Name:        "init",
		Usage:       "write a manifest for this repo, trust it and install the hooks",
		Description: examples("planhooks init", "planhooks init --trial", "planhooks init --preset lanes"),
		Flags: []cmdline.Flag{
			{Name: "preset", Value: "NAME", Usage: strings.Join(scaffold.PresetNames(), ", ") + " or all; without it plans, safety and those whose method the repo shows", Choices: presetNames},
			{Name: "trial", Usage: `set mode = "log" on every rule, so that it only records what it would say`},
		},
		Action: runInit,
	}
}

func runInit(ctx context.Context, command *cmdline.Command) error {
	w, err := here()
	if err != nil {
		return err
	}
	presets, err := choosePresets(w, command.Strings("preset"))
	if err != nil {
		return err
	}
	trial := command.Bool("trial")
	if w.Config.Has(config.RepoLayer) && trial {
		return errors.New(`--trial is for a new manifest, and planhooks.toml exists; set mode = "log" on the rules that you want to try`)
	} else if w.Config.Has(config.RepoLayer) {
		say("%s  %s, which exists already. `planhooks trust` shows what it needs.", faint.paint("kept"), config.FileName)
	} else if w, err = writeManifest(w, presets, trial); err != nil {
		return err
	}
	var edits []install.Edit
	var targets []install.Target
	agents := host.InUse(w.FS)
	for _, agent := range agents {
		target := install.ProjectTarget(agent, w.Root)
		edits, targets = append(edits, hookEdits(ctx, w, target, true)...), append(targets, target)
	}
	// Only the default host has slash commands of this form.
	if agents[0] == host.Default {
		edits = append(edits, slashCommandEdits(w)...)
	}
	if err := applyEdits(w, edits, false); err != nil {
		return err
	}
	if scaffold.NeedsEditorHelp(w) {
		if err := sayWritten(scaffold.EditorHelp(ctx, w)); err != nil {
			return err
		}
	}
	sayManualSteps(w, targets)
	say("Commit these files, and start a new session of your agent. `planhooks install --git` adds git's own hooks.")
	if trial {
		say("No rule says or does anything yet. `planhooks log` shows what each would have said; to enforce one, delete its mode.")
	}
	return nil
}

// slashCommandEdits adds the commands that the built-in rules in use tell the agent to run.
func slashCommandEdits(w *workspace.Workspace) (edits []install.Edit) {
	for _, rule := range w.Config.Rules {
		for _, file := range config.Default(rule.Name).SlashCommands {
			text, _ := rules.Files.ReadFile(file) // the generator has checked that it exists
			edits = append(edits, install.SlashCommand(w.Root, w.FS, file, text)...)
		}
	}
	return edits
}

func presetNames() []string { return append(scaffold.PresetNames(), "all") }

func choosePresets(w *workspace.Workspace, named []string) ([]string, error) {
	valid := presetNames()
	for _, name := range named {
		if !slices.Contains(valid, name) {
			return nil, spelling.Unknown("preset", name, valid)
		}
	}
	switch {
	case len(named) == 0:
		return scaffold.PickPresets(w.FS), nil
	case slices.Contains(named, "all"):
		return scaffold.PresetNames(), nil
	}
	return named, nil
}

// writeManifest trusts only what it wrote, not what a local manifest adds to it.
func writeManifest(w *workspace.Workspace, presets []string, trial bool) (*workspace.Workspace, error) {
	starter := scaffold.Starter
	if trial {
		starter = scaffold.TrialStarter
	}
	text := starter(presets, func(name string) string { return engine.Describe(w, config.Default(name)) })
	if _, err := install.Create(filepath.Join(w.Root, config.FileName), []byte(text)).Apply(); err != nil {
		return nil, err
	}
	w = workspace.Open(w.Root)
	written := slices.DeleteFunc(slices.Clone(w.Config.Rules), func(rule *config.Rule) bool {
		return !rule.InLayer(config.RepoLayer) || rule.InLayer(config.LocalLayer)
	})
	say("%s %s with %s (%s)", green.paint("wrote"), config.FileName, count(len(written), "rule"), strings.Join(presets, ", "))
	return w, w.Grant(written, false)
}
