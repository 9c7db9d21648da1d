package git_test

import (
	"context"
	"errors"
	"fmt"
	"testing"

	"planhooks/stdlib/git"
	"planhooks/stdlib/git/gittest"
)

func TestRepoThatHungIsNotAskedAgain(t *testing.T) {
	repo := git.Find(gittest.Scratch(t, "git init -q"))
	repo.PretendGitHung()
	if _, err := repo.Staged().Changes(context.Background()); !errors.Is(err, git.ErrHangs) {
		t.Errorf("got %v", err)
	}
}

func TestManyPathsAreIgnoredAsFewAre(t *testing.T) {
	dir := gittest.Scratch(t, "git init -q && mkdir -p out && touch out/tracked && git add out && echo out >.gitignore")
	paths := []string{"out/tracked", "elsewhere"}
	for i := range 300 {
		paths = append(paths, fmt.Sprint("out/", i))
	}
	for _, count := range []int{3, len(paths)} {
		ignored, err := git.Find(dir).Ignored(context.Background(), paths[:count])
		gittest.Must(t, err)
		gittest.Equal(t, "ignored", [3]bool{ignored[paths[0]], ignored[paths[1]], ignored[paths[2]]}, [3]bool{false, false, true})
	}
}
