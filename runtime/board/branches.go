package board

import (
	"context"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"slices"
	"strings"
	"sync"

	"planhooks/runtime/engine"
	"planhooks/runtime/workspace"
	"planhooks/stdlib/files"
	"planhooks/stdlib/git"
	"planhooks/stdlib/risk"
	"planhooks/stdlib/spec"
)

const (
	// maxBranches bounds the branches that are read beside those in worktrees. The newest are kept.
	maxBranches = 24
	// parallelBranches is how many are read at a time.
	parallelBranches = 4
)

// subject is a spec with the branch that works on it. Either may be nil.
type subject struct {
	spec *spec.Spec
	fsys fs.FS // holds the spec's files
	// tracked is the spec as the checkout that holds those files sees it, whose ledger knows which decisions count.
	tracked *spec.Spec
	branch  *branch
	guessed bool // nothing but an active plan ties the two
}

// branch is one line of work, and what it has changed against its base.
type branch struct {
	name     string
	worktree *workspace.Workspace // nil if it is not checked out
	here     bool                 // the worktree is the board's own
	work     *git.Work            // nil if it cannot be known
	hits     []risk.Hit
	dryRun   *engine.Report // what the rules say of the hits; nil if there are none
	current  *spec.Current
	errs     []error
}

// pairSpecs pairs each spec with its branch. A spec that has a worktree is read there, where it is newest.
func pairSpecs(ctx context.Context, home *workspace.Workspace, gates []risk.Gate, f *faults) ([]subject, []*branch) {
	branches := listBranches(ctx, home, f)
	var readers sync.WaitGroup
	turns := make(chan struct{}, parallelBranches)
	for _, b := range branches {
		readers.Go(func() {
			turns <- struct{}{}
			b.read(ctx, home, gates)
			<-turns
		})
	}
	finder := &spec.Finder{FS: home.FS, Root: home.Root, Places: home.PlanPlaces, Getenv: os.Getenv}
	specs, err := finder.All()
	f.add(err)
	subjects := map[string]subject{}
	for _, spec := range specs {
		subjects[spec.Slug] = subject{spec: spec, fsys: home.FS}
	}
	pointed, _ := finder.Current()
	readers.Wait()

	for _, b := range branches {
		f.add(b.errs...)
		for _, claim := range b.claims(home.FS, pointed) {
			if claim.strength() > subjects[claim.spec.Slug].strength() {
				subjects[claim.spec.Slug] = claim
			}
		}
	}
	addLedgerView(ctx, home, subjects)
	all := slices.Collect(maps.Values(subjects))
	own := branches[0]
	claimed := slices.ContainsFunc(all, func(s subject) bool { return s.branch == own })
	lacksSpec := len(specs) > 0 && len(own.code()) > 0
	if !claimed && (len(own.hits) > 0 || lacksSpec) {
		all = append(all, subject{branch: own})
	}
	return all, branches
}

// addLedgerView sets tracked for the specs that were read in the board's own checkout, and adds
// those whose folder is gone while one of their entries still waits.
func addLedgerView(ctx context.Context, home *workspace.Workspace, subjects map[string]subject) {
	plans := home.Plans(ctx, home.Branch())
	all, _ := plans.All() // pairSpecs has the fault
	blocking, _ := plans.Blocking()
	for _, tracked := range slices.Concat(all, blocking.Specs) {
		if s, known := subjects[tracked.Slug]; !known {
			subjects[tracked.Slug] = subject{spec: tracked, fsys: home.FS, tracked: tracked}
		} else if s.tracked == nil {
			s.tracked = tracked
			subjects[tracked.Slug] = s
		}
	}
}

// listBranches gives the board's own checkout first.
func listBranches(ctx context.Context, home *workspace.Workspace, f *faults) []*branch {
	branches := []*branch{{name: home.Branch(), worktree: home, here: true}}
	if home.Git == nil {
		return branches
	}
	open, err := home.Git.OpenBranches(ctx)
	f.add(err)
	loose := 0
	for _, o := range open {
		b := &branch{name: o.Name}
		if root := files.Resolve(o.Worktree); o.Worktree != "" {
			if repo := git.Find(root); repo != nil && repo.Root == root {
				b.worktree = workspace.Open(root)
				b.worktree.TrackDecisions(true)
			}
		}
		if b.worktree == nil {
			loose++
		}
		if o.Name != home.Branch() && (b.worktree != nil || loose <= maxBranches) {
			branches = append(branches, b)
		}
	}
	return branches
}

// read finds what the branch has changed and which gates that trips, and asks the rules what they would say of it.
func (b *branch) read(ctx context.Context, home *workspace.Workspace, gates []risk.Gate) {
	w := b.worktree
	var err error
	if w == nil {
		// A workspace is not for several goroutines, and its ledger is about the branch that is checked out.
		w = workspace.Open(home.Root)
		w.Memory = nil
		b.work, err = w.Git.CommittedWork(ctx, b.name)
	} else if w.Git != nil {
		b.work, err = w.Git.Work(ctx)
	}
	if b.work != nil && err == nil {
		b.work.Changes = slices.DeleteFunc(b.work.Changes, func(c git.Change) bool {
			return len(c.Added) > 0 && strings.HasPrefix(c.Added[0].Text, signature)
		})
		w.BranchChanges = func(context.Context) ([]string, error) { return b.paths(), nil }
		b.hits, err = risk.Scan(ctx, gates, b.work.Changes, w.Git.Texts)
	}
	if err != nil {
		b.work, b.errs = nil, []error{fmt.Errorf("the changes of branch %q are unknown: %w", b.name, err)}
	} else if len(b.hits) > 0 {
		commit := git.NewCommit(w.Git, b.work.Changes)
		commit.Branch = b.name
		b.dryRun = engine.DryRunGateRules(ctx, w, commit)
	}
	if b.current, err = w.Plans(ctx, b.name).Current(); b.here {
		b.errs = append(b.errs, err)
	}
}

// claims gives the specs that the branch works on. The specs that a plan tool points
// to in the board's checkout say nothing of a branch that is not checked out.
func (b *branch) claims(home fs.FS, pointed *spec.Current) []subject {
	mayGuess := b.here && len(b.code()) > 0
	if b.current == nil || (b.current.Guessed && !mayGuess) {
		return nil
	}
	var claims []subject
	for _, spec := range b.current.Specs {
		claim := subject{spec: spec, fsys: home, branch: b, guessed: b.current.Guessed}
		if b.worktree != nil {
			claim.fsys, claim.tracked = b.worktree.FS, spec
		} else if pointed != nil && !pointed.Guessed && pointed.Specs[0].Slug == spec.Slug && !claim.named() {
			continue
		}
		claims = append(claims, claim)
	}
	return claims
}

func (s subject) named() bool {
	return strings.HasSuffix(strings.ToLower(s.spec.Slug), strings.ToLower(path.Base(s.branch.name)))
}

// strength settles which of several branches a spec is shown with.
func (s subject) strength() int {
	switch b := s.branch; {
	case b == nil:
		return 0
	case s.guessed || b.work != nil && b.work.OnBase:
		return 1
	case b.here:
		return 4
	case s.named():
		return 3
	}
	return 2
}

func (b *branch) paths() []string {
	var paths []string
	if b != nil && b.work != nil {
		for _, c := range b.work.Changes {
			paths = append(paths, c.Path)
		}
	}
	return paths
}

func (b *branch) code() []string {
	return slices.DeleteFunc(b.paths(), func(name string) bool { return !files.Code.Match(name) })
}
