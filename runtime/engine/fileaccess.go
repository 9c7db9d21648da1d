package engine

import (
	"context"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"planhooks/runtime/event"
	"planhooks/runtime/workspace"
	"planhooks/stdlib/git"
	"planhooks/stdlib/shell"
)

// Past this many entries, the rest of a folder that a command removes or moves is not looked at.
const maxTreeEntries = 200_000

// fileAccess is a file or folder that an action reads or changes.
type fileAccess struct {
	absolute string // resolved, with forward slashes
	path     string // from the root; "" outside the repo
	alias    string // from the root as the agent named it, if that is through a link

	change   *event.Change  // what a file tool does; nil for a shell command
	content  *string        // what a shell command writes, if the line shows it
	command  *shell.Command // the one that writes it
	restores string         // the revision from which git puts it back
	copyOf   string         // the absolute path of the file that takes its place

	read, removes, appends bool
	createsOnly            bool // it is made if it is absent, and else left as it is
	folder                 bool // it is a folder, and the files in it are left alone
	tree                   bool // it is a folder with all that it holds
	byGit                  bool // git does it, and so leaves .git alone
}

// locate fills in where a file is, as the workspace sees it.
func locate(w *workspace.Workspace, resolved string, file fileAccess) fileAccess {
	file.absolute = filepath.ToSlash(resolved)
	if path, inside := w.Path(resolved); inside {
		file.path = path
	}
	return file
}

// name is how rules see the file.
func (file fileAccess) name() string {
	if file.path == "" {
		return file.absolute
	}
	return file.path
}

// files gives the accesses, followed by the files that lie in each tree among them.
func (t *trigger) files() []fileAccess {
	if t.expanded != nil {
		return t.expanded
	}
	t.expanded = slices.Clip(t.accesses)
	for _, top := range t.accesses {
		if top.tree && !t.addRestored(top) {
			t.expanded = append(t.expanded, t.walk(top)...)
		}
	}
	return t.expanded
}

// addRestored adds the files that git would change in a folder that it puts back, if git can tell.
func (t *trigger) addRestored(top fileAccess) bool {
	if top.restores == "" || top.path == "" || t.workspace.Git == nil {
		return false
	}
	ctx, cancel := context.WithTimeout(context.Background(), workspace.GitTimeout)
	defer cancel()
	paths, err := t.differing(ctx, top)
	for _, path := range paths {
		t.expanded = append(t.expanded, locate(t.workspace, filepath.Join(t.workspace.Root, path), fileAccess{restores: top.restores}))
	}
	return err == nil
}

func (t *trigger) differing(ctx context.Context, top fileAccess) ([]string, error) {
	if repo := t.wholeRepo(); repo != nil && top.path == "." && top.restores == "HEAD" {
		status, err := repo.Status(ctx) // which the search for losses needs too
		return slices.Sorted(maps.Keys(status.Changed)), err
	}
	return t.workspace.Git.Holding(top.path).Differing(ctx, top.restores, top.path)
}

// wholeRepo gives the workspace's repo, or nil if the workspace is only a folder in it.
func (t *trigger) wholeRepo() *git.Repo {
	if repo := t.workspace.Git; repo != nil && repo.Root == t.workspace.Root {
		return repo
	}
	return nil
}

// walk lists the files in a folder, at any depth.
func (t *trigger) walk(top fileAccess) (found []fileAccess) {
	_ = filepath.WalkDir(filepath.FromSlash(top.absolute), func(path string, entry fs.DirEntry, _ error) error {
		if t.walked++; t.walked > maxTreeEntries {
			return fs.SkipAll
		}
		switch {
		case entry == nil:
		case entry.IsDir() && top.byGit && entry.Name() == ".git":
			return fs.SkipDir
		case !entry.IsDir():
			found = append(found, locate(t.workspace, path, fileAccess{removes: top.removes}))
		}
		return nil
	})
	return found
}

// restores reports whether the action only has git put a file back.
func (t *trigger) restores(path string) (restored bool) {
	for _, file := range t.accesses {
		if !file.read && (file.path == path || file.tree && (file.path == "." || strings.HasPrefix(path, file.path+"/"))) {
			if restored = file.restores != ""; !restored {
				return false
			}
		}
	}
	return restored
}
