package loss

import (
	"cmp"
	"context"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"planhooks/stdlib/files"
	"planhooks/stdlib/git"
)

const (
	// maxEntries is how many entries of untracked folders are looked at for one line. Past it, a folder is one Loss.
	maxEntries = 5000
	// With more paths than maxPathspecs, git is asked about the whole checkout.
	maxPathspecs = 100
	// maxCompared is how many bytes of files are read for one line, to see whether their content is somewhere else too.
	maxCompared = 16 << 20
)

// inventory knows the work that is on disk before the line: the files that git could not give back.
type inventory struct {
	*places
	ctx context.Context
	err error // the first failure of git, after which the answers mean nothing

	filesOnly bool // git folders do not count

	repos    map[string]*repo // by folder; nil where there is none
	infos    map[string]fs.FileInfo
	walked   map[string][]Loss
	entries  int   // how many have been listed
	compared int64 // how many bytes have been read
}

// repo is a checkout, with what git has said about it.
type repo struct {
	*git.Repo
	root       string // resolved
	status     *git.Status
	covered    []string // the paths that status was asked about; "" is the root
	sorted     []string // all that status names
	submodules []string // within covered; nil until they are needed
}

func newInventory(ctx context.Context, places *places) *inventory {
	places.load()
	return &inventory{places: places, ctx: ctx, repos: map[string]*repo{}, infos: map[string]fs.FileInfo{}, walked: map[string][]Loss{}}
}

func (v *inventory) check(err error) { v.err = cmp.Or(v.err, err) }

// info is Lstat, or nil.
func (v *inventory) info(path string) fs.FileInfo {
	info, known := v.infos[path]
	if !known {
		info, _ = os.Lstat(path)
		v.infos[path] = info
	}
	return info
}

func (v *inventory) isFolder(path string) bool { return v.info(path) != nil && v.info(path).IsDir() }

// repoOf returns the checkout that holds a path, or that it is the root of.
func (v *inventory) repoOf(path string) *repo {
	if !v.isFolder(path) {
		path = filepath.Dir(path)
	}
	found, known := v.repos[path]
	if !known {
		if parent := filepath.Dir(path); v.info(filepath.Join(path, ".git")) != nil {
			found = v.open(git.Find(path))
		} else if parent != path {
			found = v.repoOf(parent)
		}
		v.repos[path] = found
	}
	return found
}

func (v *inventory) open(found *git.Repo) *repo {
	if found == nil {
		return nil
	}
	root := files.Resolve(found.Root)
	if v.repos[root] == nil || v.repos[root].root != root {
		v.repos[root] = &repo{Repo: found, root: root}
	}
	return v.repos[root]
}

func (r *repo) absolute(name string) string { return filepath.Join(r.root, name) }

// readStatus makes sure that r.status covers the names. The name "" is the whole checkout.
func (v *inventory) readStatus(r *repo, names ...string) {
	isNew := func(name string) bool {
		return !slices.ContainsFunc(r.covered, func(covered string) bool { return isAtOrUnder(name, covered) })
	}
	if !slices.ContainsFunc(names, isNew) {
		return
	}
	if r.covered != nil || len(names) > maxPathspecs || slices.Contains(names, "") {
		names = []string{""}
	}
	r.covered, r.submodules = names, nil
	status, err := r.Status(v.ctx, r.coveredPaths()...)
	v.check(err)
	r.status = status
	r.sorted = slices.AppendSeq(slices.Collect(maps.Keys(status.Changed)), maps.Keys(status.Others))
	slices.Sort(r.sorted)
}

// submodulesOf returns the submodules among the paths that the status covers.
func (v *inventory) submodulesOf(r *repo) []string {
	if r.submodules == nil {
		found, err := r.SubmodulePaths(v.ctx, r.coveredPaths()...)
		v.check(err)
		r.submodules = append([]string{}, found...)
	}
	return r.submodules
}

// coveredPaths returns none for the whole checkout.
func (r *repo) coveredPaths() []string {
	if r.covered[0] == "" {
		return nil
	}
	return r.covered
}

// prepare asks git about many paths at once, so that work needs to ask no more.
func (v *inventory) prepare(paths []string) {
	names := map[*repo][]string{}
	for _, path := range paths {
		if v.isDisposable(path) || gitFolderOf(path) != "" {
			continue
		}
		if r := v.repoOf(path); r != nil {
			names[r] = append(names[r], below(r.root, path))
		}
	}
	for r, some := range names {
		v.readStatus(r, some...)
	}
}

