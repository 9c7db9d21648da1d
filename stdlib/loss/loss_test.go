package loss_test

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"planhooks/stdlib/files"
	"planhooks/stdlib/git/gittest"
	"planhooks/stdlib/loss"
	"planhooks/stdlib/shell"
)

const (
	clean = `git init -q; put .gitignore .env '*.db' build/ node_modules app 'logs/*'; put a a; put src/b b; put src/c c; save first
put build/out.js x; put node_modules/p/i.js x; put src/__pycache__/b.pyc x; put test.log x; put logs/today x
`
	// dirty has a changed file, an untracked one and an ignored one.
	dirty = clean + "put a a edit; put notes/n n; put .env env\n"

	changed, untracked, ignored = "modified a", "untracked notes/n", "ignored .env"
)

func TestFind(t *testing.T) {
	for _, group := range []struct {
		name, setup string
		lines       [][2]string
	}{
		{"nothing to lose", clean + `printf '\177ELF' > app; chmod +x app; : > empty; put env/pyvenv.cfg x; put env/lib/x x`, [][2]string{
			{"git reset --hard; git clean -ffdx; git checkout -- .", ""},
			{"rm -rf build node_modules src logs a app empty test.log env", ""},
			{"rm build/out.js logs/today env/lib/x", ""},
			{"rm -rf build/$X src/$Y; find . -name '*.js' -mtime +1 -delete", ""},
			{"rm -f .git/index.lock; rm -rf .git/rebase-merge", ""},
		}},
		{"files", dirty + "ln -s notes link; put same env", [][2]string{
			{"rm a .env; rm notes", ignored + ", " + changed},
			{"cd notes && rm -r .././notes", untracked},
			{"npx rimraf notes; shred -u a", changed + ", " + untracked},
			{"rm link", "untracked link"},
			{"rm -r link/", "untracked link, " + untracked},
			{"sudo rm -rf ./*", changed + ", untracked link, " + untracked + ", untracked same"},
			{"> a; : > link/n; cat /dev/null > .env", ignored + ", " + changed + ", " + untracked},
			{"echo KEY=1 > .env; ./report | tee a", ignored + ", " + changed},
			{"sort a > a", changed},
			{"cp src/b .env; curl -o a http://example.com; ln -f src/b notes/n", ignored + ", " + changed + ", " + untracked},
			{"cp same .env; cp -n src/b a; mv -b src/b a; ln -s src/b a; ln -sfn src link", ""},
			{"rsync -a --delete src/ notes/", untracked},
			{"rsync -a --delete --exclude n src/ notes/; rsync -a src/ notes/; rsync -an --delete src/ notes", ""},
			{"rsync -a --delete host:notes/ notes", untracked + "?"},
			{"tar xf ../in.tar && cp unpacked copy && rm a", changed},
			{"mv a /dev/null", changed},
			{"find . -name 'n*' -type f -delete", untracked},
			{"find . -type d -empty -delete; find . -name '*.o' -o -name '*.bak' | xargs rm", ""},
			{"find . -name node_modules -prune -o -name n -print | xargs rm", untracked + "?"},
			{"find notes -mtime +7 -delete", untracked + "?"},
			{"for f in a .env; do rm $f; done", ignored + ", " + changed},
			{"echo a | xargs rm", changed},
		}},
		{"an ignored file in a source folder with the name of an output folder", clean + "put site/page p; save; put site/.env env", [][2]string{
			{"git clean -fdx", "ignored site/.env"},
		}},
		{"edits", dirty, [][2]string{
			{"sed -i s/a/b/ a; echo more >> a; prettier --write .; sort -o a a; touch .env; patch a p", ""},
			{"cat > a <<E\nnew\nE\ntee .env <<E\nnew\nE\ncat <<E | tee notes/n\none\ntwo\nE", ""},
			{`printf 'one\ntwo\n' > a; echo "one` + "\n" + `two" > .env`, ""},
			{"jq . a > tmp && mv tmp a", ""},
			{"sed -i s/a/b/ a && git checkout a", changed},
			{`./report > "$OUT"; cp src/b "$DEST"; mv a "$DEST"`, ""},
		}},
		{"earlier commands", dirty, [][2]string{
			{"git stash && git reset --hard", ""},
			{"git stash && git clean -fd", untracked},
			{"git stash -u && git clean -fd && git stash pop", ""},
			{"git stash && git stash drop", changed},
			{"git add -A && git commit -m x && git checkout . && git clean -fd", ""},
			{"git add a && git checkout .", ""},
			{"git add a && git reset --hard", changed},
			{"git commit -am x && git reset --hard HEAD~", changed},
			{"git commit -am x && git push origin HEAD && git reset --hard HEAD~", ""},
			{"cp a a.bak && rm a", ""},
			{"cp a a.bak && rm a && rm a.bak", changed},
			{"cp a none/a; rm a", changed},
			{"cp a none/a && rm a", ""},
			{"mv notes kept && rm -r kept", untracked},
			{"mkdir x && touch x/y && rm -r x", ""},
			{"tar czf ../n.tgz notes && rm -r notes", ""},
			{"tar czf ../n.tgz --exclude .env . && rm -r notes .env", ignored},
			{"git diff > ../p.diff && git checkout .", ""},
			{"for f in a .env; do cp $f $f.bak; done; rm a .env", ""},
			{"if ./check; then git stash; git reset --hard; fi", ""},
			{"if ./check; then git stash; else git reset --hard; fi", changed},
			{"./check && git stash; git reset --hard", changed},
			{"./check && git stash && git reset --hard", ""},
			{"git -c alias.wipe='reset --hard' wipe", changed},
			{"mkdir try && cd try && git init && git clean -fdx && git reset --hard", ""},
			{"git clone ../far try && git -C try reset --hard", ""},
		}},
		{"a hook that may refuse", dirty + "put .git/hooks/pre-commit 'exit 1'", [][2]string{
			{"git commit -am x; git reset --hard", changed},
			{"git commit -am x && git reset --hard", ""},
			{"git commit -nam x; git reset --hard", ""},
		}},
		{"what only the shell knows", dirty, [][2]string{
			{`rm -rf "$OUT"/*`, `unknown "$OUT"/*?`},
			{`cd $X && rm -r src`, "unknown src?"},
			{`cd $X && git reset --hard`, "unknown the repo of git reset?"},
			{`cd $X && git checkout main && git reset a; git checkout "$B"`, ""},
			{`rm -rf "$X/node_modules"; cd $X && rm -rf .venv/`, ""},
			{`rm notes/$X`, untracked + "?"},
			{`rm notes/$X.txt`, ""},
			{`rm -r no$X`, untracked + "?"},
			{`git restore $(git diff --name-only)`, changed + "?"},
			{`d=$(mktemp -d); touch "$d/a"; rm -rf "$d"`, ""},
			{`d=$(mktemp -d); trap 'rm -rf "${d:?}"' EXIT; cd "$d/x" && rm -rf * a && git clean -fdx`, ""},
			{`git -C "$(mktemp -d)" reset --hard; rm -r "$TMPDIR/x" "${TMPDIR:-/tmp}/y" /tmp/no-such-$$`, ""},
			{`cd "$(mktemp -d)" && rm -r "$X"`, `unknown "$X"?`},
		}},
		{"git", dirty + "put src/b b staged; git add src/b; put src/b b staged later; put new new; git add new", [][2]string{
			{"git reset --hard", changed + ", modified new, modified src/b, staged src/b"},
			{"git checkout src", "modified src/b"},
			{"cd src; git restore :/ ':!b'", changed},
			{"git stash push a && git reset --hard", "modified src/b"},
			{"git reset --merge", "modified new"},
			{"git restore --staged .; git reset; git clean -nd; git rm a; git rm --cached new", ""},
			{"rm new", ""},
			{"rm new && git add -A", "modified new"},
			{"git mv -f src/c a", changed},
			{"git checkout-index -fa", changed + ", modified src/b"},
			{"git clean -f", ""},
			{"git clean -d", ""},
			{"git clean -fdX", ignored},
			{"git fetch && git reset --hard origin/new", "commits refs/heads/main?, " + changed + ", modified new, modified src/b, staged src/b"},
		}},
		{"content that git has elsewhere", clean + "git mv a moved; mv src/c src/d; put src/b b stashed; git stash -q -- src/b; git stash apply -q || git checkout -q stash -- src/b", [][2]string{
			{"git reset --hard && git clean -fd", ""},
		}},
		{"stashes", clean + "put a old; git stash -q; put src/b new; git stash -q; git stash apply -q", [][2]string{
			{"git stash drop", ""},
			{"git stash clear", "stash stash@{1}"},
			{"git stash drop 1", "stash stash@{1}"},
			{"git stash pop 1 && git checkout a", "stash stash@{1}"},
			{"git stash apply 1 && git stash drop 1", ""},
			{"git checkout . && git stash drop", "stash stash@{0}, modified src/b"},
		}},
		{"commits", clean + `rm -r src/__pycache__ test.log; git switch -qc idea; put i i; save idea; git switch -qc squashed main; put s s; save; put s s s; save
			git switch -qc tagged main; put t t; save; git tag v1; git switch -qc empty main; git commit -qm empty --allow-empty
			git switch -q main; git branch -qD tagged; git merge -q --squash squashed; save; put s later; save last`, [][2]string{
			{"git branch -D idea squashed", "commits refs/heads/idea"},
			{"git branch -D empty", "commits refs/heads/empty"},
			{"git branch -d idea; git branch -m idea other", ""},
			{"git branch keep idea && git branch -D idea", ""},
			{"git merge idea && git branch -D idea", ""},
			{"git checkout -B idea", "commits refs/heads/idea"},
			{"git update-ref -d refs/heads/idea; git tag -d v1", "commits refs/heads/idea, commits refs/tags/v1"},
			{"git branch | xargs git branch -D", "commits refs/heads/empty?, commits refs/heads/idea?"},
			{"git reset --hard HEAD~", "commits refs/heads/main"},
			{"git reset HEAD~; git commit -a --amend -m x", ""},
			{"git reset --soft HEAD~ && git reset --hard", "commits refs/heads/main"},
		}},
		{"a detached HEAD", clean + "git switch -q --detach; put d d; save", [][2]string{
			{"git checkout main", "commits HEAD"},
			{"git switch -c keep && git switch main", ""},
		}},
		{"a conflict", clean + `git switch -qc side; put a side; put src/b side; put theirs t; git add a src/b theirs; git commit -qm side; git switch -q main
			put a main; put src/b main; git commit -qam main; ! git merge -q side; put src/b resolved`, [][2]string{
			{"git checkout --theirs a src/b; git merge --abort", ""},
			{"git reset --hard", "modified src/b"},
		}},
		{"other repos", clean + `git worktree add -q ../tree; put ../tree/.env env; git worktree add -q --detach ../loose; put ../loose/l l; (cd ../loose; save)
			git clone -q . ../clone; git init -q inner; put inner/i i; (cd inner; save); put ../papers/build/thesis words
			git clone -q . libs/sub; git -c advice.addEmbeddedRepo=false add libs/sub; git commit -qm sub; put libs/sub/a edit`, [][2]string{
			{"rm -rf .git", "repository .git"},
			{"rm -rf .git/objects .git/refs", "repository .git"},
			{"mv .git ../kept", ""},
			{"rm -rf ../clone", ""},
			{"rm -rf ../papers", "unversioned ../papers/build/thesis!"},
			{"rm -rf inner", "repository inner/.git"},
			{"git clean -fd", ""},
			{"git clean -ffd", "repository inner/.git"},
			{"rm -rf libs", "modified libs/sub/a"},
			{"git submodule foreach --recursive git reset --hard", "modified libs/sub/a"},
			{"git submodule update --force", "modified libs/sub/a"},
			{"git submodule update; git reset --hard", ""},
			{"git worktree remove ../tree", "ignored ../tree/.env"},
			{"git worktree remove loose", "commits HEAD"},
		}},
		{"no repo", "put src/a a; put dist/a.js a; put node_modules/x x", [][2]string{
			{"rm -r src dist node_modules; git reset --hard", "unversioned src/a"},
		}},
		{"no commit yet", "git init -q; put a a; git add a", [][2]string{
			{"git reset --hard", changed},
			{"git stash; git rm -f a", changed},
		}},
		{"a large folder", clean + "mkdir data; cd data; seq 5100 | xargs touch; put one 1", [][2]string{
			{"git clean -fd", "untracked data/**"},
			{"git clean -f data/one", "untracked data/one"},
			{"git clean -fd src", ""},
			{"rm data/one", "untracked data/one"},
			{"mv data kept; git reset --hard", ""},
		}},
	} {
		t.Run(group.name, func(t *testing.T) {
			t.Parallel()
			dir := gittest.Scratch(t, group.setup)
			for _, line := range group.lines {
				gittest.Equal(t, line[0], describe(dir, find(t, dir, line[0])), line[1])
			}
		})
	}
}

