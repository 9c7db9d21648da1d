package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"planhooks/runtime/cmdline"
	"planhooks/runtime/copies"
	"planhooks/runtime/workspace"
	"planhooks/stdlib/files"
	"planhooks/stdlib/git"
	"planhooks/stdlib/loss"
)

func undoCommand() *cmdline.Command {
	return &cmdline.Command{
		Name:      "undo",
		Usage:     "put back what an agent's command has destroyed",
		ArgsUsage: "[ID]",
		Description: "Without an id it takes this checkout's last copy. What it would overwrite is saved first, as a copy of its own.\n\n" +
			examples("planhooks undo", "planhooks undo --list", "planhooks undo 3f9a1c"),
		Flags: []cmdline.Flag{
			{Name: "list", Usage: "show this checkout's copies, newest first"},
			{Name: "all", Usage: "show those of every checkout"},
		},
		Action: runUndo,
	}
}

func runUndo(ctx context.Context, command *cmdline.Command) error {
	lists, id := command.Bool("list") || command.Bool("all"), strings.ToLower(strings.TrimSpace(cmp.Or(command.Args...)))
	if len(command.Args) > 1 || lists && id != "" {
		return command.Misuse("give one id, or --list")
	}
	w, err := here()
	if err != nil {
		return err
	}
	all, faults := copies.List()
	for _, fault := range faults {
		say("%s %s", yellow.paint("warning"), fault)
	}
	own := slices.DeleteFunc(slices.Clone(all), func(c *copies.Copy) bool { return !command.Bool("all") && !isCopyOf(w, c) })
	if lists {
		listCopies(w, own, len(all)-len(own))
		return nil
	} else if id != "" {
		own = all
	}
	at := slices.IndexFunc(own, func(c *copies.Copy) bool { return c.ID == id || id == "" && !c.ByUndo })
	switch {
	case at >= 0:
		return restore(ctx, w, own[at])
	case id != "":
		return fmt.Errorf("there is no copy %q; `planhooks undo --all` lists them", id)
	}
	return errors.New("there is no copy for this checkout; `planhooks undo --all` lists those of others")
}

// isCopyOf reports whether a copy was saved for this checkout. Outside git, any folder of the copy's project counts.
func isCopyOf(w *workspace.Workspace, c *copies.Copy) bool {
	return string(c.Project) == w.Root || w.Git == nil && files.Contains(string(c.Project), w.Root) ||
		slices.ContainsFunc(c.Items, func(item copies.Item) bool { return string(item.Repo) == w.Root })
}

func listCopies(w *workspace.Workspace, some []*copies.Copy, others int) {
	const shown = 5
	for _, c := range some {
		names := itemNames(w, c.Items)
		if len(names) > shown+1 {
			names = append(names[:shown], fmt.Sprintf("and %d more", len(names)-shown))
		}
		say("%s  %s  before %s\n        %s", bold.paint(c.ID), timeOfCopy(c), commandOfCopy(c), strings.Join(names, ", "))
	}
	if len(some) == 0 {
		say("There is no copy here.")
	}
	if others > 0 {
		say("Other checkouts have %d, which --all shows.", others)
	}
}

func timeOfCopy(c *copies.Copy) string { return c.Time.Local().Format("2006-01-02 15:04") }

func commandOfCopy(c *copies.Copy) string {
	return "`" + clipped(strings.Join(strings.Fields(c.Command), " ")) + "`"
}

// itemNames lists a copy's items for a person. Folders are left out, and all files of a .git folder count as one.
func itemNames(w *workspace.Workspace, items []copies.Item) (names []string) {
	for _, item := range items {
		name, _ := w.Path(string(item.Path))
		switch {
		case item.Kind == loss.Repository:
			name, _ = w.Path(string(item.Repo) + "/.git")
		case item.Kind == loss.Staged:
			name += " (staged)"
		case item.Kind == loss.Stash:
			name = fmt.Sprintf("the stash %q", item.Title)
		case item.Kind == loss.Commits:
			name = "the commits of " + strings.TrimPrefix(string(item.Ref), git.BranchPrefix)
		case item.Mode.IsDir():
			continue
		}
		names = append(names, name)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func restore(ctx context.Context, w *workspace.Workspace, c *copies.Copy) error {
	result, err := c.Restore(ctx)
	if err != nil {
		return err
	}
	say("Copy %s, from %s, before %s:", bold.paint(c.ID), timeOfCopy(c), commandOfCopy(c))
	for _, name := range itemNames(w, result.Restored) {
		say("%s %s", green.paint("restored"), name)
	}
	if result.FromGit > 0 {
		say("%s %s that git had", green.paint("restored"), count(result.FromGit, "file"))
	}
	for _, note := range result.Notes {
		say("%s", note)
	}
	if len(result.Restored)+result.FromGit+len(result.Notes)+len(result.Faults) == 0 {
		say("All of it is in place already. `planhooks undo --list` shows the other copies.")
	}
	if result.Overwritten != nil {
		say("What was in the way is saved: `planhooks undo %s` brings that back.", result.Overwritten.ID)
	}
	if result.Faults != nil {
		return fmt.Errorf("not all is back, and the copy is kept:\n%w", errors.Join(result.Faults...))
	}
	return nil
}