// isAtOrUnder is holds for the paths that git gives, where "" is the root.
func isAtOrUnder(name, folder string) bool {
	return folder == "" || name == folder || strings.HasPrefix(name, folder) && name[len(folder)] == '/'
}

// otherKind returns Untracked or Ignored if a name, or a folder above it, is so. It is "" for what git tracks.
func (r *repo) otherKind(name string) Kind {
	for at := name; at != "." && at != ""; at = path.Dir(at) {
		if ignored, listed := r.status.Others[at]; ignored {
			return Ignored
		} else if listed {
			return Untracked
		}
	}
	return ""
}

// listedUnder returns what the status names below a folder.
func (r *repo) listedUnder(folder string) []string {
	if folder == "" {
		return r.sorted
	}
	start, _ := slices.BinarySearch(r.sorted, folder+"/")
	end, _ := slices.BinarySearch(r.sorted, folder+"0") // the character after the slash
	return r.sorted[start:end]
}

// work returns what would be lost if all at and under a path were gone.
func (v *inventory) work(path string) (work []Loss) {
	info := v.info(path)
	switch {
	case info == nil:
		return nil
	case v.isDisposable(path):
		return v.workKeptIn(path)
	case gitFolderOf(path) != "":
		return v.gitFolder(path)
	}
	r := v.repoOf(path)
	if r == nil {
		return v.untracked(nil, path, Unversioned)
	}
	name := below(r.root, path)
	v.readStatus(r, name)
	if kind := r.otherKind(name); kind != "" {
		return v.untracked(r, path, kind)
	}
	if !info.IsDir() {
		return v.modified(r, name)
	}
	for _, listed := range r.listedUnder(name) {
		if _, isOther := r.status.Others[listed]; isOther || !v.isFolder(r.absolute(listed)) {
			work = append(work, v.work(r.absolute(listed))...)
		}
	}
	for _, submodule := range v.submodulesOf(r) {
		if root := r.absolute(submodule); isAtOrUnder(submodule, name) && v.repoOf(root) != r {
			work = append(work, v.work(root)...)
		}
	}
	if name == "" {
		work = append(work, v.gitFolder(r.absolute(".git"))...)
	}
	return work
}

func (v *inventory) workKeptIn(path string) (work []Loss) {
	for _, kept := range v.keptIn(path) {
		work = append(work, v.work(kept)...)
	}
	return work
}

func (v *inventory) describe(r *repo, path string, kind Kind) Loss {
	info := v.info(path)
	loss := Loss{Kind: kind, Path: path, Size: info.Size(), Changed: info.ModTime(), Outside: v.isOutside(path)}
	if loss.Empty = info.Mode().IsRegular() && info.Size() == 0; r != nil {
		loss.Repo = r.root
	}
	return loss
}

// hasContent is false for an empty file, a socket and a device.
func hasContent(info fs.FileInfo) bool {
	return info.Mode().IsRegular() && info.Size() > 0 || info.Mode()&fs.ModeSymlink != 0
}

func (v *inventory) modified(r *repo, name string) []Loss {
	status, changed := r.status.Changed[name]
	path := r.absolute(name)
	if !changed || !hasContent(v.info(path)) {
		return nil
	}
	if status.Conflict { // until it is resolved, git can make it again
		if data, _ := files.ReadRegular(path); strings.Contains("\n"+string(data), "\n<<<<<<< ") {
			return nil
		}
	}
	loss := v.describe(r, path, Modified)
	loss.Base = status.Head
	return []Loss{loss}
}

// content returns what a file holds, or where a link points. It is nil once the line has read too much.
func (v *inventory) content(path string) []byte {
	info := v.info(path)
	if info == nil || v.compared+info.Size() > maxCompared {
		return nil
	}
	v.compared += info.Size()
	if info.Mode()&fs.ModeSymlink != 0 {
		target, _ := os.Readlink(path)
		return []byte(target)
	}
	data, _ := files.ReadRegular(path)
	return data
}

// hashOf returns git's hash of a file, or "".
func (v *inventory) hashOf(path string, digits int) string {
	if data := v.content(path); data != nil {
		return git.BlobHash(data, digits)
	}
	return ""
}