func TestTemporaryFolders(t *testing.T) {
	dir := gittest.Scratch(t, dirty+"put ../home/paper p; put ../home/.cache/c c; put ../scratch/s s; git worktree add -q ../scratch/tree; put ../scratch/tree/t t")
	t.Setenv("TMPDIR", filepath.Dir(dir))
	t.Setenv("HOME", filepath.Join(dir, "..", "home"))
	for line, want := range map[string]string{
		"rm ../scratch/s; rm -r ~/.cache": "",
		"rm -r ../scratch ~":              "unversioned ../home/paper!, untracked ../scratch/tree/t",
		"rm -r ../re*":                    ignored + ", repository .git, " + changed + ", " + untracked,
	} {
		gittest.Equal(t, line, describe(dir, find(t, dir, line)), want)
	}
}

func TestSizeAndTime(t *testing.T) {
	dir := files.Resolve(gittest.Scratch(t, clean+`git switch -qc idea; put i 1234; git add i; git commit -qm one --date 2001-01-01T00:00:00Z
		put j 12; git add j; git commit -qm two; git switch -q main; put a 123456`))
	gittest.Must(t, os.Chtimes(filepath.Join(dir, "a"), time.Time{}, time.Date(2002, 1, 2, 0, 0, 0, 0, time.UTC)))
	var got []string
	for _, one := range find(t, dir, "rm a; git branch -D idea") {
		gittest.Equal(t, "repo", one.Repo, dir)
		got = append(got, fmt.Sprint(one.By, "|", one.Title, "|", one.Count, one.Size, one.Changed.UTC().Year()))
	}
	gittest.Equal(t, "losses", strings.Join(got, ", "), "git branch|two|2 8 2001, rm||0 7 2002")
}

