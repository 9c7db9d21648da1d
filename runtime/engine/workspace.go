package engine

import (
	"context"
	"errors"
	"io/fs"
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

	trust func() (store.Trust, error)
	hits  map[scanKey][]risk.Hit
}

type scanKey struct {
	commit    *git.Commit
	repoGates bool
}

// Open gives the workspace that holds an absolute folder, or the folder itself if none does.
func Open(dir string) *Workspace {
	dir = files.Resolve(dir)
	found := checkout.Find(dir, config.FileName)
	if found == nil {
		found = checkout.Open(dir, nil)
	}
	return openCheckout(found)
}

func openCheckout(found *checkout.Checkout) *Workspace {
	w := newWorkspace(found, config.Repo{Manifests: os.DirFS(found.Root), Scripts: found.Disk})
	w.rememberDecisions(false)
	return w
}

func newWorkspace(found *checkout.Checkout, repo config.Repo) *Workspace {
	return &Workspace{
		Checkout: found, Config: config.Load(repo),
		trust: sync.OnceValues(func() (store.Trust, error) { return store.ReadTrust(found.Identity()) }),
	}
}

// AtRange gives the workspace as a range of commits is judged: files and plans
// from its end, and the manifest from its start if that has one, so that the
// commits cannot switch off their own rules.
func (w *Workspace) AtRange(ctx context.Context, commits *git.Range) (*Workspace, error) {
	end, err := w.Git.Tree(ctx, commits.To)
	if err != nil {
		return nil, err
	}
	manifests := end
	if commits.From != "" {
		start, err := w.Git.Tree(ctx, commits.From)
		if err != nil {
			return nil, err
		}
		if _, err := fs.Stat(start, config.FileName); !errors.Is(err, fs.ErrNotExist) {
			manifests = start
		}
	}
	past := checkout.Open(w.Root, w.Git)
	past.FS, past.RangeStart = end, &commits.From
	past.BranchChanges = func(ctx context.Context) (paths []string, err error) {
		for _, commit := range commits.Commits {
			changed, err := commitPaths(ctx, commit)
			if err != nil {
				return nil, err
			}
			paths = append(paths, changed...)
		}
		return paths, nil
	}
	return newWorkspace(past, config.Repo{Manifests: manifests, Scripts: manifests}), nil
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
