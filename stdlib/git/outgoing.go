package git

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
)

var errNoPush = errors.New("there is no push here; it is for PrePush")

// Outgoing is what a push sends. It is valid only within Commit.ReadPush.
type Outgoing struct {
	// Unsure is set if only the shell knows which refs are pushed, so all are taken.
	Unsure bool
	// Unseen says why the line may make commits that are missing here.
	Unseen error
	// Folder is where a submodule lies, with a final slash. It is "" for the repo itself.
	Folder string
	// Pending holds the commits that the command line has yet to make, by their hash in the simulation.
	Pending map[string]*Commit

	repo       *Repo
	git        Runner
	refs       []sentRef
	picks      []string
	remoteHas  []string // commits, beside those of the remote-tracking branches
	submodules bool     // their commits are pushed too
	history    []loggedCommit
}

type sentRef struct{ branch, commit string }

// NewOutgoing returns an empty push under a configuration, whose commits are read through git.
func (r *Repo) NewOutgoing(git Runner, config Config) *Outgoing {
	git = git.WithEnv("GIT_NO_REPLACE_OBJECTS=1") // as in a push
	git.waited = nil                              // a scan that runs out of time says nothing about git
	return &Outgoing{repo: r, git: git, submodules: pushesSubmodules(config), Pending: map[string]*Commit{}, remoteHas: r.shallow()}
}

// Add notes what one source, such as HEAD or a ref, sends while the branch current is checked
// out: commits with their history, and single commits that were cherry-picked.
func (o *Outgoing) Add(source, current string, commits, picks []string) {
	branch := strings.TrimPrefix(source, BranchPrefix)
	if source == "HEAD" || source == "@" {
		branch = current
	}
	for _, commit := range commits {
		o.refs = append(o.refs, sentRef{branch, commit})
	}
	o.picks = append(o.picks, picks...)
}

// NewPush returns a push as one commit. With no read it only deletes, and so holds nothing.
func (r *Repo) NewPush(branch string, read func(context.Context, func(*Outgoing) error) error, untracked func(context.Context) ([]string, error)) *Commit {
	push := &Commit{Repo: r, Branch: branch, readPush: read}
	push.untracked.load = untracked
	if read == nil {
		push.readPush = func(context.Context, func(*Outgoing) error) error { return nil }
	}
	push.content.load = func(ctx context.Context) (content Content, err error) {
		err = push.readPush(ctx, func(out *Outgoing) (err error) {
			content, err = out.content(ctx)
			return err
		})
		return content, err
	}
	return push
}

// ReadPush calls visit with what a push sends, unless it only deletes.
func (c *Commit) ReadPush(ctx context.Context, visit func(*Outgoing) error) error {
	if c == nil || c.readPush == nil {
		return errNoPush
	}
	return c.readPush(ctx, visit)
}

// Update is one ref of a push, as git tells its pre-push hook.
type Update struct {
	Source   string
	New, Old string // hashes; all zeros where there is no ref
}

// ParseUpdates reads the lines that git gives to its pre-push hook.
func ParseUpdates(text string) (updates []Update, err error) {
	for i, line := range strings.Split(text, "\n") {
		// The source is as it was typed, so it may have spaces.
		words := strings.Fields(line)
		switch n := len(words); {
		case n == 0:
		case n < 4 || !isHash(words[n-3]) || !isHash(words[n-1]):
			return nil, fmt.Errorf(`line %d is not "LOCAL-REF HASH REMOTE-REF HASH"`, i+1)
		default:
			updates = append(updates, Update{Source: strings.Join(words[:n-3], " "), New: words[n-3], Old: words[n-1]})
		}
	}
	return updates, nil
}

// Push returns the push that makes the updates, as one commit. With none it is a push of the current branch.
func (r *Repo) Push(updates []Update) *Commit {
	branch := r.Branch()
	if len(updates) == 0 {
		updates = []Update{{Source: "HEAD", New: "HEAD"}}
	}
	if !slices.ContainsFunc(updates, func(u Update) bool { return !isZero(u.New) }) {
		return r.NewPush(branch, nil, nil)
	}
	return r.NewPush(branch, func(ctx context.Context, visit func(*Outgoing) error) error {
		config, err := r.Config(ctx)
		if err != nil {
			return err
		}
		out, revisions := r.NewOutgoing(r.Runner(), config), make([]string, len(updates))
		for i, update := range updates {
			if revisions[i] = update.New + "^{commit}"; isHash(update.Old) && !isZero(update.Old) {
				out.remoteHas = append(out.remoteHas, update.Old)
			}
		}
		tips, err := out.git.ObjectNames(ctx, revisions)
		if err != nil {
			return err
		}
		for i, tip := range tips {
			out.Add(updates[i].Source, branch, strings.Fields(tip), nil)
		}
		return visit(out)
	}, r.Runner().Untracked)
}

// content is the push as one diff: that of the first ref against its base, and that of each
// other ref whose tip is unpublished and is no ancestor of another pushed commit.
func (o *Outgoing) content(ctx context.Context) (content Content, err error) {
	refs := o.refs[:min(len(o.refs), 1)]
	if len(o.refs) > 1 && !o.Unsure {
		if _, err := o.List(ctx); err != nil {
			return content, err
		}
		isHead := map[string]bool{}
		for _, commit := range o.history {
			isHead[commit.hash] = true
		}
		for _, commit := range o.history {
			for _, parent := range commit.parents {
				delete(isHead, parent)
			}
		}
		refs = slices.Clip(refs)
		for _, ref := range o.refs[1:] {
			if isHead[ref.commit] && ref.commit != refs[0].commit {
				refs, isHead[ref.commit] = append(refs, ref), false
			}
		}
	}
	for _, ref := range refs {
		base, err := o.base(ctx, ref)
		if err != nil {
			return content, err
		}
		entries, err := o.git.diff(ctx, "diff-tree", "-r", base, ref.commit, "--")
		if err != nil {
			return content, err
		}
		content.entries, content.parentTree = append(content.entries, entries...), func(context.Context) (string, error) { return base, nil }
	}
	whole, err := o.git.contentOf(ctx, [][]entry{content.entries})
	content.changes = whole.changes
	return content, err
}

// base returns the nearest commit of a ref that its upstream or a base branch has, or the empty tree.
func (o *Outgoing) base(ctx context.Context, ref sentRef) (string, error) {
	upstream, err := o.git.Value(ctx, "for-each-ref", "--count=1", "--format=%(upstream)", BranchPrefix+ref.branch)
	if err != nil {
		return "", err
	}
	published := []string{OriginPrefix + ref.branch, OriginPrefix + "HEAD"}
	for _, name := range baseNames {
		published = append(published, OriginPrefix+name)
	}
	if ref.branch != "" && upstream != "" {
		published = append(published, upstream)
	}
	fork, err := forkPoint(ctx, o.git.Run, ref.commit, published)
	if err == nil && fork == "" && !o.repo.IsBase(ctx, ref.branch) {
		fork, err = forkPoint(ctx, o.git.Run, ref.commit, baseRefs())
	}
	if err != nil {
		return "", err
	}
	return o.git.Treeish(ctx, fork)
}

// pushesSubmodules reports whether git first pushes the submodules' own commits.
func pushesSubmodules(config Config) bool {
	mode, _ := config.Get("push.recurseSubmodules", "submodule.recurse")
	return mode == "on-demand" || mode == "only" || IsTrue(mode)
}
