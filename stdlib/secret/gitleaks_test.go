package secret

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"planhooks/stdlib/git"
	"planhooks/stdlib/proc"
)

func needGitleaks(t *testing.T) {
	t.Helper()
	if _, err := exec.LookPath("gitleaks"); err != nil {
		t.Skip("gitleaks is not on PATH")
	}
}

func added(path string, number int, text string) git.Change {
	return git.Change{Path: path, Added: []git.Line{{Number: number, Text: text}}}
}

func TestGitleaks(t *testing.T) {
	needGitleaks(t)
	line := fill(newRandom(), "Use ghp_‹a36› here.")
	changes := []git.Change{
		added("docs/отчёт 2/café.md", 7, line), added("fixtures/a.txt", 1, line),
		added("marked.txt", 1, line+" gitleaks:allow"), added("ours.txt", 1, line+" planhooks:allow"),
		{Path: "gone.txt"},
	}
	doc, fixture := Leak{changes[0].Path, 7, "github-pat"}, Leak{changes[1].Path, 1, "github-pat"}
	const config = "[extend]\nuseDefault = true\n[allowlist]\npaths = ['^fixtures/']\n"
	for name, c := range map[string]struct {
		files map[string]string
		want  []Leak
		fails bool
		named string
	}{
		"default rules":   {files: map[string]string{"gone.txt": line}, want: []Leak{doc, fixture}},
		"own rules":       {files: map[string]string{gitleaksConfig: config}, want: []Leak{doc}},
		"extended rules":  {files: map[string]string{gitleaksConfig: "[extend]\npath = 'base.toml'", "base.toml": config}, want: []Leak{doc}},
		"ignored finding": {files: map[string]string{".gitleaksignore": "fixtures/a.txt:github-pat:1\n"}, want: []Leak{doc}},
		"named rules": {
			files: map[string]string{"ci.toml": "[extend]\npath = 'base.toml'", "base.toml": config}, named: "ci.toml", want: []Leak{doc},
		},
		"broken rules": {files: map[string]string{gitleaksConfig: "[extend"}, fails: true},
	} {
		t.Run(name, func(t *testing.T) {
			dir, scratch := t.TempDir(), t.TempDir()
			t.Setenv("TMPDIR", scratch)
			t.Setenv(configVariable, c.named)
			for name, text := range c.files {
				if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
					t.Fatal(err)
				}
			}
			got, err := Gitleaks(t.Context(), dir, changes)
			if (err != nil) != c.fails || !slices.Equal(got, c.want) {
				t.Errorf("got %v, %v; want %v", got, err, c.want)
			}
			if left, _ := os.ReadDir(scratch); len(left) > 0 {
				t.Errorf("left behind: %v", left)
			}
		})
	}
}

func TestGitleaksMissing(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	_, err := Gitleaks(t.Context(), t.TempDir(), []git.Change{added("a.txt", 1, "a")})
	if !errors.Is(err, proc.ErrMissing) || !strings.Contains(err.Error(), "install it") {
		t.Errorf("got %v", err)
	}
}

// Run with -v for the recall figures in docs/secrets.md.
func TestRecallBesideGitleaks(t *testing.T) {
	needGitleaks(t)
	type score struct{ seeded, builtIn, gitleaks int }
	scores := map[string]*score{"tokens": {}, "context": {}}
	random := newRandom()
	var changes []git.Change
	for i, s := range seeds() {
		if s.kind == kindPrivateKey {
			continue // gitleaks needs a whole key, and a seed is one line
		}
		group := "context"
		if i < len(tokenSeeds) {
			group = "tokens"
		}
		for n := range 10 {
			line := fill(random, s.template)
			changes = append(changes, added(fmt.Sprintf("%s/%d-%d/%s", group, i, n, s.path), 1, line))
			scores[group].seeded++
			scores[group].builtIn += min(1, len(Find(s.path, "", line)))
		}
	}
	leaks, err := Gitleaks(t.Context(), t.TempDir(), changes)
	if err != nil {
		t.Fatal(err)
	}
	for _, leak := range slices.CompactFunc(leaks, func(a, b Leak) bool { return a.Path == b.Path }) {
		group, _, _ := strings.Cut(leak.Path, "/")
		scores[group].gitleaks++
	}
	for group, s := range scores {
		t.Logf("%s: %+v", group, *s)
		if s.builtIn < s.gitleaks {
			t.Errorf("%s: the built-in scan finds fewer than gitleaks", group)
		}
	}
}
