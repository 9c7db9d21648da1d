package git_test

import (
	"maps"
	"path/filepath"
	"strings"
	"testing"

	"planhooks/stdlib/git"
	"planhooks/stdlib/git/gittest"
)

func describeWork(t *testing.T, work *git.Work, err error) string {
	t.Helper()
	gittest.Must(t, err)
	commit := git.NewCommit(nil, work.Changes)
	return strings.Join(work.Subjects, ",") + "|" + gittest.Brief(t, commit)
}

func TestWork(t *testing.T) {
	const start = "git init -q; put a.txt a; put .gitignore '*.log'; save first\n"
	for _, test := range []struct{ name, script, want string }{
		{"before the first commit", "git init -q; put a.txt a", "|A a.txt +1:a"},
		{"on the base", start + "put b.txt b; save second; put a.txt a edit; put out.log x", "|M a.txt +2:edit"},
		{"committed or not", start + "git switch -qc feat/x; put b.txt b; save one; put b.txt c; put d.txt d", "one|A b.txt +1:c, A d.txt +1:d"},
		{"the base moved on", start + "git branch feat/x; put m.txt m; save; git switch -q feat/x; rm a.txt", "|D a.txt -1:a"},
		{"an empty nested repo", start + "git init -q inner; put z.txt z", "|A z.txt +1:z"},
	} {
		t.Run(test.name, func(t *testing.T) {
			dir := gittest.Scratch(t, test.script)
			before := gittest.Snapshot(t, dir)
			work, err := git.Find(dir).Work(t.Context())
			gittest.Equal(t, "work", describeWork(t, work, err), test.want)
			gittest.Equal(t, "repo untouched", maps.Equal(before, gittest.Snapshot(t, dir)), true)
		})
	}
}

func TestOpenBranches(t *testing.T) {
	repo := git.Find(gittest.Scratch(t, `git init -q; put a.txt a; save first; git branch merged
git switch -qc ahead; put b.txt b; git add -A
GIT_COMMITTER_DATE=2090-01-01T00:00:00Z git commit -qm one; git switch -q main
git worktree add -qb fresh '../other tree'; put dirty.txt x`))
	open, err := repo.OpenBranches(t.Context(), []string{"specs"})
	gittest.Must(t, err)
	var got []string
	for _, branch := range open {
		got = append(got, branch.Name+"@"+filepath.Base(branch.Worktree))
	}
	gittest.Equal(t, "branches", strings.Join(got, ", "), "ahead@., fresh@other tree, main@"+filepath.Base(repo.Root))
	work, err := repo.CommittedWork(t.Context(), open[0])
	gittest.Equal(t, "work", describeWork(t, work, err), "one|A b.txt +1:b")
}

func TestOpenBranchesOfRemotes(t *testing.T) {
	repo := git.Find(gittest.Scratch(t, `git init -q; put a.txt a; save first
push() { git switch -q --detach "$2"; put "$3" "$1"; save "$1"; git update-ref "refs/remotes/$1" HEAD; }
push origin/main main specs/merged.md; git update-ref refs/remotes/origin/merged HEAD
git symbolic-ref refs/remotes/origin/HEAD refs/remotes/origin/main; git update-ref refs/remotes/fork/main HEAD
push origin/code main b.txt
push origin/feat/new main specs/new.md
push origin/pulled main specs/pulled.md; git branch pulled
push origin/ahead main specs/ahead.md; git branch ahead main
git switch -q main`))
	open, err := repo.OpenBranches(t.Context(), []string{"specs"})
	gittest.Must(t, err)
	got := map[string]bool{}
	for _, branch := range open {
		got[branch.Remote+":"+branch.Name] = branch.Shadowed
	}
	want := map[string]bool{":main": false, ":pulled": false, "origin:main": true, "origin:feat/new": false, "origin:ahead": true}
	if !maps.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
