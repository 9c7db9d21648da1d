package gitsim

import (
	"context"
	"slices"
	"strings"

	"planhooks/stdlib/files"
	"planhooks/stdlib/git"
	"planhooks/stdlib/shell"
)

// MayCommit stands in for a commit that cannot be predicted. It returns all that is uncommitted in a repo, and
// as further changes the texts that the line itself puts into the repo's files. A path may come more than once.
func MayCommit(ctx context.Context, repo *git.Repo, script *shell.Script) ([]git.Change, error) {
	changes, err := repo.Uncommitted(ctx)
	if err != nil || script == nil {
		return changes, err
	}
	texts := map[string]string{}
	var names []string
	add := func(path, text string) {
		if name, inside := repo.Relative(path); inside && path != "" && !strings.HasPrefix(name, ".git/") {
			texts[name], names = texts[name]+text, append(names, name)
		}
	}
	for _, command := range script.Commands {
		for _, write := range command.Writes {
			if !write.Remove && !write.Folder && !write.Transfer && command.Program != "git" {
				add(write.Path, textOf(command))
			}
		}
		for _, transfer := range command.Transfers {
			if data, err := files.ReadRegular(transfer.From); err == nil && !slices.Contains(data, 0) {
				add(transfer.To, files.Text(data))
			}
		}
	}
	if names = slices.Compact(slices.Sorted(slices.Values(names))); len(names) == 0 {
		return changes, nil
	}
	ignored, err := repo.Ignored(ctx, names)
	for _, name := range slices.DeleteFunc(names, func(name string) bool { return ignored[name] }) {
		change := git.Change{Path: name, Status: git.Modified}
		for line := range strings.Lines(texts[name]) {
			change.Added = append(change.Added, git.Line{Text: strings.TrimSuffix(line, "\n")})
		}
		changes = append(changes, change)
	}
	return changes, err
}

// textOf returns the words from which a command may make the text that it writes.
func textOf(command shell.Command) (text string) {
	if command.Stdin != nil {
		text = command.Stdin.Text + "\n"
	}
	if slices.Contains([]string{"echo", "printf", "sed"}, command.Program) {
		text += strings.ReplaceAll(strings.Join(shell.Texts(command.Args), " "), `\n`, "\n") + "\n"
	}
	return text
}
