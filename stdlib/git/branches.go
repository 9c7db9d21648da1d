package git

import (
	"context"
	"fmt"
	"hash/fnv"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
)

// BranchesStamp returns a text that changes when a local branch is made, moved or deleted. It starts no process.
func (r *Repo) BranchesStamp() string {
	stamp := fnv.New64a()
	for _, storage := range []string{BranchPrefix, "packed-refs", "reftable"} {
		_ = filepath.WalkDir(filepath.Join(r.CommonDir, storage), func(_ string, entry fs.DirEntry, err error) error {
			if err == nil && !entry.IsDir() {
				if info, err := entry.Info(); err == nil {
					fmt.Fprintln(stamp, entry.Name(), info.Size(), info.ModTime().UnixNano())
				}
			}
			return nil
		})
	}
	return fmt.Sprintf("%x", stamp.Sum64())
}

// FileOnBranches returns a file's text by the name of each local branch. It is "" where the file is missing.
func (r *Repo) FileOnBranches(ctx context.Context, path string) (map[string]string, error) {
	out, err := r.query(ctx, "for-each-ref", "--format=%(refname)", BranchPrefix)
	if err != nil {
		return nil, err
	}
	refs := strings.Fields(out)
	texts, err := r.FileAt(ctx, path, refs...)
	byBranch := map[string]string{}
	for i, ref := range refs {
		byBranch[strings.TrimPrefix(ref, BranchPrefix)] = texts[i]
	}
	return byBranch, err
}

// WasNamed reports whether a branch's reflog shows that it was renamed from another name.
func (r *Repo) WasNamed(ctx context.Context, branch, former string) (bool, error) {
	moves, err := r.Runner().List(ctx, slices.Concat(logFlags, []string{"--walk-reflogs", "--format=%gs", BranchPrefix + branch, "--"})...)
	return slices.ContainsFunc(moves, func(move string) bool {
		return strings.HasPrefix(move, "Branch: renamed "+BranchPrefix+former+" ")
	}), err
}
