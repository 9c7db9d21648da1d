package cli

import (
	"bytes"
	"context"
	"os"
	"strings"

	"github.com/rogpeppe/go-internal/diff"

	"planhooks/runtime/cmdline"
	"planhooks/runtime/doctor"
	"planhooks/runtime/host"
	"planhooks/runtime/install"
	"planhooks/runtime/workspace"
)

func installCommand() *cmdline.Command {
	return &cmdline.Command{
		Name:  "install",
		Usage: "register planhooks in a coding agent's settings, or in git's hooks",
		Description: examples("planhooks install", "planhooks install --host codex",
			"planhooks install --user --dry-run", "planhooks install --git"),
		Flags:  installFlags(),
		Action: func(ctx context.Context, command *cmdline.Command) error { return runInstall(ctx, command, true) },
	}
}

func installFlags() []cmdline.Flag {
	return []cmdline.Flag{
		hostFlag(),
		{Name: "user", Usage: "edit your own settings, or git hooks that repos share, for every repo"},
		{Name: "git", Usage: "edit git's pre-commit and pre-push hooks instead"},
		{Name: "dry-run", Usage: "show the change, and make none"},
	}
}

func runInstall(ctx context.Context, command *cmdline.Command, add bool) error {
	w, err := here()
	if err != nil {
		return err
	}
	var edits []install.Edit
	var targets []install.Target
	if command.Bool("git") {
		if edits, err = gitHookEdits(ctx, w, add, command.Bool("user")); err != nil {
			return err
		}
	}
	if !command.Bool("git") || command.IsSet("host") {
		target, err := chooseTarget(command, w.Root)
		if err != nil {
			return err
		}
		edits, targets = append(edits, hookEdits(ctx, w, target, add)...), append(targets, target)
	}
	if err := applyEdits(w, edits, command.Bool("dry-run")); err != nil {
		return err
	}
	if add && command.Bool("git") && !command.Bool("user") {
		if err := sayManagerSteps(ctx, w); err != nil {
			return err
		}
	}
	if add && !command.Bool("dry-run") {
		sayManualSteps(w, targets)
	} else if len(command.Given("host", "user", "git", "dry-run")) == 0 {
		sayOtherHosts(w.Root)
	}
	return nil
}

func hookEdits(ctx context.Context, w *workspace.Workspace, target install.Target, add bool) []install.Edit {
	switch {
	case target.User && add:
		return []install.Edit{target.Register(w.AllRules(ctx))}
	case target.User:
		return []install.Edit{target.Unregister()}
	case add:
		return install.ForRepo(target.Host, w.Root, w.Git, w.AllRules(ctx))
	}
	return install.FromRepo(target.Host, w.Root, w.Git)
}

func chooseTarget(command *cmdline.Command, root string) (install.Target, error) {
	agent, err := host.Find(command.String("host"))
	switch {
	case err != nil:
		return install.Target{}, err
	case command.Bool("user"):
		return install.UserTarget(agent)
	}
	return install.ProjectTarget(agent, root), nil
}

// applyEdits changes nothing unless every edit can be made.
func applyEdits(w *workspace.Workspace, edits []install.Edit, dryRun bool) error {
	for _, edit := range edits {
		old, updated, err := edit.Preview()
		if err != nil {
			return err
		}
		if name, _ := w.Path(edit.Path); dryRun && !bytes.Equal(old, updated) {
			say("%s", string(diff.Diff(name, old, name, updated)))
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
		name, _ := w.Path(edit.Path)
		_, err = os.Lstat(edit.Path)
		switch absent := err != nil; {
		case edit.Quiet && !changed:
		case absent && changed:
			say("%s %s", green.paint("removed"), name)
		case absent:
			say("%s %s", faint.paint("found no"), name)
		case changed:
			say("%s %s", green.paint("wrote"), name)
		default:
			say("%s  %s", faint.paint("kept"), name)
		}
	}
	return nil
}

// sayManualSteps names the steps that only the person can take before the hooks run.
func sayManualSteps(w *workspace.Workspace, targets []install.Target) {
	note := yellow.paint("note")
	for _, finding := range doctor.Obstacles(context.Background(), w, targets) {
		say("%s %s", note, strings.TrimSpace(finding.Text+" "+finding.Fix))
	}
	for _, target := range targets {
		if step := target.TrustStep(); step != "" {
			say("%s %s", note, step)
		}
	}
	if install.OnPath() == "" {
		say("%s planhooks is not on your PATH, so the hooks do nothing until it is.", note)
	}
}
