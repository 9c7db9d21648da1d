// Package gittest helps tests to make scratch repos, and to describe commits.
package gittest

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

	"planhooks/stdlib/git"
	"planhooks/stdlib/gitsim"
	"planhooks/stdlib/shell"
)

// Main keeps the user's git settings out, and checks that no scratch folder is left.
func Main(m *testing.M) {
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

// Base is a repo with one commit, one edited file, one new file and one ignored file.
const Base = `git init -q; put a.txt a; put src/b.py b; put .gitignore '*.log'; save first
put a.txt a edit; put new.py new; put out.log log
`

// NeedSh skips the test where there is no sh.
func NeedSh(t testing.TB) {
	t.Helper()
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip("needs sh")
	}
}

// TrySh runs a script that may use put and save, and returns its output.
func TrySh(t testing.TB, dir, script string) (string, error) {
	t.Helper()
	NeedSh(t)
	cmd := exec.Command("sh", "-c", prelude+script)
	cmd.Dir = dir
	out, err := cmd.CombinedOutput()
	return strings.TrimSpace(string(out)), err
}

// Sh is TrySh for a script that must succeed.
func Sh(t testing.TB, dir, script string) string {
	t.Helper()
	out, err := TrySh(t, dir, "set -e\n"+script)
	if err != nil {
		t.Fatalf("%s\n%v: %s", script, err, out)
	}
	return out
}

// Scratch runs a script in a new folder, which has room beside it for others.
func Scratch(t testing.TB, script string) string {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "repo")
	if err := os.Mkdir(dir, 0o700); err != nil {
		t.Fatal(err)
	}
	Sh(t, dir, script)
	return dir
}

// Snapshot describes every file in and beside dir, those under .git included.
func Snapshot(t testing.TB, dir string) map[string][32]byte {
	t.Helper()
	sums := map[string][32]byte{}
	Must(t, filepath.WalkDir(filepath.Dir(dir), func(path string, _ fs.DirEntry, err error) error {
		data, _ := os.ReadFile(path)
		sums[path] = sha256.Sum256(data)
		return err
	}))
	return sums
}

// Must ends the test on an error.
func Must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// ActionsOf returns the commits and pushes of a line.
func ActionsOf(t testing.TB, dir, line string) []gitsim.Action {
	t.Helper()
	script, err := shell.Parse(line, dir)
	Must(t, err)
	Must(t, gitsim.ExpandAliases(t.Context(), script))
	simulated := gitsim.Read(t.Context(), script)
	t.Cleanup(simulated.Close)
	return simulated.Actions
}

// Brief writes changes as "M a.txt +2:edit, A b.txt", or "refused".
func Brief(t testing.TB, commit *git.Commit) string {
	t.Helper()
	changes, err := commit.Changes(t.Context())
	if _, ok := errors.AsType[*git.UnpredictableError](err); ok {
		return "refused"
	}
	Must(t, err)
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

// Equal reports a difference.
func Equal[T comparable](t testing.TB, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s:\n got %#v\nwant %#v", what, got, want)
	}
}

// Joined lets a test compare a list, and shows an error in its place.
func Joined(list []string, err error) string {
	if err != nil {
		return err.Error()
	}
	return strings.Join(list, " ")
}

// CountGit puts a git on PATH that counts its starts.
func CountGit(t *testing.T) func() int {
	actual, err := exec.LookPath("git")
	Must(t, err)
	dir := t.TempDir()
	script := fmt.Sprintf("#!/bin/sh\nprintf x >> '%s/count'\nexec '%s' \"$@\"\n", dir, actual)
	Must(t, os.WriteFile(filepath.Join(dir, "git"), []byte(script), 0o700))
	t.Setenv("PATH", dir+string(os.PathListSeparator)+os.Getenv("PATH"))
	return func() int {
		defer os.Remove(filepath.Join(dir, "count"))
		return len(ReadTrimmed(filepath.Join(dir, "count")))
	}
}

// ReadTrimmed returns a file's text, or "" if it is absent.
func ReadTrimmed(path string) string {
	data, _ := os.ReadFile(path)
	return strings.TrimSpace(string(data))
}
