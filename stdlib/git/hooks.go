package git

import (
	"context"
	"path/filepath"
	"slices"
	"strings"

	"planhooks/stdlib/files"
)

// OwnsHook reports whether a hook, by its absolute path, serves this repo alone. It does
// not if it lies outside the repo, or if the user's own config names its folder for every repo.
func (r *Repo) OwnsHook(ctx context.Context, hook string) (bool, error) {
	git := r.Runner()
	git.config = nil // readOnly would hide the user's core.hooksPath
	setting, err := optional(git.Run(ctx, "config", "--show-scope", "--type=path", "core.hooksPath"))
	scope, dir, _ := strings.Cut(setting, "\t")
	if err != nil || (scope == "global" || scope == "system") && filepath.IsAbs(dir) {
		return false, err
	}
	hook = files.Resolve(hook)
	return slices.ContainsFunc([]string{r.Root, r.CommonDir, r.MainRoot()}, func(own string) bool {
		_, inside := files.Relative(files.Resolve(own), hook)
		return inside
	}), nil
}

// MainRoot is the checkout that this worktree was added to. It is Root for that
// checkout itself, and for the worktree of a bare repo.
func (r *Repo) MainRoot() string {
	if r.GitDir != r.CommonDir && filepath.Base(r.CommonDir) == ".git" {
		return filepath.Dir(r.CommonDir)
	}
	return r.Root
}
