package git_test

import (
	"testing"

	"planhooks/stdlib/git"
	"planhooks/stdlib/git/gittest"
)

func TestTheDefaultBranchOfAnyRemoteIsABase(t *testing.T) {
	repo := git.Find(gittest.Scratch(t, "git init -q; git symbolic-ref refs/remotes/upstream/HEAD refs/remotes/upstream/dev"))
	for branch, want := range map[string]bool{"dev": true, "main": true, "feat/cart": false, "": false} {
		gittest.Equal(t, branch, repo.IsBase(t.Context(), branch), want)
	}
}
