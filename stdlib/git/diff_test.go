package git_test

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"planhooks/stdlib/git"
	"planhooks/stdlib/git/gittest"
	"planhooks/stdlib/proc"
)

func TestLinesUnderAnySettings(t *testing.T) {
	dir := gittest.Scratch(t, `git init -q; put edit 1 2 3 4 5; put pure a b c; put near $(seq 20); put link x; put gone bye
		printf '\377\376a\0\n\0' > utf16; git init -q sub; git -C sub commit -qm one --allow-empty; save
		put edit 1 two 3 four 5; git mv pure pure2; git mv near near2; echo 21 >> near2; rm link gone; ln -s edit link
		printf 'b\0\r\0\n\0' >> utf16; printf 'x\0y\n' > blob; printf '\357\273\277top\r\nend' > dos; : > empty
		put headers 'diff --git a/x b/x' '++ b/x' '@@ -1 +1 @@' '#'; put 'q "é"
x' odd; git -C sub commit -qm two --allow-empty; git add -A`)
	const want = "A blob binary, A dos +1:top +2:end, M edit -2:2 -4:4 +2:two +4:four, A empty, D gone -1:bye, " +
		"A headers +1:diff --git a/x b/x +2:++ b/x +3:@@ -1 +1 @@ +4:#, M link -1:x +1:edit, R near>near2 +21:21, R pure>pure2, " +
		"A q \"é\"\nx +1:odd, M sub, M utf16 +2:b"
	t.Setenv("GIT_DIFF_OPTS", "--unified=9")
	t.Setenv("GIT_EXTERNAL_DIFF", "false")
	for _, settings := range []string{
		"",
		`put ../order utf16; for s in diff.external=false color.ui=always diff.noprefix=true diff.mnemonicPrefix=true diff.relative=true \
			diff.renames=copies diff.renameLimit=1 diff.interHunkContext=9 diff.context=9 diff.orderFile=../order diff.submodule=log \
			diff.ignoreSubmodules=all diff.algorithm=patience core.quotePath=false core.abbrev=4; do git config ${s%=*} ${s#*=}; done`,
		"put .git/info/attributes '* -diff'",
		"put .git/info/attributes '* diff'",
		"put .git/info/attributes '* diff=up'; git config diff.up.textconv false",
		"git config core.bigFileThreshold 1",
	} {
		gittest.Sh(t, dir, settings)
		gittest.Equal(t, settings, gittest.Brief(t, git.Find(dir).Staged()), want)
	}
}

func TestStagedTakesOnlyItsOwnIndex(t *testing.T) {
	ours := gittest.Scratch(t, gittest.Base+"cp .git/index .git/other; GIT_INDEX_FILE=.git/other git add a.txt")
	theirs := gittest.Scratch(t, gittest.Base+"git add new.py")
	t.Chdir(ours)
	t.Setenv("GIT_DIR", filepath.Join(ours, ".git"))
	for _, index := range []string{".git/other", filepath.Join(ours, ".git", "other")} {
		t.Setenv("GIT_INDEX_FILE", index)
		gittest.Equal(t, index, gittest.Brief(t, git.Find(ours).Staged()), edited)
		gittest.Equal(t, index+" in another repo", gittest.Brief(t, git.Find(theirs).Staged()), created)
	}
}

func TestFingerprintsDiffer(t *testing.T) {
	dir := gittest.Scratch(t, gittest.Base)
	seen := map[string]bool{}
	for _, change := range []string{"git add a.txt", "echo more >> a.txt; git add a.txt", "git add new.py; git commit -qm x new.py"} {
		gittest.Sh(t, dir, change)
		fingerprint, err := git.Find(dir).Staged().Fingerprint(t.Context())
		gittest.Must(t, err)
		gittest.Equal(t, "seen before "+change, seen[fingerprint], false)
		seen[fingerprint] = true
	}
}

func TestLargeFiles(t *testing.T) {
	dir := gittest.Scratch(t, "git init -q; git config core.compression 0; put .git/info/attributes '*.min -diff'")
	for name, tooLarge := range map[string]bool{"video": false, "app.min": true, "table": true} {
		content := strings.Repeat("0123456789abcde\n", git.MaxOutput/32+1)
		switch name {
		case "video":
			content = "\x00" + content + "\x00"
		case "table":
			content += content
		}
		gittest.Must(t, os.WriteFile(filepath.Join(dir, name), []byte(content), 0o600))
		_, err := gittest.ActionsOf(t, dir, "git add "+name+" && git commit")[0].Commit.Changes(t.Context())
		if errors.Is(err, git.ErrTooLarge) != tooLarge || !tooLarge && err != nil {
			t.Errorf("%s: got error %v", name, err)
		}
	}
}

func TestGitFails(t *testing.T) {
	dir := gittest.Scratch(t, gittest.Base+"put ../bin/git '#!/bin/sh' 'sleep 30'; chmod +x ../bin/git")
	commit, path := gittest.ActionsOf(t, dir, "git commit -am x")[0].Commit, os.Getenv("PATH")

	t.Setenv("PATH", filepath.Join(dir, "..", "bin")+string(os.PathListSeparator)+path)
	ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
	defer cancel()
	_, err := commit.Changes(ctx)
	gittest.Equal(t, "a git that hangs is stopped", errors.Is(err, context.DeadlineExceeded), true)

	t.Setenv("PATH", dir)
	_, err = git.Find(dir).Staged().Changes(t.Context())
	gittest.Equal(t, "a missing git is named", errors.Is(err, proc.ErrMissing), true)

	t.Setenv("PATH", path)
	gittest.Equal(t, "a later caller gets the answer", gittest.Brief(t, commit), edited)

	gittest.Sh(t, dir, "echo broken > .git/index")
	_, err = gittest.ActionsOf(t, dir, "git add -A && git commit")[0].Commit.Changes(t.Context())
	gittest.Equal(t, "a broken index is named", err != nil && strings.Contains(err.Error(), "index"), true)
}
