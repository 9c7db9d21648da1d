package checkout

import (
	"context"
	"os/exec"
	"path"
	"path/filepath"
	"strings"

	"planhooks/stdlib/files"
	"planhooks/stdlib/git"
)

// toolFolders are where a project installs its programs.
var toolFolders = [...]string{".venv/bin", ".venv/Scripts", "venv/bin", "venv/Scripts", "env/bin", "env/Scripts", "node_modules/.bin"}

// Which finds a program for a folder of the checkout, or gives "". It prefers the
// tools installed in that folder or above, since a hook runs in no virtual
// environment; project is then the folder that has them. A worktree falls back on
// those of its main checkout.
func (c *Checkout) Which(ctx context.Context, program, dir string) (found, project string) {
	if strings.ContainsAny(program, `/\`) {
		return executable(files.Absolute(c.Root, program)), ""
	}
	roots := []string{c.Root}
	if c.Git != nil && c.Git.MainRoot() != c.Git.Root {
		below, _ := files.Relative(c.Git.Root, c.Root)
		roots = append(roots, filepath.Join(c.Git.MainRoot(), below))
	}
	dir, inside := files.Relative(c.Root, files.Resolve(files.Absolute(c.Root, dir)))
	if !inside {
		dir = "."
	}
	for ; ; dir = path.Dir(dir) {
		for _, root := range roots {
			if found := c.installedIn(ctx, filepath.Join(root, dir), program); found != "" {
				return found, dir
			}
		}
		if dir == "." {
			break
		}
	}
	if c.Git != nil && c.Git.Root != c.Root { // a subfolder's manifest may use the tools of its repo
		found, _ = Open(c.Git.Root, c.Git).Which(ctx, program, filepath.Dir(c.Root))
		return found, ""
	}
	return executable(program), ""
}

// installedIn skips a folder that git tracks, since a clone could put its own program there under a trusted name.
func (c *Checkout) installedIn(ctx context.Context, project, program string) string {
	for _, folder := range toolFolders {
		found := executable(filepath.Join(project, folder, program))
		if found != "" && c.isUntracked(ctx, files.Resolve(project), path.Dir(folder)) {
			return found
		}
	}
	return ""
}

func (c *Checkout) isUntracked(ctx context.Context, parent, name string) bool {
	repo := git.Find(parent)
	if c.Git == nil || repo == nil {
		return c.Git == nil
	} else if repo.Root == c.Git.Root {
		repo = c.Git // which remembers its answers
	}
	folder, _ := files.Relative(repo.Root, filepath.Join(parent, name))
	tracked, err := repo.Tracks(ctx, folder)
	return err == nil && !tracked
}

func executable(name string) string {
	if path, err := exec.LookPath(name); err == nil {
		return path
	}
	return ""
}
