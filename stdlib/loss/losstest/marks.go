package losstest

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"testing"

	"planhooks/stdlib/git/gittest"
)

// MarksIn returns the marks in a text, sorted.
func MarksIn(text string) []string {
	marks := regexp.MustCompile(`mark-\d+\.`).FindAllString(text, -1)
	slices.Sort(marks)
	return slices.Compact(marks)
}

// inGit prints what git can give back in a checkout: all in its index, on its refs and in its stashes. The reflog does not count.
const inGit = `{ git ls-files -s | cut -d' ' -f2; git rev-list --objects --all HEAD $(git stash list --format=%H) | cut -d' ' -f1; } | git cat-file --batch`

// Marks returns the marks that can be found in the project and beside it, in files or through git.
func Marks(t testing.TB, project string) []string { return MarksUnder(t, filepath.Dir(project)) }

// MarksUnder returns the marks in a file or under a folder.
func MarksUnder(t testing.TB, top string) []string {
	t.Helper()
	var all []byte
	gittest.Must(t, filepath.WalkDir(top, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Name() == ".git" {
			text, _ := gittest.TrySh(t, filepath.Dir(path), inGit)
			if all = append(all, text...); entry.IsDir() {
				return fs.SkipDir
			}
		}
		data, _ := os.ReadFile(path)
		all = append(all, data...)
		return err
	}))
	return MarksIn(string(all))
}