func TestStartsOfGit(t *testing.T) {
	dir := gittest.Scratch(t, dirty+"git branch other")
	starts := gittest.CountGit(t)
	for line, want := range map[string]int{
		"ls; pytest > new.txt; sed -i x a; cat > a <<E\nx\nE":          0,
		"git add -A && git commit -m 'rm -rf .' && git push -f":        0,
		"git checkout other; git switch -c new; git stash; git pull":   0,
		"git reset --soft HEAD~; git branch -d other; git clean -n":    0,
		"rm -rf node_modules /tmp/no-such-folder none; mv a b; cp b c": 0,
		"rm -r build notes":                         1,
		"rm -r /tmp/no-such-$$ ../no-such-$X; rm a": 1,
		"git reset --hard":                          1,
		"git clean -fdx":                            1,
		"git stash; git restore .":                  1,
	} {
		gittest.Equal(t, line+" is possible", loss.Possible(parse(t, dir, line), dir), want > 0)
		find(t, dir, line)
		gittest.Equal(t, line, starts(), want)
	}
}

func TestFailureOfGitIsAnError(t *testing.T) {
	dir := gittest.Scratch(t, dirty+"echo broken > .git/index")
	_, err := loss.Find(t.Context(), parse(t, dir, "git reset --hard; git stash drop; rm a"), dir)
	gittest.Equal(t, "the index is named", err != nil && strings.Contains(err.Error(), "index"), true)
}

