package git_test

import (
	"strings"
	"testing"

	"planhooks/stdlib/git"
	"planhooks/stdlib/git/gittest"
)

// textsOf writes each changed file as "old lines > new lines", or "?" if it has no text.
func textsOf(t *testing.T, commit *git.Commit) string {
	t.Helper()
	changes, err := commit.Changes(t.Context())
	gittest.Must(t, err)
	var wanted []*git.Change
	for i := range changes {
		wanted = append(wanted, &changes[i])
	}
	texts, err := commit.Repo.Texts(t.Context(), wanted)
	gittest.Must(t, err)
	words := func(lines []git.Line) string {
		var all []string
		for i, line := range lines {
			gittest.Equal(t, "line number", line.Number, i+1)
			all = append(all, line.Text)
		}
		return strings.Join(all, " ")
	}
	var parts []string
	for _, text := range texts {
		if text == nil {
			parts = append(parts, "?")
		} else {
			parts = append(parts, words(text.Old)+">"+words(text.New))
		}
	}
	return strings.Join(parts, ", ")
}

func TestTexts(t *testing.T) {
	const (
		start = "git init -q; put f a b c d; save; "
		edit  = "put f x a c y d z; "
		want  = "a b c d>x a c y d z"
	)
	for _, c := range []struct{ title, script, line, want string }{
		{"as on disk", start + edit, "git commit -am x", want},
		{"edited again after git add", start + edit + "git add f; put f other", "git commit -m x", want},
		{"amended", start + "put f a; save; " + edit, "git commit -a --amend -m x", want},
		{"added, deleted and renamed", start + "put e 1; save; git rm -q e; git mv f g; put h 2; git add h", "git commit -m x", "1>, a b c d>a b c d, >2"},
		{"BOM, CRLF and no last newline", start + `printf '\357\273\277a\r\nc' > f`, "git commit -am x", "a b c d>a c"},
		{"converted by git", start + `git config core.autocrlf true; printf 'a\r\nc\r\n' > f`, "git commit -am x", "a b c d>a c"},
		{"UTF-16", start + `printf '\377\376a\0\n\0c\0\n\0' > f`, "git commit -am x", "a b c d>a c"},
		{"SHA-256", "git init -q --object-format=sha256; put f a b c d; save; " + edit, "git commit -am x", want},
		{"binary", start + `printf 'a\0' > f`, "git commit -am x", "?"},
		{"too large", "git init -q; seq 500000 > f; save; echo 1 >> f", "git commit -am x", "?"},
	} {
		gittest.Equal(t, c.title, textsOf(t, gittest.ActionsOf(t, gittest.Scratch(t, c.script), c.line)[0].Commit), c.want)
	}
}

func TestTextsStartGitOnlyForWhatIsNotOnDisk(t *testing.T) {
	dir := gittest.Scratch(t, "git init -q; put f a; put g b; save; put f a 1; put g b 2; git add -A")
	commit := git.Find(dir).Staged()
	_, err := commit.Changes(t.Context())
	gittest.Must(t, err)
	starts := gittest.CountGit(t)
	gittest.Equal(t, "texts", textsOf(t, commit), "a>a 1, b>b 2")
	gittest.Equal(t, "starts of git", starts(), 0)
	gittest.Sh(t, dir, "rm f g")
	gittest.Equal(t, "texts", textsOf(t, commit), "a>a 1, b>b 2")
	gittest.Equal(t, "starts of git", starts(), 1)
}

func TestTextsOfARangeShareOneGit(t *testing.T) {
	for file, wantStarts := range map[string]int{"f.py": 1, "go.mod": 1, "requirements.txt": 1, "notes.txt": 3} {
		dir := gittest.Scratch(t, "f="+file+"; git init -q; put $f a; save; git tag base; for n in 1 2 3; do put $f a $n; save; done; rm $f")
		commits := commitsSinceBase(t, dir)
		starts := gittest.CountGit(t)
		for i, want := range []string{"a>a 1", "a 1>a 2", "a 2>a 3"} {
			gittest.Equal(t, file, textsOf(t, commits[i]), want)
		}
		gittest.Equal(t, "starts of git for "+file, starts(), wantStarts)
	}
}

func TestTextsAreNotReadAheadTwice(t *testing.T) {
	dir := gittest.Scratch(t, "git init -q; put f.py a; put notes.txt b; save; git tag base; "+
		"put f.py a 1; save; put notes.txt b 2; save; put f.py a 3; save; rm f.py notes.txt")
	commits := commitsSinceBase(t, dir)
	gittest.Equal(t, "texts", textsOf(t, commits[0]), "a>a 1")
	// Git can no longer give what was read ahead for the last commit.
	gittest.Sh(t, dir, `rm -f .git/objects/$(git rev-parse HEAD^:f.py | sed 's|..|&/|')`)
	gittest.Equal(t, "texts", textsOf(t, commits[1]), "b>b 2")
	gittest.Equal(t, "texts", textsOf(t, commits[2]), "a 1>a 3")
}

// commitsSinceBase returns the commits after the tag base, with their diffs read.
func commitsSinceBase(t *testing.T, dir string) []*git.Commit {
	t.Helper()
	history, err := git.Find(dir).Range(t.Context(), "base..HEAD")
	gittest.Must(t, err)
	_, err = history.Commits[0].Changes(t.Context())
	gittest.Must(t, err)
	return history.Commits
}
