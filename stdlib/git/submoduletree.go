package git

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"strings"

	"planhooks/stdlib/files"
)

// WithSubmodules gives a revision's Tree in which the files of a submodule can be opened too,
// as they are at the commit that the revision records for it. The submodule must be checked out.
func (r *Repo) WithSubmodules(ctx context.Context, tree fs.FS, rev string) fs.FS {
	return &submoduleTree{ctx: ctx, repo: r, outer: tree, rev: rev, inner: map[string]fs.FS{}}
}

type submoduleTree struct {
	ctx   context.Context
	repo  *Repo
	outer fs.FS
	rev   string
	inner map[string]fs.FS // by the submodule's folder
}

func (t *submoduleTree) Open(name string) (fs.File, error) {
	file, absent := t.outer.Open(name)
	if !errors.Is(absent, fs.ErrNotExist) {
		return file, absent
	}
	submodule := Find(files.Absolute(t.repo.Root, name))
	if submodule == nil || len(submodule.Root) <= len(t.repo.Root) {
		return nil, absent
	}
	dir, _ := files.Relative(t.repo.Root, submodule.Root)
	if t.inner[dir] == nil {
		commit, err := t.repo.query(t.ctx, "rev-parse", t.rev+":"+dir)
		if err != nil {
			return nil, absent
		}
		if t.inner[dir], err = submodule.Tree(t.ctx, strings.TrimSpace(commit)); err != nil {
			return nil, fmt.Errorf("fetch the whole history of the submodule %s: %w", dir, err)
		}
	}
	return t.inner[dir].Open(strings.TrimPrefix(name, dir+"/"))
}
