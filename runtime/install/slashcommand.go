package install

import (
	"io/fs"
	"path/filepath"
	"strings"

	"planhooks/rules"
)

// SlashCommand adds a file such as check-drift.md to Claude Code's commands, unless the repo has a skill of that name.
func SlashCommand(root string, repo fs.FS, file string, text []byte) []Edit {
	if _, err := fs.Stat(repo, ".claude/skills/"+strings.TrimSuffix(file, ".md")); err == nil {
		return nil
	}
	return []Edit{Create(filepath.Join(root, ".claude/commands", file), text)}
}

// RemoveSlashCommand leaves a command that the person has edited.
func RemoveSlashCommand(root, file string) Edit {
	ours, _ := rules.Files.ReadFile(file) // the generator has checked that it exists
	return Remove(root, ".claude/commands/"+file, func(text string) bool { return text == string(ours) })
}
