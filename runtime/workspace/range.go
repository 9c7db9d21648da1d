package workspace

import (
	"context"
	"errors"
	"io/fs"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"planhooks/runtime/config"
	"planhooks/stdlib/checkout"
	"planhooks/stdlib/git"
)

// history is a range of commits with the trees at its ends.
type history struct {
	*git.Range
	start, end fs.FS // start is nil for a range from the first commit
	// manifestTrees are those two, with the files of their submodules.
	manifestTrees []fs.FS
}

// AtRange gives the workspace as a range of commits is judged: files and plans
// from its end, and each manifest from its start if that has it, so that the
// commits cannot switch off their own rules. One that neither end has comes from the work tree.
func (w *Workspace) AtRange(ctx context.Context, commits *git.Range) (*Workspace, error) {
	h := &history{Range: commits}
	var err error
	if h.end, err = w.Git.Tree(ctx, commits.To); err != nil {
		return nil, err
	}
	if commits.From != "" {
		if h.start, err = w.Git.Tree(ctx, commits.From); err != nil {
			return nil, err
		}
		h.manifestTrees = []fs.FS{w.Git.WithSubmodules(ctx, h.start, commits.From)}
	}
	h.manifestTrees = append(h.manifestTrees, w.Git.WithSubmodules(ctx, h.end, commits.To))
	if parent := w.Governing(); parent != w && h.treeWithManifest(".") == nil {
		return parent, nil
	}
	dirs, err := w.TrackedManifestDirs(ctx, w.Git)
	if err != nil {
		return nil, err
	}
	dirs = slices.AppendSeq(dirs, maps.Keys(w.nested))
	top := h.open(checkout.Open(w.Root, w.Git), "")
	for _, dir := range sortedSet(append(dirs, h.manifests(w.Root)...)) {
		top.addNested(h.open(checkout.Open(dir, w.Git.In(dir)), w.folderOf(dir)))
	}
	return top, nil
}

// open gives the workspace of a folder such as "svc/", or with "" the repo's.
func (h *history) open(found *checkout.Checkout, folder string) *Workspace {
	dir := path.Clean(folder)
	found.FS, _ = fs.Sub(h.end, dir) // it fails only for a path that is not clean
	found.RangeStart = &h.From
	found.BranchChanges = func(ctx context.Context) (paths []string, err error) {
		for _, commit := range h.Commits {
			changed, err := CommitPaths(ctx, commit.SeenFrom(found.Root))
			if err != nil {
				return nil, err
			}
			paths = append(paths, changed...)
		}
		return paths, nil
	}
	repo := onDisk(found, folder)
	if tree := h.treeWithManifest(dir); tree != nil {
		repo.Manifests, _ = fs.Sub(tree, dir)
		repo.Scripts, repo.Outer = repo.Manifests, tree
	}
	w := newWorkspace(found, repo)
	w.isRange = true
	return w
}

func (h *history) treeWithManifest(dir string) fs.FS {
	for _, tree := range h.manifestTrees {
		if _, err := fs.Stat(tree, path.Join(dir, config.FileName)); !errors.Is(err, fs.ErrNotExist) {
			return tree
		}
	}
	return nil
}

// manifests lists the subfolders with a manifest at either end.
func (h *history) manifests(root string) (dirs []string) {
	for _, tree := range []fs.FS{h.start, h.end} {
		if tree == nil {
			continue
		}
		_ = fs.WalkDir(tree, ".", func(name string, _ fs.DirEntry, _ error) error {
			if folder, ok := strings.CutSuffix(name, "/"+config.FileName); ok && isProject(root, filepath.Join(root, folder)) {
				dirs = append(dirs, filepath.Join(root, folder))
			}
			return nil
		})
	}
	return dirs
}
