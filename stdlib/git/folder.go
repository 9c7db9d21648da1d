package git

import (
	"context"
	"path/filepath"
	"strings"

	"planhooks/stdlib/files"
)

// In returns the repo as seen from a resolved folder, which lies in it or holds it. Its facts take and give
// paths from there, and leave out the files elsewhere. Tracks does not, nor do its commits; see Commit.SeenFrom.
func (r *Repo) In(dir string) *Repo {
	seen := &Repo{Root: r.Root, GitDir: r.GitDir, CommonDir: r.CommonDir, namedByOptions: r.namedByOptions}
	seen.view, _ = r.shiftTo(dir)
	return seen
}

// Holding returns the repo of the first of the paths, seen from where r is. That is r, unless the path leads into another.
func (r *Repo) Holding(paths ...string) *Repo {
	if len(paths) == 0 {
		return r
	}
	inner := Find(files.Absolute(r.dir(), paths[0]))
	if inner == nil || len(inner.Root) <= len(r.Root) {
		return r
	}
	if r.inner == nil {
		r.inner = map[string]*Repo{}
	}
	if r.inner[inner.Root] == nil {
		r.inner[inner.Root] = inner.In(r.dir())
	}
	return r.inner[inner.Root]
}

// dir is the folder that the repo's paths count from.
func (r *Repo) dir() string {
	return filepath.Join(r.Root, r.view.cut, strings.Repeat("../", strings.Count(r.view.add, "/")))
}

// fromRoot turns a path from that folder into the one that git knows.
func (r *Repo) fromRoot(path string) string {
	if path+"/" == r.view.add {
		return "."
	}
	return r.view.cut + strings.TrimPrefix(path, r.view.add)
}

func (r *Repo) allFromRoot(paths []string) []string {
	return shift{cut: r.view.add, add: r.view.cut}.paths(paths)
}

// shift rewrites paths from the root as paths from another folder: cut is the way down to it, add the way from it to the root.
type shift struct{ cut, add string }

func (r *Repo) shiftTo(dir string) (s shift, related bool) {
	root := files.Resolve(r.Root)
	if dir == root {
		return shift{}, true
	} else if below, ok := files.Relative(root, dir); ok {
		return shift{cut: below + "/"}, true
	} else if above, ok := files.Relative(dir, root); ok {
		return shift{add: above + "/"}, true
	}
	return shift{}, false
}

func (s shift) path(path string) (moved string, inside bool) {
	moved, inside = strings.CutPrefix(path, s.cut)
	return s.add + moved, inside && path != ""
}

func (s shift) paths(paths []string) (moved []string) {
	if s == (shift{}) {
		return paths
	}
	for _, path := range paths {
		if path, inside := s.path(path); inside {
			moved = append(moved, path)
		}
	}
	return moved
}

// changes shows a file that is renamed across the folder's edge as added or deleted.
func (s shift) changes(changes []Change) (moved []Change) {
	for _, change := range changes {
		path, arrives := s.path(change.Path)
		oldPath, leaves := s.path(change.OldPath)
		switch {
		case arrives && leaves:
			change.Path, change.OldPath = path, oldPath
		case arrives && change.OldPath != "":
			change.Path, change.OldPath, change.Status = path, "", Added
		case arrives:
			change.Path = path
		case leaves:
			change = Change{Path: oldPath, Status: Deleted, Binary: change.Binary}
		default:
			continue
		}
		moved = append(moved, change)
	}
	return moved
}

// SeenFrom returns the commit with its paths from a resolved folder, which is one in its repo or
// one that holds the repo. It is nil for any other. Files outside that folder are left out.
func (c *Commit) SeenFrom(dir string) *Commit {
	if s, related := c.Repo.shiftTo(dir); related {
		return c.moved(s)
	}
	return nil
}

func (c *Commit) moved(s shift) *Commit {
	if s == (shift{}) {
		return c
	}
	seen := *c
	seen.view = s
	seen.content = lazy[Content]{load: func(ctx context.Context) (Content, error) {
		content, err := c.content.get(ctx)
		content.changes = s.changes(content.changes)
		return content, err
	}}
	seen.untracked = lazy[[]string]{load: func(ctx context.Context) ([]string, error) {
		paths, err := c.Untracked(ctx)
		return s.paths(paths), err
	}}
	return &seen
}

// InSubmodule reports whether the commit is seen from a checkout that holds its repo.
func (c *Commit) InSubmodule() bool { return c.view.add != "" }

// Shows gives a path of the commit's repo as the commit is seen, and whether it is in view.
func (c *Commit) Shows(path string) (shown string, inView bool) { return c.view.path(path) }

// IsOutOfView reports whether it is sure that the commit changes nothing in the folder that it is
// seen from. For a push, none of its new commits may, even if a later one undoes that.
func (c *Commit) IsOutOfView(ctx context.Context) bool {
	if c.view.cut == "" {
		return false
	}
	if c.readPush != nil {
		reaches := false
		err := c.readPush(ctx, func(out *Outgoing) (err error) {
			reaches, err = out.changesIn(ctx, c.view.cut)
			return err
		})
		if reaches || err != nil {
			return false
		}
	}
	changes, err := c.Changes(ctx)
	return err == nil && len(changes) == 0
}

// changesIn reports whether a commit that no remote has may change a folder.
func (o *Outgoing) changesIn(ctx context.Context, folder string) (bool, error) {
	if o.Unseen != nil || len(o.picks) > 0 {
		return true, o.Unseen
	}
	found, err := o.git.WithStdin(o.revisions()).Run(ctx,
		"rev-list", "--max-count=1", "--full-history", "--ignore-missing", "--stdin", "--not", "--remotes", "--", Literal(folder)[0])
	return found != "", err
}
