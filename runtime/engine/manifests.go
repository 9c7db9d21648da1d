package engine

import (
	"context"
	"os"
	"path/filepath"
	"slices"

	"github.com/bmatcuk/doublestar/v4"

	"planhooks/rules"
	"planhooks/runtime/config"
	"planhooks/stdlib/checkout"
	"planhooks/stdlib/files"
	"planhooks/stdlib/git"
)

// A manifest in a subfolder makes that folder a workspace of its own, nested in the repo's.
// A submodule without a manifest is no workspace, but a folder of its parent's.

func hasFile(dir, name string) bool {
	_, err := os.Lstat(filepath.Join(dir, name))
	return err == nil
}

// governing gives the checkout whose manifests hold in another: itself, unless it is a submodule that has none.
func governing(own *checkout.Checkout) *checkout.Checkout {
	if own.Git == nil || hasFile(own.Root, config.FileName) || hasFile(own.Root, config.LocalFileName) {
		return own
	}
	for parent := own.Git.Superproject(); parent != nil; parent = parent.Superproject() {
		if hasFile(parent.Root, config.FileName) || hasFile(parent.Root, config.LocalFileName) || manifestsAbove(parent.Root, own.Root) != nil {
			return checkout.Open(parent.Root, parent)
		}
	}
	return own
}

// Governing gives the workspace whose manifests hold here: w, or for a submodule that has none, its parent.
func (w *Workspace) Governing() *Workspace {
	if w.past {
		return w
	}
	if found := governing(w.Checkout); found != w.Checkout {
		return openCheckout(found)
	}
	return w
}

// Nearest gives the innermost workspace that holds an absolute folder.
func Nearest(dir string) *Workspace {
	top := Open(dir).Governing()
	if above := manifestsAbove(top.Root, files.Resolve(dir)); above != nil {
		return top.nestedAt(above[len(above)-1])
	}
	return top
}

// manifestsAbove lists the folders below root, down to dir, whose manifests apply.
func manifestsAbove(root, dir string) (dirs []string) {
	if _, inside := files.Relative(root, dir); !inside {
		return nil
	}
	for ; len(dir) > len(root); dir = filepath.Dir(dir) {
		if hasFile(dir, config.FileName) && isProject(root, dir) {
			dirs = append(dirs, dir)
		}
	}
	slices.Reverse(dirs)
	return dirs
}

// isProject is false for a sample or someone else's manifest, and for a user manifest in a repo of dotfiles.
func isProject(root, dir string) bool {
	folder, inside := files.Relative(root, dir)
	return inside && filepath.Base(dir) != "planhooks" && !doublestar.MatchUnvalidated(rules.NoProjects, folder)
}

// trackedManifests lists the subfolders whose manifests apply and are known to git.
func (w *Workspace) trackedManifests(ctx context.Context, repo *git.Repo) ([]string, error) {
	if repo == nil {
		return nil, nil
	}
	ctx, cancel := context.WithTimeout(ctx, gitLookupLimit)
	defer cancel()
	dirs, err := repo.FoldersWith(ctx, config.FileName)
	return slices.DeleteFunc(dirs, func(dir string) bool { return !isProject(w.Root, dir) || !hasFile(dir, config.FileName) }), err
}

// nestedAt opens the workspace of a subfolder once.
func (w *Workspace) nestedAt(dir string) *Workspace {
	if w.nested[dir] == nil {
		w.addNested(openFolder(openAt(dir), w.folderOf(dir)))
	}
	return w.nested[dir]
}

// openAt takes a resolved folder for a checkout, whether it is a repo's root or lies below.
func openAt(dir string) *checkout.Checkout {
	repo := git.Find(dir)
	if repo != nil {
		repo = repo.In(dir)
	}
	return checkout.Open(dir, repo)
}

func (w *Workspace) addNested(inner *Workspace) {
	if w.nested == nil {
		w.nested = map[string]*Workspace{}
	}
	w.nested[inner.Root] = inner
}

func (w *Workspace) folderOf(dir string) string {
	folder, _ := files.Relative(w.Root, dir)
	return folder + "/"
}

// Around gives the workspaces whose manifests apply in an absolute folder or below it, outermost first.
// There is always the repo's own, though it may have no manifest.
func (w *Workspace) Around(ctx context.Context, dir string) ([]*Workspace, error) {
	top, dir := w.Governing(), files.Resolve(dir)
	dirs, err := top.trackedManifests(ctx, w.Git)
	dirs = slices.DeleteFunc(dirs, func(other string) bool { return !holds(dir, other) })
	all := []*Workspace{top}
	for _, dir := range sortedSet(append(dirs, manifestsAbove(top.Root, dir)...)) {
		all = append(all, top.nestedAt(dir))
	}
	return all, err
}

// AllRules lists the rules of the repo's manifest and of those in its subfolders.
func (w *Workspace) AllRules(ctx context.Context) (all []*config.Rule) {
	around, _ := w.Around(ctx, w.Root) // without git, the repo's own rules are still of use
	for _, workspace := range around {
		all = append(all, workspace.Config.Rules...)
	}
	return all
}

// HasManifest reports whether any manifest speaks of the repo's commits.
func (w *Workspace) HasManifest(ctx context.Context) bool {
	if found := len(w.Config.Layers)+len(w.nested) > 0; found || w.past {
		return found
	}
	around, err := w.Around(ctx, w.Root)
	return err != nil || len(around) > 1 || len(around[0].Config.Layers) > 0
}

func holds(dir, path string) bool {
	_, inside := files.Relative(dir, path)
	return inside
}

func sortedSet(list []string) []string {
	slices.Sort(list)
	return slices.Compact(list)
}
