package git

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"planhooks/stdlib/shell"
)

// TestMain keeps the user's git settings out, and checks that no scratch folder is left.
func TestMain(m *testing.M) {
	home, err := os.MkdirTemp("", "git-test-")
	if err != nil {
		panic(err)
	}
	for _, entry := range os.Environ() {
		if name, _, _ := strings.Cut(entry, "="); strings.HasPrefix(name, "GIT_") {
			os.Unsetenv(name)
		}
	}
	config := "[user]\nname = Test\nemail = test@example.com\n[init]\ndefaultBranch = main\ntemplateDir =\n" +
		"[maintenance]\nauto = false\n[core]\nfsync = none\n"
	if err := os.WriteFile(filepath.Join(home, ".gitconfig"), []byte(config), 0o600); err != nil {
		panic(err)
	}
	for _, name := range []string{"HOME", "XDG_CONFIG_HOME", "TMPDIR"} {
		os.Setenv(name, home)
	}
	os.Setenv("GIT_CONFIG_NOSYSTEM", "1")
	status := m.Run()
	if left, _ := filepath.Glob(filepath.Join(home, "planhooks-git-*")); len(left) > 0 {
		fmt.Println("scratch folders were left:", left)
		status = 1
	}
	os.RemoveAll(home)
	os.Exit(status)
}

const prelude = `put() { mkdir -p "$(dirname "./$1")"; f=$1; shift; printf '%s\n' "$@" > "./$f"; }
save() { git add -A; git commit -qm "${1:-save}"; }
`

// base is a repo with one commit, one edited file, one new file and one ignored file.
const base = `git init -q; put a.txt a; put src/b.py b; put .gitignore '*.log'; save first
put a.txt a edit; put new.py new; put out.log log
`

func needSh(t testing.TB) {
	t.Helper()
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip("needs sh")
	}
}

func trySh(t testing.TB, dir, script string) (string, error) {
	t.Helper()
	needSh(t)
	cmd := exec.Command("sh", "-c", prelude+script)
	cmd.Dir = dir
	out, err := cmd.CombinedOutput()
	return strings.TrimSpace(string(out)), err
}

func sh(t testing.TB, dir, script string) string {
	t.Helper()
	out, err := trySh(t, dir, "set -e\n"+script)
	if err != nil {
		t.Fatalf("%s\n%v: %s", script, err, out)
	}
	return out
}

// scratch runs a script in a new folder, which has room beside it for others.
func scratch(t testing.TB, script string) string {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "repo")
	if err := os.Mkdir(dir, 0o700); err != nil {
		t.Fatal(err)
	}
	sh(t, dir, script)
	return dir
}

// snapshot describes every file in and beside dir, those under .git included.
func snapshot(t testing.TB, dir string) map[string][32]byte {
	t.Helper()
	sums := map[string][32]byte{}
	must(t, filepath.WalkDir(filepath.Dir(dir), func(path string, _ fs.DirEntry, err error) error {
		data, _ := os.ReadFile(path)
		sums[path] = sha256.Sum256(data)
		return err
	}))
	return sums
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func actionsOf(t testing.TB, dir, line string) []Action {
	t.Helper()
	script, err := shell.Parse(line, dir)
	must(t, err)
	must(t, ExpandAliases(t.Context(), script))
	return Actions(t.Context(), script)
}

// brief writes changes as "M a.txt +2:edit, A b.txt", or "refused".
func brief(t testing.TB, commit *Commit) string {
	t.Helper()
	changes, err := commit.Changes(t.Context())
	if _, ok := errors.AsType[*UnpredictableError](err); ok {
		return "refused"
	}
	must(t, err)
	var parts []string
	for _, change := range changes {
		words := []string{strings.ToUpper(change.Status[:1]), strings.TrimPrefix(change.OldPath+">"+change.Path, ">")}
		if change.Binary {
			words = append(words, "binary")
		}
		for _, line := range change.Removed {
			words = append(words, fmt.Sprintf("-%d:%s", line.Number, line.Text))
		}
		for _, line := range change.Added {
			words = append(words, fmt.Sprintf("+%d:%s", line.Number, line.Text))
		}
		parts = append(parts, strings.Join(words, " "))
	}
	return strings.Join(parts, ", ")
}

func equal[T comparable](t testing.TB, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s:\n got %#v\nwant %#v", what, got, want)
	}
}

// joined lets a test compare a list, and shows an error in its place.
func joined(list []string, err error) string {
	if err != nil {
		return err.Error()
	}
	return strings.Join(list, " ")
}

// countGit puts a git on PATH that counts its starts.
func countGit(t *testing.T) func() int {
	actual, err := exec.LookPath("git")
	must(t, err)
	dir := t.TempDir()
	script := fmt.Sprintf("#!/bin/sh\nprintf x >> '%s/count'\nexec '%s' \"$@\"\n", dir, actual)
	must(t, os.WriteFile(filepath.Join(dir, "git"), []byte(script), 0o700))
	t.Setenv("PATH", dir+string(os.PathListSeparator)+os.Getenv("PATH"))
	return func() int {
		defer os.Remove(filepath.Join(dir, "count"))
		return len(readTrimmed(dir, "count"))
	}
}
