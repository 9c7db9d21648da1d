package cli

import (
	"context"
	"errors"
	"os/exec"
	"time"

	"github.com/aymanbagabas/go-udiff"
	"github.com/urfave/cli/v3"

	"planhooks/rules"
	"planhooks/runtime/config"
	"planhooks/runtime/engine"
	"planhooks/runtime/host"
	"planhooks/runtime/install"
)

func installCommand() *cli.Command {
	return &cli.Command{
		Name:        "install",
		Usage:       "register planhooks in a coding agent's settings, or in git's hooks",
		Description: examples("planhooks install", "planhooks install --user --dry-run", "planhooks install --git"),
		Flags:       installFlags(),
		Action:      func(ctx context.Context, command *cli.Command) error { return runInstall(ctx, command, true) },
	}
}

func uninstallCommand() *cli.Command {
	return &cli.Command{
		Name:        "uninstall",
		Usage:       "take out what install added, and nothing else",
		Description: examples("planhooks uninstall", "planhooks uninstall --git"),
		Flags:       installFlags(),
		Action:      func(ctx context.Context, command *cli.Command) error { return runInstall(ctx, command, false) },
	}
}

func installFlags() []cli.Flag {
	return []cli.Flag{
		hostFlag(),
		&cli.BoolFlag{Name: "user", Usage: "edit your own settings, for every repo"},
		&cli.BoolFlag{Name: "git", Usage: "edit git's pre-commit and pre-push hooks instead"},
		&cli.BoolFlag{Name: "dry-run", Usage: "show the change, and make none"},
	}
}

func runInstall(ctx context.Context, command *cli.Command, add bool) error {
	workspace, err := here()
	if err != nil {
		return err
	}
	var edits []install.Edit
	switch {
	case command.Bool("git") && command.Bool("user"):
		return misuse(command, errors.New("git's hooks belong to one repo, so --git does not go with --user"))
	case command.Bool("git"):
		if edits, err = gitHookEdits(ctx, workspace, add); err != nil {
			return err
		}
	}
	if !command.Bool("git") || command.IsSet("host") {
		agent, err := host.Find(command.String("host"))
		if err != nil {
			return err
		}
		edit, err := settingsEdit(workspace, agent, command.Bool("user"), add)
		if err != nil {
			return err
		}
		edits = append(edits, edit)
	}
	if err := applyEdits(workspace, edits, command.Bool("dry-run")); err != nil {
		return err
	}
	if add {
		warnIfNotOnPath()
	}
	return nil
}

func gitHookEdits(ctx context.Context, workspace *engine.Workspace, add bool) ([]install.Edit, error) {
	if workspace.Git == nil {
		return nil, errNoGit
	}
	dir, err := workspace.Git.HooksDir(ctx)
	return install.GitHooks(dir, add), err
}

func settingsEdit(workspace *engine.Workspace, agent *host.Host, user, add bool) (install.Edit, error) {
	path, err := install.SettingsPath(agent, workspace.Root, user)
	if !add {
		return install.Unregister(path), err
	}
	inUse := workspace.Config.Rules
	// These settings will serve manifests that are not known yet.
	if user || len(inUse) == 0 {
		for _, name := range rules.Names() {
			inUse = append(inUse, config.Default(name))
		}
	}
	return install.Register(agent, path, func(name string) time.Duration { return config.HostLimit(inUse, name) }), err
}

// applyEdits changes nothing unless every edit can be made.
func applyEdits(workspace *engine.Workspace, edits []install.Edit, dryRun bool) error {
	for _, edit := range edits {
		old, updated, err := edit.Preview()
		if err != nil {
			return err
		}
		if name, _ := workspace.Path(edit.Path); dryRun {
			say("%s", udiff.Unified(name, name, string(old), string(updated)))
		}
	}
	if dryRun {
		say("Nothing was changed.")
		return nil
	}
	for _, edit := range edits {
		changed, err := edit.Apply()
		if err != nil {
			return err
		}
		if name, _ := workspace.Path(edit.Path); changed {
			say("%s %s", green.paint("wrote"), name)
		} else {
			say("%s  %s", faint.paint("kept"), name)
		}
	}
	return nil
}

func warnIfNotOnPath() {
	if _, err := exec.LookPath("planhooks"); err != nil {
		say("%s planhooks is not on your PATH, so the hooks do nothing until it is.", yellow.paint("note"))
	}
}

var errNoGit = errors.New("this is not a git repository")
