package gitsim_test

import (
	"fmt"
	"strings"
	"testing"

	"planhooks/stdlib/git/gittest"

	"github.com/google/go-cmp/cmp"
)

const (
	edited  = "M a.txt +2:edit"
	created = "A new.py +1:new"
	both    = edited + ", " + created
	refused = "refused"
)

func TestPendingCommit(t *testing.T) {
	// Each line is predicted in the same repo, and want has an entry for each action.
	for _, group := range []struct {
		name, setup string
		lines       [][2]string
	}{
		{"staging", gittest.Base, [][2]string{
			{"git commit -m x", ""},
			{"git commit -qam x", edited},
			{"git add -A && git commit -m x", both},
			{"cd src && git add -A && git commit -m x", both},
			{"cd src && git add . && git commit -m x", ""},
			{"git -C src add ../new.py && git commit -m x", created},
			{"git add *.py && git commit -m x", created},
			{"git add . ':!*.py' && git commit -m x", edited},
			{"git add -N new.py && git commit -m x", ""},
			{"git add -N new.py && git commit -am x", both},
			{"git add -f out.log && git commit -m x", "A out.log +1:log"},
			{"git add out.log a.txt; git commit -m x", edited},
			{"git add missing a.txt; git commit -m x", ""},
			{"git add -A && git reset -q new.py && git commit -m x", edited},
			{"git add -A && git restore --staged a.txt && git commit -m x", created},
			{"git restore a.txt && git add -A && git commit -m x", created},
			{"git add new.py && git commit -m x a.txt", edited},
			{"git add new.py && git commit -i -m x a.txt", both},
			{"git rm -q src/b.py && git add -u && git commit -m x", edited + ", D src/b.py -1:b"},
			{"git mv a.txt src && git commit -m x", "R a.txt>src/a.txt"},
			{"mkdir -p lib && git mv src/b.py lib && git add -A && git commit -m x", edited + ", R src/b.py>lib/b.py, " + created},
			{"git update-index --chmod=+x src/b.py && git commit -m x", "M src/b.py"},
			{"git commit -am x && git add . && git commit -m y", edited + " | " + created},
			{"git commit -am x && git add . && git commit --amend -m y", edited + " | " + both},
			{"git commit -am x && git reset --soft HEAD~ && git commit -m y", edited + " | " + edited},
			{"git commit --amend --no-edit", "A .gitignore +1:*.log, A a.txt +1:a, A src/b.py +1:b"},
			{"git switch -c topic && git commit -am x", edited},
			{`git checkout -b "fix/$ID" && git commit -am x`, edited},
			{"cd .. && git --git-dir=repo/.git --work-tree repo commit -am x", edited},
			{"cd .. && GIT_DIR=repo/.git GIT_WORK_TREE=repo git commit -am x", edited},
			{"bash -c 'env A=1 git commit -am x'", edited},
			{"git -c alias.ci='commit -a' ci -m x", edited},
			{"git commit -a --dry-run; git commit --help; git status; git push -n", "none"},
		}},
		{"ordinary lines", gittest.Base, [][2]string{
			{"pytest -q | tail -3 && git status && git add -A && git commit -m x 2>&1 | tail", both},
			{`git commit -am "$(date)" --author="$WHO" -m"$MORE"`, edited},
			{"pytest > out.log; git add -A && git commit -m x", both},
			{"echo x > notes.md && git add a.txt && git commit -m x", edited},
			{"echo x > notes.md && git commit -am x", edited},
			{"git add a.txt && echo x >> a.txt && git commit -m x", edited},
			{"echo x > ../message && git add -A && git commit -F ../message", both},
			{"rm -f new.py && git add -A && git commit -m x", edited},
			{"ruff format --check . && git add -A && git commit -m x", both},
			{"ruff format . && git add a.txt && git commit -m x", edited},
			{"git commit -am x && git pull --rebase && echo x > a.txt", edited},
			{"m=$(mktemp) && echo x > \"$m\" && git add a.txt && git commit -F \"$m\"", edited},
			{`cd "$(git rev-parse --show-toplevel)" && git add -A && git commit -m x`, both},
			{"git add -A && { git diff --cached --quiet || git commit -m x; }", both},
			{"git switch fix || git switch -c fix; git commit -am x", edited},
			{"git stash list && git fetch && git commit -am x", edited},
		}},
		{"refusals", gittest.Base + "git branch same; git switch -qc other; git add new.py; git commit -qm new; git switch -q main", [][2]string{
			{"echo x >> a.txt && git commit -am x", refused},
			{"echo x >> a.txt && git commit -m x a.txt", refused},
			{"cp a.txt src/c.py && git add -A && git commit -m x", refused},
			{"cat > c.py <<E\nx\nE\ngit add c.py && git commit -m x", refused},
			{"echo x > out.log && git add -f out.log && git commit -m x", refused},
			{"rm -r src && git add -A && git commit -m x", refused},
			{`sed -i s/a/b/ "$F" && git commit -am x`, refused},
			{"./generate && git add made.py && git commit -m x", refused},
			{"git add $FILES && git commit -m x", refused},
			{"git commit $FLAGS -m x", refused},
			{"git commit -a$MORE -m x", refused},
			{"ls | xargs git add && git commit -m x", refused},
			{"git add -p && git commit -m x", refused},
			{"git add -e a.txt && git commit -m x", refused},
			{`cd "$DIR" && git commit -m x`, refused},
			{"GIT_INDEX_FILE=other git commit -m x", refused},
			{"git stash pop && git commit -am x", refused},
			{"git pull && git commit -am x", refused},
			{"git add -A; test -f x || git reset; git commit -m x", refused},
			{"uv run ruff format && git add -A && git commit -m x", refused},
			{"npx prettier --write . && git add -A && git commit -m x", edited},
			{"go generate ./... && git add -A && git commit -m x", refused},
			{"git switch other && git commit -am x", edited},
			{"git switch same && git commit -am x", edited},
		}},
		{"another branch", `git init -q; put a.txt a; put both 1; save; git switch -qc other; put both 2; put theirs t; save
			git switch -qc planned; put specs/x/PLAN.md p; save; git switch -qc clashing main; put a.txt c; save
			git switch -q main; put ours o; save; put a.txt a edit; put new.py n`, [][2]string{
			{"git switch other && git commit -am x", "M a.txt +2:edit"},
			{"git checkout -b fix other && git add -A && git commit -m x", "M a.txt +2:edit, A new.py +1:n"},
			{"git switch other && git commit -m x both a.txt", "M a.txt +2:edit"},
			{"git switch other && echo x > theirs && git commit -am x", refused},
			{"git switch clashing && git commit -am x", refused},
			{"git switch planned && git commit -am x", refused},
		}},
		{"aliases", gittest.Base + `git config alias.save 'commit -a'; git config alias.s save; git config alias.Keep.command save
			git config alias.all '!git add -A && git commit -m'; git config alias.fn '!f() { git add "$1"; git commit -m x; }; f'`, [][2]string{
			{"git s -m x", edited},
			{"cd src && git all 'it is done'", both},
			{"git fn new.py", created},
			{"git unheard-of", "none"},
			{"git SAVE -m x", edited},
			{"git Keep -m x", edited},
			{"git keep -m x", "none"},
			{"git -c alias.keep.command=save keep -m x", edited},
			{"git -c alias.loop=loop loop", "none"},
			{"git s -m x && git all y", edited + " | " + created},
		}},
		{"first commit", "git init -q; put new.py new", [][2]string{
			{"git add . && git commit -m x && git rm -q new.py && git commit -m y", created + " | D new.py -1:new"},
			{"git add . && git reset && git commit -m x", ""},
		}},
		{"no repo yet", "put new.py new; put .gitignore .gitignore", [][2]string{
			{"git init && git add . && git commit -m x", created},
			{"git init && git add . && git commit -m x && git commit --amend -m y && git push", created + " | " + created + " | " + created},
			{"git commit -m x", "none"},
		}},
		{"worktree", gittest.Base + "git worktree add -q ../tree; put ../tree/new.py new", [][2]string{
			{"cd ../tree && git add -A && git commit -m x", created},
		}},
		{"split index", gittest.Base + "git config core.splitIndex true; git update-index --split-index", [][2]string{
			{"git add -A && git commit -m x", both},
		}},
		{"sparse index", gittest.Base + "git sparse-checkout set --sparse-index none", [][2]string{
			{"git add -A && git commit -m x", both},
			{"git commit -m x .", edited},
		}},
		{"programs that write", gittest.Base + `put .git/hooks/post-index-change '#!/bin/sh' 'touch .git/ran; cat'; chmod +x .git/hooks/*
			put .git/info/attributes '*.py filter=lfs'; git config filter.lfs.clean .git/hooks/post-index-change
			git config hook.mine.event post-index-change; git config hook.mine.command .git/hooks/post-index-change
			git config core.fsmonitor .git/hooks/post-index-change; touch .git/index.lock`, [][2]string{
			{"git add -A && git commit -m x && git commit --amend -m y a.txt", both + " | " + both},
		}},
		{"merge", `git init -q; put f 1 2 3 4 5; save; git switch -qc side; put f side 2 3 4 5; put theirs t; save
			git switch -q main; put f 1 2 3 4 main; save; git merge -q --no-commit side; put f side 2 mine 4 main`, [][2]string{
			{"git commit --no-edit", ""},
			{"git add f && git merge --continue", "M f -3:3 +3:mine"},
		}},
		{"conflict", `git init -q; put f 1; put gone 1; save; git switch -qc side; put f side; git rm -q gone; save
			git switch -q main; put f main; put gone 2; save; ! git rebase -q side; put f side both`, [][2]string{
			{"git add f && git rebase --continue", "M f +2:both"},
			{"git add f && git rebase --cont", "M f +2:both"},
			{"git add f && git cherry-pick --continue", "M f +2:both"},
			{"git add f && git revert --no-edit --continue", "M f +2:both"},
			{"git add f && git am --resolved", "M f +2:both"},
			{"git add f && git rebase --continue && git commit -am x", "M f +2:both | " + refused},
			{"git rebase --abort; git rebase --skip; git cherry-pick main; git rebase -r side", "none"},
			{"git checkout --theirs f && git add f && git commit", "M f -1:side +1:main"},
			{"git checkout --ours -- f && git add f && git commit", ""},
			{"git checkout --theirs . && git commit -a", "M f -1:side +1:main, A gone +1:2"},
			{"git restore --ours f gone && git add -A && git commit", ""},
			{"git checkout --ours f gone; git add f; git commit", "M f +2:both"},
			{"git checkout f; git add f; git commit", "M f +2:both"},
		}},
		{"history", gittest.Base + "git add a.txt", [][2]string{
			{"git history fixup HEAD", edited},
			{"git add -A && git history fixup --reedit-message HEAD", both},
			{"git history reword HEAD", ""},
			{"git history fixup --dry-run HEAD; git history", "none"},
		}},
		{"folders that only the shell knows", gittest.Base, [][2]string{
			{`cd "$(mktemp -d)" && git init && echo a > a && git add a && git commit -m x`, "none"},
			{`d=$(mktemp -d); git init -b main "$d/try" && cd ${d} && cd try/sub && git commit && git push`, "none"},
			{`git -C "$D" init && git -C $D add . && git -C "$D" commit -m x`, "none"},
			{`cd $D && git clone --depth 1 ../far.git && cd far && git commit -am x`, "none"},
			{`(cd $D && git init && echo a > a && git add a && git commit -m x); git commit -am y`, edited},
			{`cd $D && git init && cd $PROJECT && git commit -am x`, refused},
			{`cd $D && git init try && git commit -am x`, refused},
			{`git init $D && cd $DEEP && git commit -am x`, refused},
		}},
		{"push", gittest.Base + "git init -q --bare ../far; git remote add origin ../far; git push -qu origin main; git switch -qc topic; git commit -qam edit", [][2]string{
			{"git push -u origin topic", edited},
			{"git add . && git commit -m x && git push", created + " | " + both},
			{"git pull --rebase && git push", edited},
			{"git push origin main", ""},
			{"git push origin --delete topic", ""},
		}},
	} {
		t.Run(group.name, func(t *testing.T) {
			t.Parallel()
			dir := gittest.Scratch(t, group.setup)
			before := gittest.Snapshot(t, dir)
			for _, line := range group.lines {
				got := []string{"none"}
				for i, action := range gittest.ActionsOf(t, dir, line[0]) {
					got = append(got[:i], gittest.Brief(t, action.Commit))
				}
				gittest.Equal(t, line[0], strings.Join(got, " | "), line[1])
			}
			gittest.Equal(t, "changes to the repo", cmp.Diff(before, gittest.Snapshot(t, dir)), "")
		})
	}
}

