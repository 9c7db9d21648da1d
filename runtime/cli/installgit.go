package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"planhooks/runtime/hookmanager"
	"planhooks/runtime/install"
	"planhooks/runtime/workspace"
	"planhooks/stdlib/files"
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
