package git_test

import (
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"planhooks/stdlib/files"
	"planhooks/stdlib/git"
	"planhooks/stdlib/git/gittest"
)

func TestFindAndBranch(t *testing.T) {
	top := files.Resolve(filepath.Dir(gittest.Scratch(t, gittest.Base+`save; git worktree add -q -b feat/x ../tree; git worktree add -q --detach ../loose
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
		r := git.Find(filepath.Join(top, dir))
		got := strings.Join([]string{r.Root, r.GitDir, r.CommonDir, r.Branch()}, " ")
		gittest.Equal(t, dir, strings.ReplaceAll(got, top+"/", ""), want)
	}
	gittest.Equal(t, "outside any repo", git.Find(top), nil)
}

func TestIgnored(t *testing.T) {
	dir := gittest.Scratch(t, gittest.Base+"put kept.log x; git add -f kept.log; ln -s src link; git init -q sub; git -C sub commit -qm x --allow-empty; git add sub")
	want := map[string]bool{
		"out.log": true, "no/such.log": true, ":odd.log": true, "link/x.log": true, filepath.Join(dir, "abs.log"): true,
		".git/info/exclude": true, "kept.log": false, "a.txt": false, "sub/x.log": false, "../outside.log": false,
	}
	var paths []string
	for path := range want {
		paths = append(paths, path)
	}
	repo, starts := git.Find(dir), gittest.CountGit(t)
	for range 2 {
		got, err := repo.Ignored(t.Context(), paths)
		gittest.Must(t, err)
		gittest.Equal(t, "ignored", fmt.Sprint(got), fmt.Sprint(want))
	}
	gittest.Equal(t, "starts of git, with the submodule's", starts(), 2)
}

func TestBranchFacts(t *testing.T) {
	ctx, dir := t.Context(), gittest.Scratch(t, "git init -q; git config status.showUntrackedFiles no; git config log.showSignature true; put d/new x")
	for _, c := range []struct{ script, log, modified, changes, underD string }{
		{"", "", "d/new", "d/new", "d/new"},
		{"save one", "one", "", "", ""},
		{"git switch -qc develop; put dev x; save two", "two one", "", "", ""},
		{"git switch -qc topic; put d/mine x; save three; git mv dev 'é x'; put loose x", "three two", "dev loose é x", "d/mine dev loose é x", "d/mine"},
		{"git pack-refs --all; git branch -qD develop; git reset -q --hard", "three two", "loose", "d/mine dev loose", "d/mine"},
	} {
		gittest.Sh(t, dir, c.script)
		repo := git.Find(dir)
		entries, err := repo.Log(ctx, 2)
		var subjects []string
		for _, entry := range entries {
			subjects = append(subjects, entry.Subject)
			gittest.Equal(t, "author and short hash", entry.Author+entry.Short, "Test"+entry.Hash[:7])
		}
		gittest.Equal(t, c.script+": log", gittest.Joined(subjects, err), c.log)
		gittest.Equal(t, c.script+": modified", gittest.Joined(repo.Modified(ctx)), c.modified)
		gittest.Equal(t, c.script+": changes", gittest.Joined(repo.BranchChanges(ctx)), c.changes)
		gittest.Equal(t, c.script+": changes under d", gittest.Joined(repo.BranchChanges(ctx, "d")), c.underD)
	}
	gittest.Equal(t, "outgoing with no remote", gittest.Brief(t, git.Find(dir).Push(nil)), "A d/mine +1:x, A dev +1:x")
}

func TestHooksDir(t *testing.T) {
	dir := gittest.Scratch(t, "git init -q")
	for _, c := range [][2]string{{"", ".git/hooks"}, {"git config core.hooksPath .husky/_", ".husky/_"}} {
		gittest.Sh(t, dir, c[0])
		got, err := git.Find(dir).HooksDir(t.Context())
		gittest.Must(t, err)
		gittest.Equal(t, c[0], got, filepath.Join(dir, c[1]))
	}
}

func TestTree(t *testing.T) {
	dir := gittest.Scratch(t, gittest.Base+`put 'src/é x' odd; put src.x y; save; git tag plain
		for i in $(seq 300); do echo $i > src/$i.md; done; ln -s src link; ln -s ../../out src/away; ln -s loop loop; save; rm -r src`)
	plain, err := git.Find(dir).Tree(t.Context(), "plain")
	gittest.Must(t, err)
	gittest.Must(t, fstest.TestFS(plain, "a.txt", "src/b.py", "src/é x"))

	starts := gittest.CountGit(t)
	tree, err := git.Find(dir).Tree(t.Context(), "HEAD")
	gittest.Must(t, err)
	for i := 1; i <= 300; i++ {
		data, err := fs.ReadFile(tree, fmt.Sprintf("link/%d.md", i))
		gittest.Must(t, err)
		gittest.Equal(t, "content", string(data), fmt.Sprintln(i))
	}
	gittest.Equal(t, "few starts of git", starts() < 8, true)
	for _, name := range []string{"src/away", "loop", "none"} {
		_, err := fs.Stat(tree, name)
		gittest.Equal(t, name, fmt.Sprint(err), "stat "+name+": file does not exist")
	}
}

func TestRange(t *testing.T) {
	dir := gittest.Scratch(t, `git init -q; put f 1 2 3; save root; git switch -qc topic; put g g; save mine; git commit -qm empty --allow-empty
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
		r, err := git.Find(filepath.Join(dir, c.dir)).Range(t.Context(), c.spec)
		if err != nil {
			gittest.Equal(t, c.spec+": "+err.Error(), c.want != "" && strings.Contains(err.Error(), c.want), true)
			continue
		}
		var got []string
		for _, commit := range r.Commits {
			got = append(got, commit.Message+": "+gittest.Brief(t, commit))
		}
		gittest.Equal(t, c.spec, strings.Join(got, "; "), c.want)
	}
}

func TestLongRangeStartsFewProcesses(t *testing.T) {
	dir := gittest.Scratch(t, `git init -q; for i in $(seq 300); do
		printf 'commit refs/heads/main\ncommitter T <t@example.com> 1 +0000\ndata 0\nM 644 inline f%s\ndata 2\nx\n' $i; done | git fast-import --quiet`)
	starts := gittest.CountGit(t)
	r, err := git.Find(dir).Range(t.Context(), strings.Repeat("0", 40)+"..main")
	gittest.Must(t, err)
	gittest.Equal(t, "commits", len(r.Commits), 300)
	for i, commit := range r.Commits {
		gittest.Equal(t, "changes", gittest.Brief(t, commit), fmt.Sprintf("A f%d +1:x", i+1))
	}
	gittest.Equal(t, "starts of git", starts(), 7)
}

func TestReftable(t *testing.T) {
	dir := gittest.Scratch(t, "")
	if _, err := gittest.TrySh(t, dir, "git init -q --ref-format=reftable"); err != nil {
		t.Skip("needs git 2.45 or later")
	}
	gittest.Sh(t, dir, strings.TrimPrefix(gittest.Base, "git init -q;")+"git switch -qc topic; git commit -qam edit")
	gittest.Equal(t, "branch", git.Find(dir).Branch(), "topic")
	gittest.Equal(t, "branch changes", gittest.Joined(git.Find(dir).BranchChanges(t.Context())), "a.txt new.py")
	gittest.Equal(t, "pending", gittest.Brief(t, gittest.ActionsOf(t, dir, "git add . && git commit")[0].Commit), created)
}
