package cli

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"planhooks/runtime/cmdline"
	"planhooks/runtime/config"
	"planhooks/runtime/engine"
	"planhooks/runtime/workspace"
)

func rulesCommand() *cmdline.Command {
	return &cmdline.Command{
		Name:      "rules",
		Usage:     "list the rules and their settings; start or copy one; add or update a pack",
		ArgsUsage: "[NAME]",
		Choices:   ruleNames,
		Description: "Each value comes with its source: default, user, repo, local, an included manifest or an environment variable.\n\n" +
			examples("planhooks rules", "planhooks rules branch-guard", "planhooks rules --all", "planhooks rules new no-todo"),
		Flags:  []cmdline.Flag{{Name: "all", Usage: "the built-ins that no manifest names too"}},
		Action: runRules,
		Commands: []*cmdline.Command{
			{
				Name: "new", Usage: "write a rule, its manifest entry and its test", ArgsUsage: "NAME",
				Description: examples("planhooks rules new no-todo"), Action: withOneName(newRule),
			},
			{
				Name: "eject", Usage: "copy a built-in rule into the repo, for editing", ArgsUsage: "NAME", Choices: config.BuiltinNames,
				Description: examples("planhooks rules eject branch-guard"), Action: withOneName(ejectRule),
			},
			addPackCommand(),
			updatePacksCommand(),
		},
	}
}

func runRules(ctx context.Context, command *cmdline.Command) error {
	w, err := nearest()
	if err != nil {
		return err
	}
	// People type `rules list`, which means what they think unless a rule has that name.
	listed, name := w.Rules(false), cmp.Or(command.Args...)
	inFull := name != "" && (name != "list" || w.Config.Written(name) != nil)
	switch {
	case len(command.Args) > 1:
		return command.Misuse("give one rule's name, alone or after new or eject")
	case !inFull && !command.Bool("all") && len(w.Config.Layers) == 0:
		return errors.Join(errNoManifest, errors.New("`planhooks rules --all` lists the built-in rules"))
	case inFull || command.Bool("all"):
		for _, name := range config.BuiltinNames() {
			if w.Config.Written(name) == nil {
				listed = append(listed, config.Default(name))
			}
		}
	}
	faults := slices.Clone(w.Config.Faults)
	if inFull {
		named, err := w.Config.Find(name)
		if err != nil {
			return errors.Join(append(faults, err)...)
		}
		listed = slices.DeleteFunc(listed, func(rule *config.Rule) bool { return rule.Name != named.Name })
	}
	for _, rule := range listed {
		declared, err := engine.Inspect(ctx, w, rule)
		faults = append(faults, err)
		say("%s  %s", bold.paint(rule.Name), ruleState(w, rule))
		if declared.Description != "" && rule.RunsLua() {
			say("  %s", indented(declared.Description, 2))
		}
		showValues(rule, w.Switches(rule), declared.Options, inFull)
	}
	if len(listed) == 0 {
		say("No rule is switched on. `planhooks rules --all` lists the built-in ones.")
	}
	return errors.Join(faults...)
}

// ruleState says whether a rule is in force, and with what trust.
func ruleState(w *workspace.Workspace, rule *config.Rule) painted {
	switch written := w.Config.Written(rule.Name); {
	case written == nil:
		return faint.paint("not in use; add [rules." + rule.Name + "] to " + config.FileName)
	case written != rule:
		return yellow.paint("your own, since the repo's change to it is untrusted; see `planhooks trust`")
	case rule.Mode == config.Off:
		return faint.paint("off")
	case rule.Mode == config.Log:
		return cyan.paint("on trial: it only writes to the log")
	case w.Trusts(rule) != nil:
		return yellow.paint("untrusted: it may not run programs, write files, approve or change calls until `planhooks trust`")
	}
	return green.paint("trusted")
}

// showValues gives just the names of the defaults, unless they are wanted in full.
func showValues(rule *config.Rule, switches config.Switches, options map[string]any, inFull bool) {
	var defaults []string
	for _, value := range rule.Values(options) {
		value.Layer = cmp.Or(value.Included, value.Layer)
		for _, s := range switches {
			if value.Key == "options."+s.Option {
				value.Layer = "$" + s.Variable
			}
		}
		switch source := faint.paint("(" + value.Layer + ")"); {
		case inFull:
			say("  %s  %s", value, source)
		case value.Layer != config.DefaultLayer || value.Key == "on":
			say("  %s  %s", clipped(value.String()), source)
		default:
			defaults = append(defaults, value.Key)
		}
	}
	if defaults != nil {
		say("  %s", faint.paint("at their defaults: "+strings.Join(defaults, ", ")))
	}
	for _, s := range rule.Env {
		if inFull && s.Variable != "" {
			say("  %s", faint.paint("$"+s.Variable+" sets options."+s.Option))
		}
	}
}
