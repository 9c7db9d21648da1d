package git

import (
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"planhooks/stdlib/files"
)

func TestFindAndBranch(t *testing.T) {
	top := files.Resolve(filepath.Dir(scratch(t, base+`save; git worktree add -q -b feat/x ../tree; git worktree add -q --detach ../loose
		git worktree add -q -b rebasing ../rebase; git -C ../rebase rebase -q -x false HEAD~ || true
		git init -q -b inner --separate-git-dir .git/inner sub; echo 'gitdir: ../.git/inner' > sub/.git; mkdir -p src/.git`)))
	for dir, want := range map[string]string{
		"repo/src/not/there": "repo repo/.git repo/.git main",
		"repo/a.txt":         "repo repo/.git repo/.git main",
		"repo/sub":           "repo/sub repo/.git/inner repo/.git/inner inner",
		"tree/src":           "tree repo/.git/worktrees/tree repo/.git feat/x",
		"loose":              "loose repo/.git/worktrees/loose repo/.git ",
		"rebase":             "rebase repo/.git/worktrees/rebase repo/.git rebasing",
	} {
		r := Find(filepath.Join(top, dir))
		got := strings.Join([]string{r.Root, r.GitDir, r.CommonDir, r.Branch()}, " ")
		equal(t, dir, strings.ReplaceAll(got, top+"/", ""), want)
	}
	equal(t, "outside any repo", Find(top), nil)
}

func TestIgnored(t *testing.T) {
	dir := scratch(t, base+"put kept.log x; git add -f kept.log; ln -s src link; git init -q sub; git -C sub commit -qm x --allow-empty; git add sub")
	want := map[string]bool{
		"out.log": true, "no/such.log": true, ":odd.log": true, "link/x.log": true, filepath.Join(dir, "abs.log"): true,
		".git/info/exclude": true, "kept.log": false, "a.txt": false, "sub/x.log": false, "../outside.log": false,
	}
	var paths []string
	for path := range want {
		paths = append(paths, path)
	}
	repo, starts := Find(dir), countGit(t)
	for range 2 {
		got, err := repo.Ignored(t.Context(), paths)
		must(t, err)
		equal(t, "ignored", fmt.Sprint(got), fmt.Sprint(want))
	}
	equal(t, "starts of git, with the submodule's", starts(), 2)
}

func TestBranchFacts(t *testing.T) {
	ctx, dir := t.Context(), scratch(t, "git init -q; git config status.showUntrackedFiles no; git config log.showSignature true; put d/new x")
	for _, c := range []struct{ script, log, modified, changes, underD string }{
		{"", "", "d/new", "d/new", "d/new"},
		{"save one", "one", "", "", ""},
		{"git switch -qc develop; put dev x; save two", "two one", "", "", ""},
		{"git switch -qc topic; put d/mine x; save three; git mv dev 'é x'; put loose x", "three two", "dev loose é x", "d/mine dev loose é x", "d/mine"},
		{"git pack-refs --all; git branch -qD develop; git reset -q --hard", "three two", "loose", "d/mine dev loose", "d/mine"},
	} {
		sh(t, dir, c.script)
		repo := Find(dir)
		entries, err := repo.Log(ctx, 2)
		var subjects []string
		for _, entry := range entries {
			subjects = append(subjects, entry.Subject)
			equal(t, "author and short hash", entry.Author+entry.Short, "Test"+entry.Hash[:7])
		}
		equal(t, c.script+": log", joined(subjects, err), c.log)
		equal(t, c.script+": modified", joined(repo.Modified(ctx)), c.modified)
		equal(t, c.script+": changes", joined(repo.BranchChanges(ctx)), c.changes)
		equal(t, c.script+": changes under d", joined(repo.BranchChanges(ctx, "d")), c.underD)
	}
	equal(t, "outgoing with no remote", brief(t, Find(dir).Push(nil)), "A d/mine +1:x, A dev +1:x")
}

func TestHooksDir(t *testing.T) {
	dir := scratch(t, "git init -q")
	for _, c := range [][2]string{{"", ".git/hooks"}, {"git config core.hooksPath .husky/_", ".husky/_"}} {
		sh(t, dir, c[0])
		got, err := Find(dir).HooksDir(t.Context())
		must(t, err)
		equal(t, c[0], got, filepath.Join(dir, c[1]))
	}
}

