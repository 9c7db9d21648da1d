package cli

import (
	"context"

	"planhooks/runtime/cmdline"
	"planhooks/runtime/config"
	"planhooks/runtime/scaffold"
	"planhooks/runtime/workspace"
)

func withOneName(action func(context.Context, *workspace.Workspace, string) error) func(context.Context, *cmdline.Command) error {
	return func(ctx context.Context, command *cmdline.Command) error {
		if len(command.Args) != 1 {
			return command.Misuse("give one rule's name")
		}
		w, err := nearest()
		if err != nil {
			return err
		}
		return action(ctx, w, command.Args[0])
	}
}

func newRule(ctx context.Context, w *workspace.Workspace, name string) error {
	if err := sayWritten(scaffold.New(w, name)); err != nil {
		return err
	}
	if err := sayWritten(scaffold.EditorHelp(ctx, w)); err != nil {
		return err
	}
	say("Edit the rule and its test, then run `planhooks test`.")
	if !w.Config.Has(config.RepoLayer) {
		say("`planhooks install` makes your agent call it.")
	}
	return nil
}

func ejectRule(ctx context.Context, w *workspace.Workspace, name string) error {
	if err := sayWritten(scaffold.Eject(w, name)); err != nil {
		return err
	}
	if err := sayWritten(scaffold.EditorHelp(ctx, w)); err != nil {
		return err
	}
	if w.Config.Written(name) == nil {
		say("%s was not in use, and now it is.", name)
	}
	say("The copy is yours, and upgrades leave it alone. It needs `planhooks trust` again, now and after each edit.")
	return nil
}

// sayWritten names the files that were written, even if a later one failed.
func sayWritten(paths []string, err error) error {
	for _, path := range paths {
		say("%s %s", green.paint("wrote"), path)
	}
	return err
}