func TestFactsOfAnAction(t *testing.T) {
	dir := gittest.Scratch(t, gittest.Base+"git switch -qc old; git switch -q main; put ../message 'From a file'")
	for line, want := range map[string]string{
		"git commit -m one -m two":                            `main "one\n\ntwo" [new.py]`,
		"git commit -nm 'about -a'":                           `main "about -a" [new.py]`,
		"git commit -m --no-verify":                           `main "--no-verify" [new.py]`,
		"git commit --no-veri --verify -F ../message":         `main "From a file" [new.py]`,
		"git -c core.hooksPath=none commit -F - <<E\ntext\nE": `main "text" [new.py]`,
		`git checkout -b fix && git commit -m "$X"`:           `fix "" [new.py]`,
		"git branch -M trunk && git add . && git push":        `trunk "" []`,
		"git switch - && git push --no-verify":                `old "" [new.py]`,
		"git checkout a.txt && git commit":                    `main "" [new.py]`,
		"git checkout --detach && git commit":                 ` "" [new.py]`,
		"git add -A && git rm --cached a.txt && git commit":   `main "" [a.txt]`,
		"git add -A && touch late.py && git commit":           `main "" [late.py]`,
		"git rm src/b.py && rm new.py && git commit":          `main "" []`,
		"cd src && git init -b dev && git commit":             `dev "" [b.py]`,
	} {
		c := gittest.ActionsOf(t, dir, line)[0].Commit
		gittest.Equal(t, line, fmt.Sprintf("%s %q [%s]", c.Branch, c.Message, gittest.Joined(c.Untracked(t.Context()))), want)
	}
}

