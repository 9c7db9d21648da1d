package gitsim_test

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"planhooks/stdlib/git"
	"planhooks/stdlib/git/gittest"
)

// Each commit adds one file, so a push is told by the names of the files that it publishes.
const branches = `add() { put "$1" "$1"; save "$1"; }
git init -q --bare ../far; git init -q; git remote add origin ../far; add base
git branch old; git push -qu origin main old
git switch -q old; add old1
git switch -qc side main; add side1; git tag side-start; add side2
git switch -q --detach main; add tagged; git tag -am v1 v1
git switch -qc topic main; git push -qu origin topic; add topic1; put new new; git add new; git stash -q; put new new
`

func TestPushPublishesWhatGitSends(t *testing.T) {
	origin := gittest.Scratch(t, branches)
	for _, line := range []string{
		"git push",
		"git push -u origin side",
		"git push origin main",
		"git push origin side old",
		"git push -f origin +side~1:refs/heads/x HEAD:topic",
		"git push origin @ :old",
		"git push origin --delete old",
		"git push origin :old",
		"git push origin tag v1",
		"git push -o a --repo=origin --follow-tags",
		"git push --tags",
		"git push --tags origin old",
		"git push --all",
		"git push --mirror",
		"git push origin :",
		"git push origin 'refs/heads/*:refs/heads/*' ^refs/heads/side",
		"git push origin 'refs/heads/s*e:refs/heads/x*'",
		"git -c push.default=matching push",
		"git -c push.default=nothing push",
		"git -c remote.origin.mirror push",
		"git -c remote.origin.push=side:refs/heads/x -c remote.origin.push=old push",
		"git -c remote.origin.push=side push origin topic",
		"git -c remote.b.url=../far -c remote.b.push=side -c branch.topic.pushRemote=b push",
		`git push origin "$(git branch --show-current)"`,
		`git push origin "side:refs/heads/x$ID"`,
		"git add new && git commit -m new && git push",
		"git add new && git commit -m new && git push origin side",
		"git add new && git commit -m new && git push origin HEAD~1:topic",
		"git add new && git commit -m new && git tag v2 && git push origin v2",
		"git add new && git commit -m new && git switch main && git push origin topic",
		"git rm -q topic1 && git add new && git commit --amend -m new && git push",
		"git switch -c fresh side && git add new && git commit -m new && git push origin fresh",
		"git switch old && git push",
		"git switch --detach v1 && git push origin HEAD:refs/heads/x",
		"git branch copy side && git push origin copy",
		"git branch -m renamed && git push origin renamed",
		"git switch main && git merge --no-edit - && git push",
		"git switch main && git merge -m both side old && git push",
		"git merge --squash side && git push",
		"git rebase side && git push -f",
		"git rebase old side && git push origin side",
		"git cherry-pick side && git push",
		"git cherry-pick main..side && git push",
		"git reset --hard HEAD~1 && git push",
		"git reset --hard side && git push",
		"git pull --rebase && git push",
	} {
		t.Run(line, func(t *testing.T) {
			t.Parallel()
			dir := filepath.Join(t.TempDir(), "repo")
			gittest.Must(t, os.CopyFS(filepath.Dir(dir), os.DirFS(filepath.Dir(origin))))
			actions := gittest.ActionsOf(t, dir, line)
			predicted := published(t, actions[len(actions)-1].Commit)
			out, _ := gittest.TrySh(t, dir, "git -C ../far config receive.advertisePushOptions true\n"+line)
			t.Log(out)
			sent := strings.Fields(gittest.Sh(t, dir, "git -C ../far log --all --format= --name-only --diff-filter=A"))
			sent = slices.DeleteFunc(sent, func(name string) bool { return name == "base" })
			gittest.Equal(t, "published", predicted, strings.Join(slices.Compact(slices.Sorted(slices.Values(sent))), " "))
		})
	}
}

