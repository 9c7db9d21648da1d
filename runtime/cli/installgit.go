package cli

import (
	"context"

	"planhooks/runtime/hookmanager"
	"planhooks/runtime/workspace"
)

// sayManagerSteps ends `install --git` where lefthook or pre-commit writes git's hooks.
func sayManagerSteps(ctx context.Context, w *workspace.Workspace) error {
	dir, err := w.Git.HooksDir(ctx)
	if err != nil {
		return err
	}
	manager := hookmanager.Find(w.Root, dir)
	if manager == nil {
		return nil
	}
	var missing []string
	installed := true
	for _, hook := range []string{hookmanager.Commit, hookmanager.Push} {
		if _, whole, err := manager.Lists(hook); err != nil {
			return err
		} else if !whole {
			missing = append(missing, hook)
		}
		installed = installed && manager.Wrote(hook)
	}
	switch {
	case missing != nil:
		lines, err := manager.Lines(missing)
		if err != nil {
			return err
		}
		say("%s writes this repo's git hooks, so the gate belongs in its config. Merge this into %s:\n\n%s\n\nThen run `%s`.",
			manager.Name, manager.Config, lines, manager.Install)
	case !installed:
		say("%s names the gate. Run `%s` to put it in git's hooks.", manager.Config, manager.Install)
	default:
		say("%s %s runs the gate before each commit and push.", green.paint("ok"), manager.Name)
	}
	return nil
}
