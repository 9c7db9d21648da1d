package cli

import (
	"context"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"planhooks/runtime/board"
	"planhooks/runtime/cmdline"
	"planhooks/runtime/config"
	"planhooks/runtime/host"
	"planhooks/runtime/install"
	"planhooks/runtime/scaffold"
	"planhooks/runtime/workspace"
	"planhooks/stdlib/planpage"
)

func uninstallCommand() *cmdline.Command {
	return &cmdline.Command{
		Name:        "uninstall",
		Usage:       "take out what install added, and nothing else",
		Description: examples("planhooks uninstall", "planhooks uninstall --git", "planhooks uninstall --all"),
		Flags: append(installFlags(),
			cmdline.Flag{Name: "all", Usage: "remove the hooks of every agent and of git, and the generated files; keep the manifest"}),
		Action: func(ctx context.Context, command *cmdline.Command) error {
			if command.Bool("all") {
				return uninstallAll(ctx, command)
			}
			return runInstall(ctx, command, false)
		},
	}
}

func uninstallAll(ctx context.Context, command *cmdline.Command) error {
	if command.IsSet("host") || command.Bool("git") {
		return command.Misuse("--all takes in every agent and git, so leave out --host and --git")
	}
	w, err := here()
	if err != nil {
		return err
	}
	edits, err := hookRemovals(ctx, w, command.Bool("user"))
	if err != nil {
		return err
	}
	if !command.Bool("user") {
		generated, err := generatedFileRemovals(ctx, w)
		if err != nil {
			return err
		}
		edits = append(generated, edits...)
	}
	// A file that is broken, but holds nothing of ours, must not stand in the way.
	edits = slices.DeleteFunc(edits, func(edit install.Edit) bool {
		old, _, err := edit.Preview()
		return err != nil && !strings.Contains(string(old), "planhooks")
	})
	for i := range edits {
		edits[i].Quiet = true
	}
	if err := applyEdits(w, edits, command.Bool("dry-run")); err != nil || command.Bool("dry-run") {
		return err
	}
	if !command.Bool("user") {
		sayRemainingHooks(ctx, w)
	}
	return nil
}

// hookRemovals removes this repo's own hooks, or with ofUser those that serve all of the user's repos.
func hookRemovals(ctx context.Context, w *workspace.Workspace, ofUser bool) (edits []install.Edit, err error) {
	for _, agent := range host.All {
		if !ofUser {
			edits = append(edits, install.FromRepo(agent, w.Root, w.Git)...)
		} else if target, err := install.UserTarget(agent); err == nil {
			edits = append(edits, target.Unregister())
		}
	}
	if w.Git != nil {
		dir, err := w.Git.HooksDir(ctx)
		if err != nil {
			return nil, err
		}
		// Hooks stay in the usual folder when core.hooksPath is set later.
		for _, edit := range slices.Concat(install.GitHooks(dir, false), install.GitHooks(filepath.Join(w.Git.CommonDir, "hooks"), false)) {
			if own, err := w.Git.OwnsHook(ctx, edit.Path); err != nil {
				return nil, err
			} else if own != ofUser {
				edits = append(edits, edit)
			}
		}
	}
	return edits, nil
}

// generatedFileRemovals removes the files that planhooks wrote. It recognises each by a mark in it,
// or by its whole text where the person may have edited it.
func generatedFileRemovals(ctx context.Context, w *workspace.Workspace) (edits []install.Edit, err error) {
	help := scaffold.EditorFiles()
	for _, name := range slices.Sorted(maps.Keys(help)) {
		edits = append(edits, install.Remove(w.Root, name, help[name]))
	}
	for _, rule := range config.Builtins() {
		for _, file := range rule.SlashCommands {
			edits = append(edits, install.RemoveSlashCommand(w.Root, file))
		}
	}
	dir, name := filepath.Split(board.DefaultPath(w.Checkout))
	edits = append(edits, install.Remove(dir, name, isMarked(board.Mark)))
	if w.Git == nil {
		return edits, nil
	}
	names, err := w.Git.Files(ctx)
	for _, name := range names {
		// A page that git ignores is found through its plan.
		if strings.EqualFold(path.Base(name), "PLAN.md") {
			name = path.Join(path.Dir(name), "PLAN.html")
		}
		if path.Ext(name) == ".html" {
			edits = append(edits, install.Remove(w.Root, name, isMarked(planpage.Mark)))
		}
	}
	return edits, err
}

// isMarked tests for the mark that a page has among its first lines.
func isMarked(mark string) func(string) bool {
	return func(text string) bool { return strings.Contains(text[:min(len(text), 1000)], mark) }
}

// sayRemainingHooks names what still runs planhooks here.
func sayRemainingHooks(ctx context.Context, w *workspace.Workspace) {
	note := yellow.paint("note")
	for _, agent := range host.All {
		if target, err := install.UserTarget(agent); err == nil && len(target.Read().Hooks) > 0 {
			say("%s Your own hooks for %s serve all your repos; `planhooks uninstall --all --user` removes them.", note, agent.Title)
		}
	}
	if w.Git != nil {
		dir, _ := w.Git.HooksDir(ctx) // it has just been found
		for _, gate := range install.GitGates(w.Root, dir) {
			if gate.Listed && gate.Manager != "" {
				say("%s The config of %s still runs planhooks in %s; take it out there.", note, gate.Manager, gate.Hook)
			} else if gate.Listed {
				say("%s git's %s hook in %s still runs planhooks; other repos share it, or the line is your own.", note, gate.Hook, dir)
			}
		}
	}
	if w.Config.Has(config.RepoLayer) {
		say("%s  %s and your rules", faint.paint("kept"), config.FileName)
	}
}

// sayOtherHosts names the agents that still have hooks after a bare uninstall, since init may have installed for several.
func sayOtherHosts(root string) {
	for _, agent := range host.All {
		if len(install.ProjectTarget(agent, root).Read().Hooks) > 0 {
			say("%s %s still has its hooks; `planhooks uninstall --host %s` removes them.", yellow.paint("note"), agent.Title, agent.Name)
		}
	}
}
