package board

import (
	"cmp"
	"context"
	"embed"
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"planhooks/runtime/engine"
	"planhooks/runtime/report"
	"planhooks/runtime/workspace"
	"planhooks/stdlib/git"
	"planhooks/stdlib/plan"
	"planhooks/stdlib/progress"
	"planhooks/stdlib/risk"
	"planhooks/stdlib/spec"
)

const (
	// maxBranches bounds the branches that are read beside those in worktrees. The newest are kept.
	maxBranches = 300
	// parallelBranches is how many are read at a time.
	parallelBranches = 4
)

// branch is one line of work in one workspace, read with its own files.
type branch struct {
	*workspace.Workspace // for a branch that is not checked out: the board's manifests and the branch's files

	git.OpenBranch // the Name is "" if HEAD is detached; a Worktree is set only if it is gone

	checkedOut bool
	here       bool // in the board's own worktree

	work     *git.Work // nil if it cannot be known
	changed  []string  // the paths of work, and on a base branch all since a session's plan began
	squashed bool      // a base branch has all its work, though none of its commits
	plans    *spec.Finder
	current  *spec.Current
	tracker  *progress.Tracker
	given    *progress.Work // what a session here was given

	gates    []risk.Gate
	enforced bool
	hits     []risk.Hit
	findings findings           // what the rules say of a commit of the work, if it has hits
	stopsIn  map[plan.Lane]bool // whether they would stop it in each lane
	errs     []error
}

// readBranches gives the board's own checkout first, and leaves out the branches whose work is merged.
func readBranches(ctx context.Context, home *workspace.Workspace, f *faults) []*branch {
	projects := subfolders(ctx, home, f)
	listed := listBranches(ctx, home, projects, f)
	read := make([][]*branch, len(listed))
	var readers sync.WaitGroup
	turns := make(chan struct{}, parallelBranches)
	for i, b := range listed {
		readers.Go(func() {
			turns <- struct{}{}
			read[i] = b.readWithin(ctx, projects)
			<-turns
		})
	}
	readers.Wait()
	branches := slices.Concat(read...)
	for _, b := range branches {
		var own faults
		if own.add(b.errs...); b.checkedOut {
			own.add(b.Config.Faults...)
		}
		f.addFrom(b, own)
	}
	return branches
}

func listBranches(ctx context.Context, home *workspace.Workspace, projects []string, f *faults) []*branch {
	branches := []*branch{inWorktree(home)}
	if branches[0].here = true; home.Git == nil {
		return branches
	}
	for _, other := range home.Git.Worktrees()[1:] {
		branches = append(branches, inWorktree(workspace.Open(other.Root)))
	}
	var folders []string
	for _, folder := range plan.Folders(home.PlanPlaces...) {
		for _, project := range append([]string{""}, projects...) {
			folders = append(folders, project+folder)
		}
	}
	open, err := home.Git.OpenBranches(ctx, folders)
	f.add(err)
	open = slices.DeleteFunc(open, func(o git.OpenBranch) bool {
		return slices.ContainsFunc(branches, func(b *branch) bool { return b.Ref == o.Ref })
	})
	if len(open) > maxBranches {
		f.add(fmt.Errorf("only the newest %d of %d unmerged branches were read; delete those that are done with", maxBranches, len(open)))
	}
	for _, o := range open[:min(len(open), maxBranches)] {
		// A workspace is not for several goroutines, so each has its own.
		branches = append(branches, &branch{Workspace: workspace.Open(home.Root), OpenBranch: o})
	}
	return branches
}

func inWorktree(w *workspace.Workspace) *branch {
	return &branch{Workspace: w, OpenBranch: git.OpenBranch{Name: w.Branch(), Ref: git.BranchPrefix + w.Branch()}, checkedOut: true}
}

// subfolders lists those that have a manifest, and so specs, of their own.
func subfolders(ctx context.Context, home *workspace.Workspace, f *faults) (folders []string) {
	dirs, err := home.TrackedManifestDirs(ctx, home.Git)
	f.add(err)
	for _, dir := range dirs {
		folder, _ := home.Path(dir)
		folders = append(folders, folder+"/")
	}
	return folders
}

// readWithin reads the branch at the repo's root, and again in each of the subfolders that it has to do with.
func (b *branch) readWithin(ctx context.Context, folders []string) []*branch {
	unread := *b
	if !b.read(ctx) {
		return nil
	}
	all := []*branch{b}
	for _, folder := range folders {
		if b.here || b.isBase() || slices.ContainsFunc(b.changed, func(name string) bool { return strings.HasPrefix(name, folder) }) {
			inner := unread
			if inner.Workspace = b.NestedAt(filepath.Join(b.Root, folder)); inner.read(ctx) {
				all = append(all, &inner)
			}
		}
	}
	return all
}

