// Package pack copies shared rules from a git repo into a workspace, and keeps the copy pinned to a commit.
// Nothing here runs during a hook, and nothing here grants trust.
package pack

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/rogpeppe/go-internal/diff"

	"planhooks/runtime/config"
	"planhooks/runtime/scaffold"
	"planhooks/runtime/workspace"
	"planhooks/stdlib/files"
	"planhooks/stdlib/git"
	"planhooks/stdlib/spelling"
)

const manifestName = "rules.toml"

// Change is what became of a pack.
type Change struct {
	Name, Folder string
	Source       Source
	From, To     string // commits; From is "" for a new pack
	// Fixed is set if the source's revision is no branch, so that no update will move it.
	Fixed bool
	Sets  []string // the rules and other tables that it adds or changes
	Files []string // of the copy, from the workspace's root
	Diff  string   // of the pack's files, in unified form
}

// Manifest is the pack's, by its path from the workspace's root.
func (c *Change) Manifest() string { return path.Join(c.Folder, manifestName) }

// Add copies a pack into the workspace and includes it. One that is there already moves to the source's revision.
func Add(ctx context.Context, w *workspace.Workspace, source Source) (*Change, error) {
	name := source.name()
	for n := 2; ; n++ {
		old, err := readRecord(w, name)
		if err != nil {
			return nil, err
		} else if old.URL == "" || sameRepo(old.URL, source.public().URL) {
			if !slices.Contains(w.Config.Included, path.Join(folderOf(name), manifestName)) {
				old.Commit = "" // a copy that nothing includes is added anew
			}
			return install(ctx, w, name, old, source, scaffold.Include)
		}
		name = source.name() + "-" + strconv.Itoa(n)
	}
}

func sameRepo(a, b string) bool {
	bare := func(url string) string { return strings.TrimSuffix(strings.TrimRight(url, "/"), ".git") }
	return bare(a) == bare(b)
}

// Update moves the pack NAME[@REV] to the commit that its revision has now. With REV it follows that one from here on.
func Update(ctx context.Context, w *workspace.Workspace, nameAndRev string) (*Change, error) {
	name, rev, _ := strings.Cut(strings.TrimSpace(nameAndRev), "@")
	if names := Names(w); !slices.Contains(names, name) {
		return nil, spelling.Unknown("pack", name, names)
	}
	old, err := readRecord(w, name)
	if err != nil {
		return nil, err
	}
	keepManifest := func(_ *workspace.Workspace, _ string, write func() error) error { return write() }
	return install(ctx, w, name, old, Source{old.URL, cmp.Or(rev, old.Rev)}, keepManifest)
}

type includeFunc func(w *workspace.Workspace, manifest string, write func() error) error

// install writes nothing unless the pack is sound and no edit of the copy would be lost.
func install(ctx context.Context, w *workspace.Workspace, name string, old record, source Source, include includeFunc) (*Change, error) {
	scratch, err := os.MkdirTemp("", "planhooks-pack-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(scratch)
	repo, commit, err := source.clone(ctx, w.Root, files.Resolve(scratch))
	if err != nil {
		return nil, err
	}
	change := &Change{Name: name, Folder: folderOf(name), Source: source.public(), From: old.Commit, To: commit}
	isBranch, _ := repo.HasBranch(ctx, strings.TrimPrefix(source.Rev, git.BranchPrefix))
	change.Fixed = source.Rev != "" && source.Rev != "HEAD" && !isBranch
	tree, err := repo.Tree(ctx, commit)
	if err != nil {
		return nil, err
	}
	manifest := config.ReadPack(tree, manifestName)
	change.Sets = settingsOf(manifest)
	content, err := readContent(tree, manifest)
	if err != nil {
		return nil, fmt.Errorf("%s at %.12s is no sound pack, so nothing was written: %w", change.Source.URL, commit, err)
	}
	gone, err := change.compare(w, old, content)
	if err != nil {
		return nil, err
	}
	return change, include(w, change.Manifest(), func() error { return change.write(w, content, gone) })
}

// compare sets the Diff, and lists the files that the pack no longer has.
func (c *Change) compare(w *workspace.Workspace, old record, content []file) (gone []string, err error) {
	wanted, recorded := map[string][]byte{}, map[string]string{}
	var names, edited []string
	for _, one := range content {
		wanted[one.path], names = one.data, append(names, one.path)
	}
	for _, one := range old.Files {
		if recorded[one.Path] = one.Digest; !slices.Contains(names, one.Path) {
			gone = append(gone, one.Path)
		}
	}
	for _, name := range slices.Concat(names, gone) {
		file := path.Join(c.Folder, name)
		now, err := files.ReadText(w.Disk, file)
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
		next := files.Text(wanted[name])
		if err == nil && now != next && digestOf([]byte(now)) != recorded[name] {
			edited = append(edited, file)
		}
		c.Diff += string(diff.Diff(file, []byte(now), file, []byte(next)))
	}
	if edited != nil {
		return nil, fmt.Errorf("nothing was written, since changes to %s would be lost. Make them in the pack's own repo, "+
			"or set the keys in planhooks.toml; then delete what you changed, and run this again", strings.Join(edited, ", "))
	}
	return gone, nil
}

// write puts the scripts before the manifest, so that a hook never meets an entry without its script.
func (c *Change) write(w *workspace.Workspace, content []file, gone []string) error {
	next := record{Version: recordVersion, Source: c.Source, Commit: c.To}
	for _, one := range content {
		next.Files = append(next.Files, copied{one.path, digestOf(one.data)})
	}
	data, err := json.MarshalIndent(next, "", "  ")
	if err != nil {
		return err
	}
	// These go first, since a new name may differ from one of them only in letter case, or make a folder of it.
	if err := c.remove(w, gone); err != nil {
		return err
	}
	at := slices.IndexFunc(content, func(one file) bool { return one.path == manifestName })
	for _, one := range slices.Concat(content[:at], content[at+1:], []file{content[at], {path: recordName, data: append(data, '\n')}}) {
		c.Files = append(c.Files, path.Join(c.Folder, one.path))
		if err := c.put(w, one); err != nil {
			return err
		}
	}
	return nil
}

// remove also takes away the folders that it leaves empty.
func (c *Change) remove(w *workspace.Workspace, names []string) error {
	root, err := os.OpenRoot(w.Root)
	if err != nil {
		return err
	}
	defer root.Close()
	for _, name := range names {
		if err := root.Remove(path.Join(c.Folder, name)); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		for dir := path.Dir(name); dir != "." && root.Remove(path.Join(c.Folder, dir)) == nil; {
			dir = path.Dir(dir)
		}
	}
	return nil
}

// put leaves the checkout's own line ends alone while the pin stays.
func (c *Change) put(w *workspace.Workspace, one file) error {
	name := path.Join(c.Folder, one.path)
	err := w.Disk.Update(name, func(old []byte) ([]byte, error) {
		if old != nil && c.From == c.To && files.Text(old) == files.Text(one.data) {
			return old, nil
		}
		return one.data, nil
	})
	if err != nil || !one.executable {
		return err
	}
	return os.Chmod(filepath.Join(w.Root, name), 0o755)
}
