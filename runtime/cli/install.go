package cli

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/rogpeppe/go-internal/diff"
	"planhooks/runtime/cmdline"
	"planhooks/runtime/doctor"
	"planhooks/runtime/hookmanager"
	"planhooks/runtime/host"
	"planhooks/runtime/install"
	"planhooks/runtime/workspace"
	"planhooks/stdlib/files"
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
		sayWhatIsLeft(w, targets)
	} else if len(command.Given("host", "user", "git", "dry-run")) == 0 {
		sayWhoStillCalls(w.Root)
	}
	return nil
}

// gitHookEdits adds to hooks that other repos run too only if that is asked for.
func gitHookEdits(ctx context.Context, w *workspace.Workspace, add, forAllRepos bool) ([]install.Edit, error) {
	if w.Git == nil {
		return nil, errNoGit
	}
	dir, err := w.Git.HooksDir(ctx)
	if err != nil {
		return nil, err
	}
	edits, shared := install.GitHooks(dir, add), ""
	for _, edit := range edits {
		if own, err := w.Git.OwnsHook(ctx, edit.Path); err != nil {
			return nil, err
		} else if !own {
			shared = cmp.Or(shared, files.Resolve(edit.Path))
		}
	}
	switch manager := hookmanager.Find(w.Root, dir); {
	case shared == "" && forAllRepos:
		return nil, errors.New("these git hooks belong to this repo alone, so leave out --user")
	case shared != "" && add && !forAllRepos:
		return nil, fmt.Errorf("other repos may run the hook %s too, so nothing was changed; "+
			"`planhooks install --git --user` adds planhooks for them all, and it acts only where a manifest applies", shared)
	case manager != nil && add && !forAllRepos:
		return install.ManagedHooks(manager, dir), nil
	}
	return edits, nil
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

// sayWhatIsLeft names the steps that only the person can take before the hooks run.
func sayWhatIsLeft(w *workspace.Workspace, targets []install.Target) {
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

var errNoGit = errors.New("this is not a git repository")
