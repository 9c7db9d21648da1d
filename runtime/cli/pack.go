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
	"planhooks/runtime/pack"
	"planhooks/runtime/workspace"
	"planhooks/stdlib"
)

func addPackCommand() *cmdline.Command {
	return &cmdline.Command{
		Name: "add", Usage: "copy a pack of rules from a git repo, and include it", ArgsUsage: "URL[@REV]",
		Description: examples("planhooks rules add https://example.com/team/rules.git", "planhooks rules add git@example.com:team/rules.git@v2"),
		Action: func(ctx context.Context, command *cmdline.Command) error {
			if len(command.Args) != 1 {
				return command.Misuse("give one git URL")
			}
			return addPack(ctx, command.Args[0])
		},
	}
}

func updatePacksCommand() *cmdline.Command {
	return &cmdline.Command{
		Name: "update", Usage: "fetch the packs again, show what changed and move their pins", ArgsUsage: "[NAME[@REV]...]",
		Description: examples("planhooks rules update", "planhooks rules update rules@v3"),
		Action:      func(ctx context.Context, command *cmdline.Command) error { return updatePacks(ctx, command.Args) },
	}
}

func addPack(ctx context.Context, url string) error {
	w, err := nearest()
	if err != nil {
		return err
	}
	source, err := pack.ParseSource(w.Root, url)
	if err != nil {
		return err
	}
	change, err := pack.Add(ctx, w, source)
	if err != nil {
		return err
	}
	sayPackChange(change)
	warnOfIgnored(ctx, w, change)
	if !w.Config.Has(config.RepoLayer) {
		say("`planhooks install` makes your agent call it.")
	}
	return sayStateOfRules(ctx, w)
}

func updatePacks(ctx context.Context, names []string) error {
	w, err := nearest()
	switch {
	case err != nil:
		return err
	case len(pack.Names(w)) == 0:
		return errors.New("there is no pack here; `planhooks rules add URL` copies one in")
	case len(names) == 0:
		names = pack.Names(w)
	}
	var faults []error
	for _, name := range names {
		change, err := pack.Update(ctx, w, name)
		if faults = append(faults, err); err == nil {
			sayPackChange(change)
			warnOfIgnored(ctx, w, change)
		}
	}
	return errors.Join(append(faults, sayStateOfRules(ctx, w))...)
}

func sayPackChange(change *pack.Change) {
	switch {
	case change.From == "":
		say("%s %s at %.12s, in %s. Commit that folder and %s.", green.paint("added"), change.Name, change.To, change.Folder, config.FileName)
		say("It sets %s.", cmp.Or(strings.Join(change.Sets, ", "), "no rule"))
	case change.From != change.To || change.Diff != "":
		if change.Diff != "" {
			say("%s", strings.TrimSuffix(change.Diff, "\n"))
		}
		say("%s %s from %.12s to %.12s. Commit %s.", green.paint("updated"), change.Name, change.From, change.To, change.Folder)
	case change.Fixed:
		say("%s  %s at %s. To move it, run `planhooks rules update %[2]s@REV`.", faint.paint("kept"), change.Name, change.Source.Rev)
	default:
		say("%s  %s at %.12s, which is the latest.", faint.paint("kept"), change.Name, change.To)
	}
}

// warnOfIgnored looks at each file, since a common line such as lib/ hides only part of a pack.
func warnOfIgnored(ctx context.Context, w *workspace.Workspace, change *pack.Change) {
	if w.Git == nil {
		return
	}
	ignored, _ := w.Git.Ignored(ctx, change.Files)
	if names := slices.DeleteFunc(slices.Clone(change.Files), func(name string) bool { return !ignored[name] }); len(names) > 0 {
		say("%s git ignores %s, which other clones need. Run `git add -f %s`.", yellow.paint("warning"), stdlib.List(names, ", "), change.Folder)
	}
}

// sayStateOfRules reads the manifests again, and names what waits for trust or no longer fits.
func sayStateOfRules(ctx context.Context, before *workspace.Workspace) error {
	w := workspace.Nearest(before.Root)
	for _, warning := range w.Warnings() {
		say("%s %s", yellow.paint("warning"), warning)
	}
	var waiting []string
	for _, rule := range w.Config.Rules {
		if w.AwaitsTrust(rule) {
			waiting = append(waiting, rule.Name)
		}
	}
	if waiting != nil {
		say("Read these rules, then run `planhooks trust`: %s.", strings.Join(waiting, ", "))
	}
	return errors.Join(engine.Validate(ctx, w)...)
}
