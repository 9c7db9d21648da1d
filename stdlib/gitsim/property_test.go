package gitsim_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"planhooks/stdlib/git"
	"planhooks/stdlib/git/gittest"

	"github.com/google/go-cmp/cmp"
)

// generator makes repo states and command lines from a seed.
type generator struct{ *rand.Rand }

func (g generator) pick(choices ...string) string { return choices[g.IntN(len(choices))] }

func (g generator) file() string {
	return g.pick("a", "b.py", "d/c", "d/e.py", "'d/s p'", "é", "x.log", "n")
}

func (g generator) pathspec() string {
	return g.pick(g.file(), g.file(), g.file(), ".", "d", "'*.py'", ":/", ". ':!d'")
}

func (g generator) state() string {
	script := []string{
		`git init -q; put .gitignore '*.log'; for f in a b.py d/c d/e.py 'd/s p'; do put "$f" "$f" one two; done`,
		g.pick("save", "save; put é é; save", "save; put é é; save", "git add d"),
	}
	for i := range 3 + g.IntN(5) {
		file := g.file()
		edit := fmt.Sprintf("echo %d >> %s", i, file)
		script = append(script, g.pick(edit, edit, edit+"; git add -f "+file, "rm -f "+file, edit+"; chmod +x "+file))
	}
	return strings.Join(script, "\n")
}

func (g generator) line() string {
	var commands []string
	for range 1 + g.IntN(2) {
		for range g.IntN(4) {
			commands = append(commands, "git "+g.pick(
				"add "+g.pathspec(), "add "+g.pathspec(), "add -A", "add "+g.pick("-u ", "-f ", "-N ")+g.pathspec(), "-C d add -u",
				"rm -r "+g.pick("", "-f ", "--cached ")+g.file(), "mv "+g.file()+" "+g.pick("d", "moved", g.file()),
				g.pick("reset ", "reset HEAD -- ", "restore --staged ", "restore ")+g.pathspec(), g.pick("reset", "switch -C topic")))
		}
		commands = append(commands, "git commit --allow-empty -m x "+g.pick("", "", "-a", "--amend", "-a --amend", "-- "+g.pathspec(), "-i "+g.pathspec()), "record")
	}
	return strings.Join(commands, "; ")
}

// recorder notes, for each real commit, its hash and what stays untracked. The
// hook keeps the index that git shows to it, and the HEAD of that moment.
const recorder = `put .git/hooks/pre-commit '#!/bin/sh' 'cp "$GIT_INDEX_FILE" ../seen; git rev-parse -q --verify HEAD > ../head; true'
chmod +x .git/hooks/pre-commit; n=0
record() {
	[ $? = 0 ] && { git rev-parse HEAD > ../hash$n; git ls-files -oz --exclude-standard > ../untracked$n; mv ../seen ../seen$n; mv ../head ../head$n; }
	n=$((n+1))
}
`

// TestPredictionMatchesGit runs generated lines for real. PLANHOOKS_SEEDS asks for more of them.
func TestPredictionMatchesGit(t *testing.T) {
	gittest.NeedSh(t)
	seeds, err := strconv.Atoi(os.Getenv("PLANHOOKS_SEEDS"))
	if err != nil {
		seeds = 30
	}
	compared := 0
	for seed := range seeds {
		t.Run(strconv.Itoa(seed), func(t *testing.T) {
			compared += comparePrediction(t, generator{rand.New(rand.NewPCG(1, uint64(seed)))})
		})
	}
	t.Logf("compared %d commits", compared)
	if compared < seeds/2 {
		t.Errorf("only %d commits were compared; the rest failed or were refused", compared)
	}
}

func comparePrediction(t *testing.T, g generator) (compared int) {
	state, line := g.state(), g.line()
	t.Logf("%s\n%s", state, line)
	dir := gittest.Scratch(t, state)
	before := gittest.Snapshot(t, dir)
	type prediction struct{ changes, untracked, fingerprint string }
	var predicted []prediction
	for _, action := range gittest.ActionsOf(t, dir, strings.ReplaceAll(line, "; record", "")) {
		fingerprint, _ := action.Commit.Fingerprint(t.Context())
		predicted = append(predicted, prediction{gittest.Brief(t, action.Commit), gittest.Joined(action.Commit.Untracked(t.Context())), fingerprint})
	}
	gittest.Equal(t, "changes to the repo", cmp.Diff(before, gittest.Snapshot(t, dir)), "")

	out, _ := gittest.TrySh(t, dir, recorder+line)
	t.Log(out)
	for i, got := range predicted {
		recorded := func(name string) string { return filepath.Join(dir, "..", name+strconv.Itoa(i)) }
		hash := gittest.ReadTrimmed(recorded("hash"))
		if hash == "" || got.changes == refused {
			continue
		}
		unrelated := gittest.Sh(t, dir, "git commit-tree -m unrelated $(git mktree < /dev/null)")
		history, err := git.Find(dir).Range(t.Context(), unrelated+".."+hash)
		gittest.Must(t, err)
		untracked := strings.TrimSpace(strings.ReplaceAll(gittest.ReadTrimmed(recorded("untracked")), "\x00", " "))
		want := prediction{changes: gittest.Brief(t, history.Commits[len(history.Commits)-1]), untracked: untracked}

		want.fingerprint = got.fingerprint
		if head := gittest.ReadTrimmed(recorded("head")); head != "" {
			gittest.Sh(t, dir, "git update-ref HEAD "+head+"; cp "+recorded("seen")+" .git/seen")
			t.Setenv("GIT_INDEX_FILE", filepath.Join(dir, ".git", "seen"))
			want.fingerprint, err = git.Find(dir).Staged().Fingerprint(t.Context())
			gittest.Must(t, err)
		}
		gittest.Equal(t, fmt.Sprint("commit ", i), got, want)
		compared++
	}
	return compared
}
