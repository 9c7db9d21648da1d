// Package workspace opens a folder together with the manifests that apply in it, and knows
// which of their rules the person trusts. A repo is one workspace, and each subfolder that
// has a manifest of its own is another.
package workspace

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"planhooks/runtime/config"
	"planhooks/runtime/store"
	"planhooks/stdlib/checkout"
	"planhooks/stdlib/files"
	"planhooks/stdlib/git"
	"planhooks/stdlib/risk"
)

// GitTimeout is how long git may take over a question that comes before any rule runs.
const GitTimeout = 2 * time.Second

// Workspace is a checkout with its manifests.
type Workspace struct {
	*checkout.Checkout
	Config *config.Config

	// Folder is where a subfolder's workspace lies in the repo's, such as "svc/". It is "" for the repo's own.
	Folder string

	nested  map[string]*Workspace // by root
	isRange bool                  // it shows a range of commits, not the disk, and nested is complete
	trust   func() (store.Trust, error)
	hits    map[scanKey][]risk.Hit
	shared  []string // the result of SharedFiles
}

// Open gives the workspace of the repo that holds an absolute folder, or the folder itself if none does.
func Open(dir string) *Workspace {
	dir = files.Resolve(dir)
	found := checkout.Find(dir, config.FileName)
	if found == nil {
		found = checkout.Open(dir, nil)
	}
	w := OpenCheckout(found)
	for _, inner := range manifestDirs(w.Root, dir) {
		w.NestedAt(inner) // git may not know of it yet
	}
	return w
}

// OpenCheckout gives the workspace at the root of a checkout.
func OpenCheckout(found *checkout.Checkout) *Workspace { return openFolder(found, "") }

func openFolder(found *checkout.Checkout, folder string) *Workspace {
	w := newWorkspace(found, onDisk(found, folder))
	w.TrackDecisions(false)
	return w
}

// Reopen gives the workspace with the same manifests, and none of its caches.
func (w *Workspace) Reopen() *Workspace {
	again := &Workspace{Checkout: checkout.OpenAt(w.Root), Config: w.Config, Folder: w.Folder, trust: w.trust}
	again.PlanPlaces = w.PlanPlaces
	return again
}

// OnDisk is where the workspace's manifests lie in the work tree.
func (w *Workspace) OnDisk() config.Repo { return onDisk(w.Checkout, w.Folder) }

func onDisk(found *checkout.Checkout, folder string) config.Repo {
	repo := config.Repo{Manifests: os.DirFS(found.Root), Scripts: found.Disk, Folder: folder}
	if folder != "" {
		repo.Outer = files.NewRoot(filepath.Join(found.Root, strings.Repeat("../", strings.Count(folder, "/"))))
	}
	return repo
}

func newWorkspace(found *checkout.Checkout, repo config.Repo) *Workspace {
	w := &Workspace{Checkout: found, Config: config.Load(repo), Folder: repo.Folder}
	w.PlanPlaces = w.Config.Plans.Paths
	w.trust = sync.OnceValues(func() (store.Trust, error) { return store.ReadTrust(w.trustKey()) })
	return w
}

// CommitPaths lists the files that a commit changes, and the old names of those that it moves.
func CommitPaths(ctx context.Context, commit *git.Commit) (paths []string, err error) {
	changes, err := commit.Changes(ctx)
	for _, change := range changes {
		paths = append(paths, change.Path)
		if change.OldPath != "" {
			paths = append(paths, change.OldPath)
		}
	}
	return paths, err
}

// SharedFiles gives Config.SharedFiles as absolute paths, both as they are named and where their links lead.
func (w *Workspace) SharedFiles() []string {
	if w.shared == nil {
		w.shared = []string{}
		for _, name := range w.Config.SharedFiles() {
			path := files.Absolute(w.Root, name)
			w.shared = append(w.shared, filepath.Clean(path), files.Resolve(path))
		}
	}
	return w.shared
}

// Tracks reports whether a rule in force names something, such as config.Decisions, in its key tracks.
func (w *Workspace) Tracks(what string) bool {
	return slices.ContainsFunc(w.Rules(false), func(rule *config.Rule) bool {
		return rule.Mode != config.Off && slices.Contains(rule.Tracks, what)
	})
}

// TrackDecisions gives the checkout a store for its ledger, if a rule needs one.
// The worktrees of a repo share it. A dry run saves no change to it.
func (w *Workspace) TrackDecisions(dryRun bool) {
	w.Memory = nil
	if w.Tracks(config.Decisions) {
		w.Memory = store.OpenLasting(config.Decisions, w.Identity()+"\n"+w.Folder, dryRun)
	}
}

// Warnings lists what is no fault, but likely keeps a rule from matching.
func (w *Workspace) Warnings() (warnings []error) {
	for _, rule := range w.Config.Rules {
		if rule.Mode != config.Off {
			warnings = append(warnings, rule.Warnings(w.FS)...)
		}
	}
	return warnings
}
