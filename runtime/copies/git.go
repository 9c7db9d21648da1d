package copies

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"planhooks/stdlib/files"
	"planhooks/stdlib/git"
	"planhooks/stdlib/loss"
	"planhooks/stdlib/proc"
)

// git runs with the person's own settings, since it writes their files, but without hooks.
func (r *restorer) git(repo Path, stdin io.Reader, args ...string) (string, error) {
	argv := append([]string{"git", "-c", "core.hooksPath=" + os.DevNull, "--literal-pathspecs"}, args...)
	result, err := proc.Run(r.ctx, proc.Command{Argv: argv, Dir: string(repo), Stdin: stdin, Limit: maxSize})
	if err == nil && result.Status != 0 {
		err = fmt.Errorf("git %s failed: %s", args[0], strings.TrimSpace(string(result.Stderr)))
	}
	return string(result.Stdout), err
}

// value gives the line that git prints, or "" if it fails.
func (r *restorer) value(repo Path, args ...string) string {
	if out, err := r.git(repo, nil, args...); err == nil {
		return strings.TrimSpace(out)
	}
	return ""
}

func isCheckout(root Path) bool {
	repo := git.Find(string(root))
	return repo != nil && repo.Root == string(root)
}

// withoutLiveRepos keeps an old index and old refs out of a git folder that works. More objects do it no harm.
func (r *restorer) withoutLiveRepos(items []Item) []Item {
	live := map[Path]bool{}
	return slices.DeleteFunc(slices.Clone(items), func(item Item) bool {
		if item.Kind != loss.Repository {
			return false
		}
		folder := filepath.Join(string(item.Repo), ".git")
		if _, known := live[item.Repo]; !known {
			if live[item.Repo] = r.value(item.Repo, "--git-dir", folder, "rev-parse", "--verify", "HEAD^{commit}") != ""; live[item.Repo] {
				r.Notes = append(r.Notes, folder+" is a working repo, so it stays. For the saved one, move it away and run this again.")
			}
		}
		return live[item.Repo] && !files.Contains(filepath.Join(folder, "objects"), string(item.Path))
	})
}

// compareStashes puts stash@{1} before stash@{0}, so that they stack up as they did.
func compareStashes(a, b Item) int {
	return cmp.Or(cmp.Compare(len(b.Ref), len(a.Ref)), cmp.Compare(b.Ref, a.Ref))
}

func (r *restorer) stagedNow(item Item) string {
	if !isCheckout(item.Repo) {
		return ""
	}
	return r.value(item.Repo, "rev-parse", "--verify", "--quiet", ":0:"+item.nameInRepo())
}

func (r *restorer) restoreObjects(item Item) (changed bool, err error) {
	repo := item.Repo
	if !isCheckout(repo) { // a worktree that was removed has left its objects with the project
		repo = r.Project
	}
	if _, err := r.git(repo, r.content(item), "unpack-objects", "-q"); err != nil {
		return false, err
	}
	switch {
	case item.Kind == loss.Commits:
		return r.restoreCommits(repo, item)
	case item.Kind == loss.Stash:
		if strings.Contains(r.value(repo, "stash", "list", "--format=%H"), item.Object) {
			return false, nil
		}
		_, err = r.git(repo, nil, "stash", "store", "--message", item.Title, item.Object)
	case repo != item.Repo || r.value(repo, "ls-files", "--unmerged", "--", item.nameInRepo()) != "":
		return false, r.placeStagedBeside(repo, item)
	case r.stagedNow(item) == item.Object:
		return false, nil
	default:
		_, err = r.git(repo, nil, "update-index", "--add", "--cacheinfo", item.IndexMode, item.Object, item.nameInRepo())
	}
	return true, err
}

// placeStagedBeside is for an index that is gone, or has a conflict in that place.
func (r *restorer) placeStagedBeside(repo Path, item Item) error {
	path := string(item.Path) + ".staged-" + r.ID
	r.Notes = append(r.Notes, fmt.Sprintf("What was staged of %s is in %s.", filepath.Base(string(item.Path)), path))
	if _, err := os.Lstat(path); err == nil {
		return nil
	}
	content, err := r.git(repo, nil, "cat-file", "blob", item.Object)
	if err != nil {
		return err
	}
	return r.place(path, 0o600, strings.NewReader(content))
}

// restoreCommits moves a ref only forward. If it has gone another way since, the commits get a branch of their own.
func (r *restorer) restoreCommits(repo Path, item Item) (changed bool, err error) {
	succeeds := func(args ...string) bool {
		_, err := r.git(repo, nil, args...)
		return err == nil
	}
	ref := string(item.Ref)
	branch, isBranch := strings.CutPrefix(ref, git.BranchPrefix)
	switch now := r.value(repo, "rev-parse", "--verify", "--quiet", ref+"^{commit}"); {
	case now == "" && ref != "HEAD":
		if succeeds("update-ref", ref, item.Object, "") {
			return true, nil
		}
	case succeeds("merge-base", "--is-ancestor", item.Object, now):
		return false, nil
	case !isBranch || !succeeds("merge-base", "--is-ancestor", now, item.Object):
	case r.value(repo, "symbolic-ref", "HEAD") == ref:
		if succeeds("merge", "--quiet", "--ff-only", "--no-autostash", "--no-overwrite-ignore", item.Object) {
			return true, nil
		}
	case succeeds("branch", "--force", branch, item.Object):
		return true, nil
	}
	spare := "undo/" + item.Object[:7]
	r.Notes = append(r.Notes, fmt.Sprintf("%s cannot simply move back, so its commits are on the branch %s.", branch, spare))
	if succeeds("rev-parse", "--verify", git.BranchPrefix+spare) {
		return false, nil
	}
	_, err = r.git(repo, nil, "branch", spare, item.Object)
	return false, err
}

// restoreTracked has git fill the gaps in what the command removed. It overwrites nothing.
func (r *restorer) restoreTracked() {
	names := map[Path][]string{}
	for _, item := range r.Restored {
		if item.isHead() { // a whole repo has come back
			names[item.Repo] = []string{"."}
		}
	}
	for _, path := range r.Removed {
		if repo := git.Find(string(path)); repo != nil {
			name, _ := files.Relative(repo.Root, string(path))
			names[Path(repo.Root)] = append(names[Path(repo.Root)], name)
		}
	}
	for repo, removed := range names {
		out, err := r.git(repo, nil, "ls-files", "-z", "--deleted")
		missing := slices.DeleteFunc(strings.Split(out, "\x00"), func(name string) bool {
			return name == "" || !slices.ContainsFunc(removed, func(top string) bool { return top == "." || strings.HasPrefix(name+"/", top+"/") })
		})
		if err == nil && len(missing) > 0 {
			_, err = r.git(repo, strings.NewReader(strings.Join(missing, "\x00")+"\x00"), "checkout-index", "--index", "-z", "--stdin")
		}
		if err != nil {
			r.Faults = append(r.Faults, errors.New("the committed files that went too are not all back: "+err.Error()))
		} else {
			r.FromGit += len(missing)
		}
	}
}
