package checkout

import (
	"context"
	"errors"
	"io/fs"
	"slices"
	"strings"

	"planhooks/stdlib/ledger"
	"planhooks/stdlib/plan"
)

// sparseFS is a work tree with the specs that a sparse checkout leaves out, which it reads from HEAD.
type sparseFS struct {
	fs.FS
	ledger *ledger.Ledger // for its repo and context
	head   fs.FS
}

func (s *sparseFS) Open(name string) (fs.File, error) {
	file, err := s.FS.Open(name)
	if errors.Is(err, fs.ErrNotExist) && s.hides(name) {
		return s.head.Open(name)
	}
	return file, err
}

// ReadDir lists both kinds of entry, since a folder may be partly checked out.
func (s *sparseFS) ReadDir(name string) ([]fs.DirEntry, error) {
	entries, err := fs.ReadDir(s.FS, name)
	if !s.hides(name) {
		return entries, err
	}
	committed, err := fs.ReadDir(s.head, name)
	entries = append(entries, committed...)
	slices.SortStableFunc(entries, func(a, b fs.DirEntry) int { return strings.Compare(a.Name(), b.Name()) })
	return slices.CompactFunc(entries, func(a, b fs.DirEntry) bool { return a.Name() == b.Name() }), err
}

// hides reports whether a file, or any in a folder, is left out. If so, head is set.
func (s *sparseFS) hides(name string) bool {
	if !strings.HasPrefix(name+"/", plan.SpecsFolder+"/") {
		return false
	}
	repo, ctx := s.ledger.Git, s.ledger.Context
	hidden, _ := repo.Hidden(ctx, plan.SpecsFolder)
	at, isFile := slices.BinarySearch(hidden, name)
	if !isFile {
		at, _ = slices.BinarySearch(hidden, name+"/")
	}
	if !isFile && (at == len(hidden) || !strings.HasPrefix(hidden[at], name+"/")) {
		return false
	}
	if s.head == nil {
		s.head, _ = repo.Tree(context.WithoutCancel(ctx), "HEAD", plan.SpecsFolder)
	}
	return s.head != nil
}
