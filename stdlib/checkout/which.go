package checkout

import (
	"context"
	"os/exec"
	"path/filepath"
	"strings"

	"planhooks/stdlib/files"
)

// Which finds a program, or gives "". It prefers the tools installed in the
// project, since a hook runs in no virtual environment; but not where git tracks
// their folder, since a clone could then put its own program under a trusted name.
func (c *Checkout) Which(ctx context.Context, program string) string {
	if strings.ContainsAny(program, `/\`) {
		return executable(files.Absolute(c.Root, program))
	}
	for _, folder := range []string{".venv/bin", ".venv/Scripts", "node_modules/.bin"} {
		top, _, _ := strings.Cut(folder, "/")
		if path := executable(filepath.Join(c.Root, folder, program)); path != "" && c.isUntracked(ctx, top) {
			return path
		}
	}
	return executable(program)
}

func (c *Checkout) isUntracked(ctx context.Context, folder string) bool {
	if c.Git == nil {
		return true
	}
	tracked, err := c.Git.Tracks(ctx, folder)
	return err == nil && !tracked
}

func executable(name string) string {
	if path, err := exec.LookPath(name); err == nil {
		return path
	}
	return ""
}
