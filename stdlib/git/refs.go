package git

import (
	"context"
	"path/filepath"
	"slices"
	"strings"

	"planhooks/stdlib/files"
)

// How the full names of refs start.
const (
	BranchPrefix = "refs/heads/"
	TagPrefix    = "refs/tags/"
	OriginPrefix = "refs/remotes/origin/"
)

// A repo that keeps its refs in a reftable has this in place of a real HEAD.
const reftableHead = "ref: refs/heads/.invalid"

// baseNames are the branches that work usually starts from.
var baseNames = []string{"main", "master", "develop", "trunk"}

// Branch returns the current branch, or "" if HEAD is detached. During a
// rebase it is the branch being rebased.
func (r *Repo) Branch() string {
	if r.branch != nil {
		return *r.branch
	}
	branch := strings.TrimPrefix(r.symbolic(context.Background(), r.GitDir, "HEAD"), BranchPrefix)
	if branch == "" {
		branch = r.rebasedBranch()
	}
	r.branch = &branch
	return branch
}

// IsRebasing reports whether the rebase of a branch is under way.
func (r *Repo) IsRebasing() bool { return r.rebasedBranch() != "" }

func (r *Repo) rebasedBranch() string {
	for _, state := range []string{"rebase-merge", "rebase-apply"} {
		if name, ok := strings.CutPrefix(readTrimmed(r.GitDir, state, "head-name"), BranchPrefix); ok {
			return name
		}
	}
	return ""
}

// symbolic returns the ref that name points to, or "".
func (r *Repo) symbolic(ctx context.Context, dir, name string) string {
	content := readTrimmed(dir, name)
	if content == reftableHead || content == "" && r.HasReftable() {
		out, _ := r.query(ctx, "symbolic-ref", "--quiet", name)
		return strings.TrimSpace(out)
	}
	if ref, ok := strings.CutPrefix(content, "ref: "); ok {
		return ref
	}
	return ""
}

// HasReftable reports whether the refs are kept in a reftable, and not in files.
func (r *Repo) HasReftable() bool { return files.Exists(filepath.Join(r.CommonDir, "reftable")) }

// Head returns the hash of HEAD, or "" before the first commit. It spares a
// process in the usual case, where the ref is a file of its own.
func (r *Repo) Head(ctx context.Context) (string, error) {
	if r.planned {
		return "", nil
	}
	content := readTrimmed(r.GitDir, "HEAD")
	if ref, ok := strings.CutPrefix(content, "ref: "); ok && filepath.IsLocal(ref) {
		content = readTrimmed(r.CommonDir, ref)
	}
	if isHash(content) {
		return content, nil
	}
	return commitOf(ctx, r.query, "HEAD")
}

// MergeHeads returns the further parents of a merge that is in progress.
func (r *Repo) MergeHeads() []string {
	return slices.DeleteFunc(strings.Fields(readTrimmed(r.GitDir, "MERGE_HEAD")),
		func(word string) bool { return !isHash(word) })
}

func isHash(text string) bool {
	return (len(text) == 40 || len(text) == 64) && strings.Trim(text, "0123456789abcdef") == ""
}

// isZero reports whether hash is git's way to say "no object".
func isZero(hash string) bool { return hash != "" && strings.Trim(hash, "0") == "" }

// IsBase reports whether work starts from a branch of this name, and is merged into it.
func (r *Repo) IsBase(ctx context.Context, branch string) bool {
	return slices.Contains(baseNames, branch) || r.isDefaultBranch(ctx, branch)
}

// baseRefs lists the refs that the base branches may have.
func baseRefs() []string {
	refs := []string{OriginPrefix + "HEAD"}
	for _, name := range baseNames {
		refs = append(refs, BranchPrefix+name, OriginPrefix+name)
	}
	return refs
}

// forkPoint returns the nearest commit that tip shares with any of those refs
// that exist, or "". A Repo's query remembers the answer.
func forkPoint(ctx context.Context, query queryFunc, tip string, refs []string) (string, error) {
	out, err := query(ctx, append([]string{"for-each-ref", "--format=%(objectname) %(refname)"}, refs...)...)
	if err != nil {
		return "", err
	}
	var bases []string
	for line := range strings.Lines(out) {
		// for-each-ref also lists main/topic when it is asked for main.
		if hash, ref, _ := strings.Cut(strings.TrimSpace(line), " "); slices.Contains(refs, ref) {
			bases = append(bases, hash)
		}
	}
	if len(bases) == 0 {
		return "", nil
	}
	return optional(query(ctx, append([]string{"merge-base", tip}, bases...)...))
}

// HasRef reports whether a ref, by its full name, is among git's files. It starts no process, and cannot see into a reftable.
func (r *Repo) HasRef(ref string) bool {
	return filepath.IsLocal(ref) && readTrimmed(r.CommonDir, ref) != "" ||
		strings.Contains(readTrimmed(r.CommonDir, "packed-refs")+"\n", " "+ref+"\n")
}

// PreviousBranch returns the branch that `git switch -` goes to, or "" if the reflog names none.
func (r *Repo) PreviousBranch() string {
	const mark = "\tcheckout: moving from "
	reflog := readTrimmed(r.GitDir, "logs", "HEAD")
	at := strings.LastIndex(reflog, mark)
	if at < 0 {
		return ""
	}
	name, _, _ := strings.Cut(reflog[at+len(mark):], " ")
	return name
}

// CommitsToApply returns the commits that a rebase or cherry-pick which has stopped will go on with.
func (r *Repo) CommitsToApply() (commits []string) {
	todo := readTrimmed(r.GitDir, "rebase-merge", "git-rebase-todo")
	if todo == "" {
		_, todo, _ = strings.Cut(readTrimmed(r.GitDir, "sequencer", "todo"), "\n") // the first is where it stopped
	}
	for line := range strings.Lines(todo) {
		words := slices.DeleteFunc(strings.Fields(line), func(word string) bool { return word[0] == '-' })
		if len(words) > 1 && slices.Contains(strings.Fields("p pick r reword e edit s squash f fixup"), words[0]) {
			commits = append(commits, words[1])
		}
	}
	return commits
}

// ObjectNames returns the hash that each name stands for, or "", with one process.
func (g Runner) ObjectNames(ctx context.Context, names []string) ([]string, error) {
	if len(names) == 0 {
		return nil, nil
	}
	var input strings.Builder
	for _, name := range names {
		input.WriteString(strings.ReplaceAll(name, "\n", " ") + "\n")
	}
	out, err := g.WithStdin(input.String()).Run(ctx, "cat-file", "--batch-check=%(objectname)", "--buffer")
	hashes := make([]string, len(names))
	for i := range hashes {
		var line string
		if line, out, _ = strings.Cut(out, "\n"); isHash(line) {
			hashes[i] = line
		}
	}
	return hashes, err
}
