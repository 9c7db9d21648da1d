package workspace

import (
	"context"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/bmatcuk/doublestar/v4"

	"planhooks/runtime/config"
	"planhooks/stdlib/checkout"
	"planhooks/stdlib/files"
	"planhooks/stdlib/git"
)

// A manifest in a subfolder makes that folder a workspace of its own, nested in the repo's.
// A submodule without a manifest is no workspace, but a folder of its parent's.

// HasManifestFile reports whether a folder holds a planhooks.toml.
func HasManifestFile(dir string) bool { return hasFile(dir, config.FileName) }

func hasFile(dir, name string) bool {
	_, err := os.Lstat(filepath.Join(dir, name))
	return err == nil
}

// GoverningCheckout gives the checkout whose manifests hold in another: itself, unless it is a submodule that has none.
func GoverningCheckout(own *checkout.Checkout) *checkout.Checkout {
	if own.Git == nil || HasManifestFile(own.Root) || hasFile(own.Root, config.LocalFileName) {
		return own
	}
	for parent := own.Git.Superproject(); parent != nil; parent = parent.Superproject() {
		if HasManifestFile(parent.Root) || hasFile(parent.Root, config.LocalFileName) || manifestDirs(parent.Root, own.Root) != nil {
			return checkout.Open(parent.Root, parent)
		}
	}
	return own
}

// Governing gives the workspace whose manifests hold here: w, or for a submodule that has none, its parent.
func (w *Workspace) Governing() *Workspace {
	if w.isRange {
		return w
	}
	if found := GoverningCheckout(w.Checkout); found != w.Checkout {
		return OpenCheckout(found)
	}
	return w
}

// Nearest gives the innermost workspace that holds an absolute folder.
func Nearest(dir string) *Workspace {
	top := Open(dir).Governing()
	if above := manifestDirs(top.Root, files.Resolve(dir)); above != nil {
		return top.NestedAt(above[len(above)-1])
	}
	return top
}

// manifestDirs lists the folders below root, down to dir, whose manifests apply.
func manifestDirs(root, dir string) (dirs []string) {
	if _, inside := files.Relative(root, dir); !inside {
		return nil
	}
	for ; len(dir) > len(root); dir = filepath.Dir(dir) {
		if HasManifestFile(dir) && isProject(root, dir) {
			dirs = append(dirs, dir)
		}
	}
	slices.Reverse(dirs)
	return dirs
}

// isProject reports whether a subfolder's manifest applies. One among samples or vendored code does not,
// nor does one in a folder named planhooks, which is a user manifest in a repo of dotfiles.
func isProject(root, dir string) bool {
	folder, inside := files.Relative(root, dir)
	return inside && filepath.Base(dir) != "planhooks" && !doublestar.MatchUnvalidated(config.SampleFolders, folder)
}

// TrackedManifestDirs lists the subfolders whose manifests apply and are known to git.
func (w *Workspace) TrackedManifestDirs(ctx context.Context, repo *git.Repo) ([]string, error) {
	if repo == nil {
		return nil, nil
	}
	ctx, cancel := context.WithTimeout(ctx, GitTimeout)
	defer cancel()
	dirs, err := repo.FoldersWith(ctx, config.FileName)
	return slices.DeleteFunc(dirs, func(dir string) bool { return !isProject(w.Root, dir) || !HasManifestFile(dir) }), err
}

// NestedAt opens the workspace of a subfolder once.
func (w *Workspace) NestedAt(dir string) *Workspace {
	if w.nested[dir] == nil {
		w.addNested(openFolder(checkout.OpenAt(dir), w.folderOf(dir)))
	}
	return w.nested[dir]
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
	dirs, err := top.TrackedManifestDirs(ctx, w.Git)
	dirs = slices.DeleteFunc(dirs, func(other string) bool { return !files.Contains(dir, other) })
	all := []*Workspace{top}
	for _, dir := range sortedSet(append(dirs, manifestDirs(top.Root, dir)...)) {
		all = append(all, top.NestedAt(dir))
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
	if found := len(w.Config.Layers)+len(w.nested) > 0; found || w.isRange {
		return found
	}
	around, err := w.Around(ctx, w.Root)
	return err != nil || len(around) > 1 || len(around[0].Config.Layers) > 0
}

func sortedSet(list []string) []string {
	slices.Sort(list)
	return slices.Compact(list)
}

// ManifestDirs lists the subfolders, down to dir, whose manifests apply there.
func (w *Workspace) ManifestDirs(dir string) []string { return manifestDirs(w.Root, dir) }

// ManifestDirsForCommit lists the subfolders whose manifests may have a say in a commit to repo.
// If git cannot list its files, it gives those that are known without git beside the error.
func (w *Workspace) ManifestDirsForCommit(ctx context.Context, repo *git.Repo) ([]string, error) {
	open := slices.Collect(maps.Keys(w.nested))
	if w.isRange {
		return open, nil
	}
	tracked, err := w.TrackedManifestDirs(ctx, repo)
	return slices.Concat(open, tracked, manifestDirs(w.Root, files.Resolve(repo.Root))), err
}