func TestPushThatTheLineDoesNotShow(t *testing.T) {
	dir := gittest.Scratch(t, branches)
	const everything = "unsure: old1 side1 side2 tagged topic1"
	for line, want := range map[string]string{
		`git push origin "$BRANCH"`:                              everything,
		`git checkout "$BRANCH" && git push`:                     everything,
		`git merge "$BRANCH" && git push`:                        everything,
		`git merge "$BRANCH" && git push origin :gone`:           "",
		"git push $ARGS":                                         everything,
		`git push "$REMOTE"`:                                     "topic1",
		`cd "$DIR" && git push`:                                  refused,
		"git am ../patch && git push":                            refused,
		"echo x > a && git add a && git commit -m x && git push": refused,
	} {
		actions := gittest.ActionsOf(t, dir, line)
		gittest.Equal(t, line, published(t, actions[len(actions)-1].Commit), want)
	}
}

func TestPushAfterAStoppedRebase(t *testing.T) {
	dir := gittest.Scratch(t, branches+`add topic2; git push -q origin side
		GIT_SEQUENCE_EDITOR="sed -i.bak 1s/pick/edit/" git rebase -qi main`)
	actions := gittest.ActionsOf(t, dir, "git mv topic1 moved && git commit --amend --no-edit && git rebase --continue && git push origin topic")
	gittest.Equal(t, "published", published(t, actions[len(actions)-1].Commit), "moved new topic2")
}

func TestPushOfARepoThatTheLineMakes(t *testing.T) {
	actions := gittest.ActionsOf(t, gittest.Scratch(t, "put a a"), "git init && git add . && git commit -m x && git branch -M trunk && git push -u origin trunk")
	gittest.Equal(t, "published", published(t, actions[1].Commit), "a")
}

func TestPushAsOneDifference(t *testing.T) {
	dir := gittest.Scratch(t, branches)
	const want = "A topic1 +1:topic1, A side1 +1:side1, A side2 +1:side2"
	gittest.Equal(t, "changes", gittest.Brief(t, gittest.ActionsOf(t, dir, "git push origin topic main side-start side")[0].Commit), want)
}

func TestUpdatesFromGit(t *testing.T) {
	dir := gittest.Scratch(t, branches)
	hash := func(rev string) string { return gittest.Sh(t, dir, "git rev-parse "+rev) }
	none, absent := strings.Repeat("0", 40), strings.Repeat("1", 40)
	for input, want := range map[string]string{
		"": "topic1",
		"refs/heads/side " + hash("side") + " refs/heads/side " + none + "\n":                    "side1 side2",
		"side@{1 second ago} " + hash("side") + " refs/heads/side " + hash("side~") + "\r\n":     "side2",
		"v1 " + hash("v1") + " refs/tags/v1 " + none + "\nold " + hash("old") + " old " + absent: "old1 tagged",
		"(delete) " + none + " refs/heads/old " + hash("main") + "\n":                            "",
	} {
		updates, err := git.ParseUpdates(input)
		gittest.Must(t, err)
		gittest.Equal(t, input, published(t, git.Find(dir).Push(updates)), want)
	}
}

// published lists the files that the commits of a push add.
func published(t *testing.T, push *git.Commit) string {
	t.Helper()
	var names []string
	prefix := ""
	err := push.ReadPush(t.Context(), func(out *git.Outgoing) error {
		if out.Unsure {
			prefix = "unsure: "
		}
		_, err := out.List(t.Context())
		gittest.Must(t, err)
		for commit := range out.Commits() {
			changes, err := commit.Changes(t.Context())
			gittest.Must(t, err)
			for _, change := range changes {
				names = append(names, change.Path)
			}
		}
		return out.Unseen
	})
	if _, ok := errors.AsType[*git.UnpredictableError](err); ok {
		return refused
	}
	gittest.Must(t, err)
	return prefix + strings.Join(slices.Compact(slices.Sorted(slices.Values(names))), " ")
}
