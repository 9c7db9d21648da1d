package git

import (
	"context"
	"os"
	"path/filepath"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"planhooks/stdlib/files"
)

// defaultBranchGlob stands for the remote's default branch in a list of globs on branches.
const defaultBranchGlob = "origin/HEAD"

// MatchBranch reports whether the globs take a branch. The Repo may be nil.
func (r *Repo) MatchBranch(branch string, globs files.Globs) bool {
	return globs.MatchFunc(func(glob string) bool {
		if glob == defaultBranchGlob {
			return r != nil && r.isDefaultBranch(context.Background(), branch)
		}
		return doublestar.MatchUnvalidated(glob, branch)
	})
}

// isDefaultBranch goes by origin, or where that has no known default by any other remote.
func (r *Repo) isDefaultBranch(ctx context.Context, branch string) bool {
	if name := r.defaultOf(ctx, "origin"); name != "" {
		return name == branch
	}
	remotes, _ := os.ReadDir(filepath.Join(r.CommonDir, "refs", "remotes"))
	for _, remote := range remotes {
		if branch != "" && remote.Name() != "origin" && r.defaultOf(ctx, remote.Name()) == branch {
			return true
		}
	}
	return false
}

func (r *Repo) defaultOf(ctx context.Context, remote string) string {
	prefix := "refs/remotes/" + remote + "/"
	return strings.TrimPrefix(r.symbolic(ctx, r.CommonDir, prefix+"HEAD"), prefix)
}
