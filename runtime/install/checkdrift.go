package install

import (
	_ "embed"
	"io/fs"
	"path/filepath"
)

//go:embed check-drift.md
var checkDriftCommand []byte

// CheckDrift adds the /check-drift command that planning-drift-check asks for,
// unless the repo has one.
func CheckDrift(root string, repo fs.FS) []Edit {
	if _, err := fs.Stat(repo, ".claude/skills/check-drift"); err == nil {
		return nil
	}
	return []Edit{Create(filepath.Join(root, ".claude/commands/check-drift.md"), checkDriftCommand)}
}
