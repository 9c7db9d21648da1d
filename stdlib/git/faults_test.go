package git

import (
	"context"
	"errors"
	"fmt"
	"testing"
)

func TestRepoThatHungIsNotAskedAgain(t *testing.T) {
	repo := Find(scratch(t, "git init -q"))
	repo.lost = maxWait
	if _, err := repo.Staged().Changes(context.Background()); !errors.Is(err, errHangs) {
		t.Errorf("got %v", err)
	}
}

func TestManyPathsAreIgnoredAsFewAre(t *testing.T) {
	dir := scratch(t, "git init -q && mkdir -p out && touch out/tracked && git add out && echo out >.gitignore")
	paths := []string{"out/tracked", "elsewhere"}
	for i := range 300 {
		paths = append(paths, fmt.Sprint("out/", i))
	}
	for _, count := range []int{3, len(paths)} {
		ignored, err := Find(dir).Ignored(context.Background(), paths[:count])
		must(t, err)
		equal(t, "ignored", [3]bool{ignored[paths[0]], ignored[paths[1]], ignored[paths[2]]}, [3]bool{false, false, true})
	}
}