func TestProcessCount(t *testing.T) {
	dir := gittest.Scratch(t, gittest.Base)
	starts := gittest.CountGit(t)
	for line, want := range map[string]int{
		"git commit -m x":                             2,
		"git commit -m x && git push":                 2,
		"git commit -am x":                            4,
		"git add -A && git commit -m x":               3,
		"git add -A && git commit -m x && git push":   3,
		"git switch -c new && git status; git commit": 2,
	} {
		actions := gittest.ActionsOf(t, dir, line)
		gittest.Equal(t, line+" before any question", starts(), 0)
		for range 2 {
			gittest.Brief(t, actions[0].Commit)
			for _, action := range actions {
				_, err := action.Commit.Untracked(t.Context())
				gittest.Must(t, err)
			}
		}
		gittest.Equal(t, line, starts(), want)
	}
}

func TestPushAfterCommitSimulatesOnce(t *testing.T) {
	dir := gittest.Scratch(t, gittest.Base)
	actions := gittest.ActionsOf(t, dir, "git add -A && git commit -m x && git push")
	gittest.Equal(t, "commit", gittest.Brief(t, actions[0].Commit), both)
	// A second simulation would find other files.
	gittest.Sh(t, dir, "mv new.py late.py")
	gittest.Equal(t, "published", published(t, actions[1].Commit), ".gitignore a.txt new.py src/b.py")
}

func BenchmarkAddAllAndCommit(b *testing.B) {
	for _, count := range []int{1, 5000} {
		b.Run(fmt.Sprint(count, " files"), func(b *testing.B) {
			dir := gittest.Scratch(b, gittest.Base+fmt.Sprintf("for i in $(seq %d); do echo $i > f$i; done", count))
			for b.Loop() {
				_, err := gittest.ActionsOf(b, dir, "git add -A && git commit -m x")[0].Commit.Changes(b.Context())
				gittest.Must(b, err)
			}
		})
	}
}
