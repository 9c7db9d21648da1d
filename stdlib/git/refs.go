package git

import (
	"context"
	"path/filepath"
	"slices"
	"strings"
)

const (
	localPrefix  = "refs/heads/"
	originPrefix = "refs/remotes/origin/"
	// A repo that keeps its refs in a reftable has this in place of a real HEAD.
	reftableHead = "ref: refs/heads/.invalid"
)

// baseNames are the branches that work usually starts from.
var baseNames = []string{"main", "master", "develop", "trunk"}

// Branch returns the current branch, or "" if HEAD is detached. During a
// rebase it is the branch being rebased.
func (r *Repo) Branch() string {
	if ref := r.symbolic(context.Background(), r.GitDir, "HEAD"); ref != "" {
		return strings.TrimPrefix(ref, localPrefix)
	}
	for _, state := range []string{"rebase-merge", "rebase-apply"} {
		if name, ok := strings.CutPrefix(readTrimmed(r.GitDir, state, "head-name"), localPrefix); ok {
			return name
		}
	}
	return ""
}

// symbolic returns the ref that name points to, or "".
func (r *Repo) symbolic(ctx context.Context, dir, name string) string {
	content := readTrimmed(dir, name)
	if content == reftableHead || content == "" && r.hasReftable() {
		out, _ := r.ask(ctx, "symbolic-ref", "--quiet", name)
		return strings.TrimSpace(out)
	}
	if ref, ok := strings.CutPrefix(content, "ref: "); ok {
		return ref
	}
	return ""
}

func (r *Repo) hasReftable() bool { return exists(filepath.Join(r.CommonDir, "reftable")) }

// head returns the hash of HEAD, or "" before the first commit. It spares a
// process in the usual case, where the ref is a file of its own.
func (r *Repo) head(ctx context.Context) (string, error) {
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
	return commitOf(ctx, r.ask, "HEAD")
}

// mergeHeads returns the further parents of a merge that is in progress.
func (r *Repo) mergeHeads() []string {
	return slices.DeleteFunc(strings.Fields(readTrimmed(r.GitDir, "MERGE_HEAD")),
		func(word string) bool { return !isHash(word) })
}

func isHash(text string) bool {
	return (len(text) == 40 || len(text) == 64) && strings.Trim(text, "0123456789abcdef") == ""
}

// isZero reports whether hash is git's way to say "no object".
func isZero(hash string) bool { return hash != "" && strings.Trim(hash, "0") == "" }

// isBase reports whether branch is one that work starts from.
func (r *Repo) isBase(ctx context.Context, branch string) bool {
	return slices.Contains(baseNames, branch) ||
		r.symbolic(ctx, r.CommonDir, originPrefix+"HEAD") == originPrefix+branch
}

// baseRefs lists the refs that the base branches may have.
func baseRefs() []string {
	refs := []string{originPrefix + "HEAD"}
	for _, name := range baseNames {
		refs = append(refs, localPrefix+name, originPrefix+name)
	}
	return refs
}

// forkPoint returns the nearest commit that tip shares with any of those refs
// that exist, or "". It asks through ask, so that a Repo can remember the answer.
func forkPoint(ctx context.Context, ask asker, tip string, refs []string) (string, error) {
	out, err := ask(ctx, append([]string{"for-each-ref", "--format=%(objectname) %(refname)"}, refs...)...)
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
	return optional(ask(ctx, append([]string{"merge-base", tip}, bases...)...))
}
