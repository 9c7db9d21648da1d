package engine

import (
	"context"
	"os"
	"sync"

	"planhooks/runtime/config"
	"planhooks/runtime/store"
	"planhooks/stdlib/checkout"
	"planhooks/stdlib/files"
	"planhooks/stdlib/git"
	"planhooks/stdlib/risk"
)

// Workspace is a checkout with its manifests.
type Workspace struct {
	*checkout.Checkout
	Config *config.Config

	// Folder is where a subfolder's workspace lies in the repo's, such as "svc/". It is "" for the repo's own.
	Folder string

	nested map[string]*Workspace // by root
	past   bool                  // it stands for a range, and nested is complete
	trust  func() (store.Trust, error)
	hits   map[scanKey][]risk.Hit
}

type scanKey struct {
	commit    *git.Commit
	repoGates bool
}

// Open gives the workspace of the repo that holds an absolute folder, or the folder itself if none does.
func Open(dir string) *Workspace {
	dir = files.Resolve(dir)
	found := checkout.Find(dir, config.FileName)
	if found == nil {
		found = checkout.Open(dir, nil)
	}
	w := openCheckout(found)
	for _, inner := range manifestsAbove(w.Root, dir) {
		w.nestedAt(inner) // git may not know of it yet
	}
	return w
}

func openCheckout(found *checkout.Checkout) *Workspace { return openFolder(found, "") }

func openFolder(found *checkout.Checkout, folder string) *Workspace {
	w := newWorkspace(found, onDisk(found, folder))
	w.rememberDecisions(false)
	return w
}

func onDisk(found *checkout.Checkout, folder string) config.Repo {
	return config.Repo{Manifests: os.DirFS(found.Root), Scripts: found.Disk, Folder: folder}
}

func newWorkspace(found *checkout.Checkout, repo config.Repo) *Workspace {
	w := &Workspace{Checkout: found, Config: config.Load(repo), Folder: repo.Folder}
	w.trust = sync.OnceValues(func() (store.Trust, error) { return store.ReadTrust(w.trustee()) })
	return w
}

// scan looks through a commit once, however many rules ask.
func (w *Workspace) scan(ctx context.Context, commit *git.Commit, repoGates bool) ([]risk.Hit, error) {
	key := scanKey{commit, repoGates}
	if hits, done := w.hits[key]; done {
		return hits, nil
	}
	changes, err := commit.Changes(ctx)
	if err != nil {
		return nil, err
	}
	gates, err := w.Config.Gates(repoGates)
	if err != nil {
		return nil, err
	}
	hits, err := risk.Scan(ctx, gates, changes, commit.Repo.Texts)
	if err == nil {
		w.hits = map[scanKey][]risk.Hit{key: hits}
	}
	return hits, err
}

func commitPaths(ctx context.Context, commit *git.Commit) (paths []string, err error) {
	changes, err := commit.Changes(ctx)
	for _, change := range changes {
		paths = append(paths, change.Path)
		if change.OldPath != "" {
			paths = append(paths, change.OldPath)
		}
	}
	return paths, err
}