// FuzzFind draws its words from a list, so that no line leads out of the scratch repo.
func FuzzFind(f *testing.F) {
	words := strings.Fields(`;git ;git ;git |git &&git ;rm ;mv ;cp ;tee ;patch >p add apply branch checkout clean commit diff fetch rm reset restore
		stash switch tag worktree drop pop remove HEAD HEAD~ +main:b : -- -a -b -B -d -D -f -m -r -R -u -x --hard --staged --source . a p src notes $X ''`)
	f.Add([]byte{17, 40, 3, 12, 8, 19, 14, 37, 0, 18, 37, 43, 31})
	f.Add([]byte{22, 13, 0, 14, 34, 0, 24, 37, 0, 25, 28, 51, 6, 47, 48})
	dir := gittest.Scratch(f, dirty)
	before := gittest.Snapshot(f, dir)
	f.Fuzz(func(t *testing.T, choices []byte) {
		chosen := []string{"git"}
		for _, choice := range choices {
			chosen = append(chosen, words[int(choice)%len(words)])
		}
		line := strings.Join(chosen, " ")
		script, _ := shell.Parse(line, dir)
		if losses, _ := loss.Find(t.Context(), script, dir); len(losses) > 0 && !loss.Possible(script, dir) {
			t.Errorf("%s has losses that are not possible", line)
		}
		if !maps.Equal(before, gittest.Snapshot(t, dir)) {
			t.Errorf("judging %s has changed a file", line)
		}
	})
}
