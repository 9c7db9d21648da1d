package copies

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"planhooks/stdlib/git/gittest"
	"planhooks/stdlib/loss"
)

// saveFile makes a copy of a new file with that content, and removes the file.
func saveFile(t *testing.T, project, name string, content []byte) *Copy {
	path := filepath.Join(project, name)
	if os.WriteFile(path, content, 0o600) != nil {
		t.Skip("the file system refuses the name")
	}
	c := &Copy{Project: Path(project)}
	gittest.Must(t, c.Save(t.Context(), []loss.Loss{{Kind: loss.Untracked, Path: path}}))
	gittest.Must(t, os.Remove(path))
	return c
}

func FuzzSaveAndRestore(f *testing.F) {
	f.Add("a", []byte("text"))
	f.Add("-\n\"\\\xff", []byte{})
	f.Fuzz(func(t *testing.T, name string, content []byte) {
		if filepath.Base(name) != name || !filepath.IsLocal(name) {
			t.Skip("it is no name of a file")
		}
		t.Setenv("XDG_STATE_HOME", t.TempDir())
		project := t.TempDir()
		saveFile(t, project, name, content)
		all, faults := List()
		if len(all) != 1 || faults != nil {
			t.Fatalf("%d copies: %v", len(all), faults)
		}
		result, err := all[0].Restore(t.Context())
		if got, readErr := os.ReadFile(filepath.Join(project, name)); err != nil || readErr != nil || string(got) != string(content) {
			t.Errorf("got %q: %v, %v, %v", got, err, readErr, result.Faults)
		}
	})
}

func TestPruningWaitsAfterSmallCopies(t *testing.T) {
	t.Setenv("XDG_STATE_HOME", t.TempDir())
	project := t.TempDir()
	age := func(path string, by time.Duration) {
		gittest.Must(t, os.Chtimes(path, time.Time{}, time.Now().Add(-by)))
	}
	isKeptAfter := func(size int, sincePruning time.Duration) bool {
		old := saveFile(t, project, "old", nil)
		age(old.stem+".data", maxAge+time.Hour)
		age(filepath.Join(dir(), "pruned"), sincePruning)
		saveFile(t, project, "new", make([]byte, size))
		_, err := os.Stat(old.stem + ".json")
		return err == nil
	}
	if !isKeptAfter(1, 0) || isKeptAfter(smallCopy+1, 0) || isKeptAfter(1, 2*pruneInterval) {
		t.Error("want an old copy to go only after a large one, or after a while")
	}
}