func TestTree(t *testing.T) {
	dir := scratch(t, base+`put 'src/é x' odd; put src.x y; save; git tag plain
		for i in $(seq 300); do echo $i > src/$i.md; done; ln -s src link; ln -s ../../out src/away; ln -s loop loop; save; rm -r src`)
	plain, err := Find(dir).Tree(t.Context(), "plain")
	must(t, err)
	must(t, fstest.TestFS(plain, "a.txt", "src/b.py", "src/é x"))

	starts := countGit(t)
	tree, err := Find(dir).Tree(t.Context(), "HEAD")
	must(t, err)
	for i := 1; i <= 300; i++ {
		data, err := fs.ReadFile(tree, fmt.Sprintf("link/%d.md", i))
		must(t, err)
		equal(t, "content", string(data), fmt.Sprintln(i))
	}
	equal(t, "few starts of git", starts() < 8, true)
	for _, name := range []string{"src/away", "loop", "none"} {
		_, err := fs.Stat(tree, name)
		equal(t, name, fmt.Sprint(err), "stat "+name+": file does not exist")
	}
}

func TestRange(t *testing.T) {
	dir := scratch(t, `git init -q; put f 1 2 3; save root; git switch -qc topic; put g g; save mine; git commit -qm empty --allow-empty
		git switch -q main; put f 1 2 3 4; save theirs; git switch -q topic; git merge -q --no-commit main; put g g extra; save merge
		git clone -q --depth 1 "file://$PWD" ../shallow`)
	const zero, topic = "0000000000000000000000000000000000000000", "mine: A g +1:g; empty: ; merge: M g +2:extra"
	for _, c := range []struct{ dir, spec, want string }{
		{".", "main..HEAD", topic},
		{".", "main...", topic},
		{".", zero + "..topic", topic},
		{".", "topic..main", ""},
		{".", "main", "not a range"},
		{".", "mian..HEAD", `unknown revision "mian"`},
		{".", "--all..HEAD", `unknown revision "--all"`},
		{"../shallow", "HEAD~2..HEAD", "--unshallow"},
		{"../shallow", zero + "..HEAD", "--unshallow"},
	} {
		r, err := Find(filepath.Join(dir, c.dir)).Range(t.Context(), c.spec)
		if err != nil {
			equal(t, c.spec+": "+err.Error(), c.want != "" && strings.Contains(err.Error(), c.want), true)
			continue
		}
		var got []string
		for _, commit := range r.Commits {
			got = append(got, commit.Message+": "+brief(t, commit))
		}
		equal(t, c.spec, strings.Join(got, "; "), c.want)
	}
}

func TestLongRangeStartsFewProcesses(t *testing.T) {
	dir := scratch(t, `git init -q; for i in $(seq 300); do
		printf 'commit refs/heads/main\ncommitter T <t@example.com> 1 +0000\ndata 0\nM 644 inline f%s\ndata 2\nx\n' $i; done | git fast-import --quiet`)
	starts := countGit(t)
	r, err := Find(dir).Range(t.Context(), strings.Repeat("0", 40)+"..main")
	must(t, err)
	equal(t, "commits", len(r.Commits), 300)
	for i, commit := range r.Commits {
		equal(t, "changes", brief(t, commit), fmt.Sprintf("A f%d +1:x", i+1))
	}
	equal(t, "starts of git", starts(), 7)
}

func TestReftable(t *testing.T) {
	dir := scratch(t, "")
	if _, err := trySh(t, dir, "git init -q --ref-format=reftable"); err != nil {
		t.Skip("needs git 2.45 or later")
	}
	sh(t, dir, strings.TrimPrefix(base, "git init -q;")+"git switch -qc topic; git commit -qam edit")
	equal(t, "branch", Find(dir).Branch(), "topic")
	equal(t, "branch changes", joined(Find(dir).BranchChanges(t.Context())), "a.txt new.py")
	equal(t, "pending", brief(t, actionsOf(t, dir, "git add . && git commit")[0].Commit), created)
}
