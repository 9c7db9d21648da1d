package git

import (
	"bytes"
	"context"
	"crypto/sha1"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"planhooks/stdlib/files"
)

// Status is how a checkout differs from HEAD.
type Status struct {
	Changed map[string]FileStatus // the tracked files, submodules aside
	// Others holds what is not tracked, and whether it is ignored. A folder stands
	// for all in it, except for what is listed beside it.
	Others map[string]bool
}

// FileStatus is the state of one tracked file.
type FileStatus struct {
	Head, Index string // the hashes of its content; "" where it is absent
	Unstaged    bool   // the work tree differs from the index
	IntentToAdd bool
	Conflict    bool
}

// Status returns the state of the paths, or with none that of the whole checkout. It does not look into ignored folders.
func (r *Repo) Status(ctx context.Context, paths ...string) (*Status, error) {
	out, err := r.query(ctx, append([]string{
		"status", "--porcelain=v2", "-z", "--untracked-files=normal", "--ignored=matching", "--no-renames", "--ignore-submodules=all", "--",
	}, Literal(paths...)...)...)
	status := &Status{Changed: map[string]FileStatus{}, Others: map[string]bool{}}
	for _, record := range splitNUL(out) {
		switch kind, rest, _ := strings.Cut(record, " "); kind {
		case "?", "!":
			status.Others[strings.TrimSuffix(rest, "/")] = kind == "!"
		case "1": // XY, submodule state, three modes, two hashes, path
			if f := strings.SplitN(rest, " ", 8); len(f) == 8 && f[1][0] == 'N' {
				status.Changed[f[7]] = FileStatus{Head: nonZero(f[5]), Index: nonZero(f[6]), Unstaged: f[0][1] != '.', IntentToAdd: f[0][1] == 'A'}
			}
		case "u": // XY, submodule state, four modes, the hashes of base, ours and theirs, path
			if f := strings.SplitN(rest, " ", 10); len(f) == 10 && f[1][0] == 'N' {
				status.Changed[f[9]] = FileStatus{Head: nonZero(f[7]), Index: nonZero(f[7]), Unstaged: true, Conflict: true}
			}
		}
	}
	return status, err
}

func nonZero(hash string) string {
	if isZero(hash) {
		return ""
	}
	return hash
}

// SubmodulePaths returns where the index has a commit of another repo, at or under the paths or with none anywhere.
func (r *Repo) SubmodulePaths(ctx context.Context, paths ...string) (found []string, err error) {
	if !r.mayHaveSubmodules() {
		return nil, nil
	}
	out, err := r.query(ctx, append([]string{"ls-files", "-z", "--stage", "--"}, Literal(paths...)...)...)
	for record := range strings.SplitSeq(out, "\x00") {
		if strings.HasPrefix(record, modeSubmodule) {
			_, path, _ := strings.Cut(record, "\t")
			found = append(found, path)
		}
	}
	return slices.Compact(found), err
}

// mayHaveSubmodules looks for the bytes of their mode in the index, which is far quicker than git's list of all files.
func (r *Repo) mayHaveSubmodules() bool {
	index, err := files.ReadRegular(filepath.Join(r.GitDir, "index"))
	entries, _ := os.ReadDir(r.GitDir)
	isSplit := slices.ContainsFunc(entries, func(entry os.DirEntry) bool { return strings.HasPrefix(entry.Name(), "sharedindex.") })
	return err != nil || isSplit || bytes.Contains(index, []byte{0, 0, 0xe0, 0})
}

// Worktrees returns each checkout of the repo, this one included. It starts no process.
func (r *Repo) Worktrees() []*Repo {
	roots := []string{r.MainRoot()}
	entries, _ := os.ReadDir(filepath.Join(r.CommonDir, "worktrees"))
	for _, entry := range entries {
		dir := filepath.Join(r.CommonDir, "worktrees", entry.Name())
		roots = append(roots, filepath.Dir(follow(dir, readTrimmed(dir, "gitdir"))))
	}
	all := []*Repo{r}
	for _, root := range roots {
		if other := open(root, filepath.Join(root, ".git")); other != nil && !files.Same(other.GitDir, r.GitDir) {
			all = append(all, other)
		}
	}
	return all
}

// BlobHash returns git's hash for a file's content, in a repo whose hashes have so many digits.
func BlobHash(data []byte, digits int) string {
	sum := sha1.New()
	if digits == 2*sha256.Size {
		sum = sha256.New()
	}
	fmt.Fprintf(sum, "blob %d\x00", len(data))
	sum.Write(data)
	return fmt.Sprintf("%x", sum.Sum(nil))
}