// read is false for a branch that turns out to be merged.
func (b *branch) read(ctx context.Context) (isOpen bool) {
	b.TrackDecisions(true)
	b.tracker = b.NewTracker("", true)
	if err := b.readWork(ctx); err != nil {
		b.work, b.changed = nil, nil
		b.fail(fmt.Errorf("the changes of %s are unknown: %w", b.label(), err))
	}
	if !b.checkedOut {
		if b.squashed {
			return false
		} else if err := b.useOwnFiles(ctx); err != nil {
			b.fail(fmt.Errorf("the files of %s are unknown: %w", b.label(), err))
		}
	}
	b.plans = b.Plans(ctx, b.Name)
	var err error
	if b.current, err = b.plans.Current(); b.checkedOut {
		b.fail(err)
		b.readSession(ctx)
	}
	if len(b.hits) > 0 {
		b.askRules(ctx)
	}
	return true
}

func (b *branch) fail(err error) { b.errs = append(b.errs, err) }

// readWork finds what the branch has changed, and which gates that trips.
func (b *branch) readWork(ctx context.Context) (err error) {
	if b.gates, b.enforced, err = engine.GatesInForce(ctx, b.Workspace); b.checkedOut {
		b.fail(err)
	}
	switch {
	case b.Git == nil:
		return nil
	case b.checkedOut:
		b.work, err = b.Git.Work(ctx)
	default:
		b.work, err = b.Git.CommittedWork(ctx, b.OpenBranch)
	}
	if err != nil {
		return err
	}
	b.work.Changes = slices.DeleteFunc(b.work.Changes, func(c git.Change) bool {
		isBoard := len(c.Added) > 0 && strings.HasPrefix(c.Added[0].Text, signature)
		return isBoard || strings.HasPrefix(c.Path, "../")
	})
	paths, _ := workspace.CommitPaths(ctx, git.NewCommit(b.Git, b.work.Changes)) // they are at hand
	if b.squashed = b.isSquashed(ctx, paths); b.squashed {
		b.work.Changes, paths = nil, nil
	}
	b.changed, b.BranchChanges = paths, func(context.Context) ([]string, error) { return paths, nil }
	b.hits, err = risk.Scan(ctx, b.gates, b.work.Changes, b.Git.Texts)
	return err
}

// isSquashed is false if git cannot tell, so that the work is shown.
func (b *branch) isSquashed(ctx context.Context, paths []string) bool {
	if len(b.work.Subjects) == 0 || b.Name == "" {
		return false
	}
	squashed, _ := b.Git.IsSquashed(ctx, b.Ref, paths)
	if !squashed || !b.checkedOut {
		return squashed
	}
	uncommitted, err := b.Git.Uncommitted(ctx)
	return len(uncommitted) == 0 && err == nil
}

// useOwnFiles has the workspace show what it would after a switch to the branch.
func (b *branch) useOwnFiles(ctx context.Context) error {
	b.tracker.IgnoreLog() // sessions and checks tell of the working tree
	var within []string
	if len(b.hits) == 0 { // no rule will run, and a large tree is slow to list
		first, _ := excerpt(b.changed)
		within = slices.Concat(plan.Folders(b.PlanPlaces...), first)
	}
	tree, err := b.Git.Tree(ctx, b.Ref, within...)
	memory := b.Memory
	if b.FS, b.Memory = tree, nil; err != nil {
		b.FS = embed.FS{} // which is empty
	}
	b.Invalidate()
	if b.Remote == "" { // given to the checkout, the memory would be compared with the branch that is checked out
		b.Ledger(ctx, b.Name).Store = memory
	}
	return err
}

// readSession finds the plan that a session was given. Work on a base branch starts where that plan did, as in a report.
func (b *branch) readSession(ctx context.Context) {
	b.given, _ = b.tracker.LatestGiven(b.plans)
	err := b.tracker.Fault
	if b.given != nil && b.Git == nil {
		b.changed, err = b.given.Changed(ctx)
	} else if b.given != nil && b.isBase() {
		all, fault := report.OfWork(ctx, b.Workspace)
		if err = errors.Join(err, fault); all != nil {
			b.changed = all.Changed
		}
	}
	b.fail(err)
}

// askRules runs the rules on a commit of all the work, and once more for each other lane that its spec could declare.
func (b *branch) askRules(ctx context.Context) {
	commit := git.NewCommit(b.Git, b.work.Changes)
	commit.Branch = b.Name
	b.findings, b.stopsIn = indexFindings(engine.DryRunGateRules(ctx, b.Workspace, commit)), map[plan.Lane]bool{}
	if b.current == nil {
		return
	}
	summary, _ := b.current.Main().Summary() // the rules get this very value
	if summary == nil || summary.Lane == "" {
		return
	}
	declared := summary.Lane
	b.stopsIn[declared] = b.findings.stopCommit
	for _, lane := range lanes() {
		if lane.Name != declared {
			summary.Lane = lane.Name
			b.stopsIn[lane.Name] = engine.DryRunGateRules(ctx, b.Workspace, commit).Verdict().Stops()
		}
	}
	summary.Lane = declared
}

func (b *branch) isBase() bool { return b.work != nil && b.work.OnBase }

// shortRef is the name, with that of a remote before it.
func (b *branch) shortRef() string { return path.Join(b.Remote, b.Name) }

func (b *branch) label() string { return cmp.Or(b.shortRef(), b.Root) }

func (b *branch) code() []string { return b.tracker.Code.Filter(b.changed) }
