package git

import (
	"context"
	"iter"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// maxUnpublished is how many commits of a push are read.
const maxUnpublished = 20_000

// List finds the commits that no remote is known to have, for Commits. It reports false if there are too many to list.
func (o *Outgoing) List(ctx context.Context) (whole bool, err error) {
	if len(o.refs) == 0 {
		return true, nil
	}
	limit := "--max-count=" + strconv.Itoa(maxUnpublished+1)
	if o.history, err = readLog(ctx, o.git.WithStdin(o.revisions()).Run, limit, "--ignore-missing", "--stdin", "--not", "--remotes"); err != nil {
		return false, err
	}
	whole = len(o.history) <= maxUnpublished
	if len(o.picks) > 0 {
		var picked []loggedCommit
		picked, err = readLog(ctx, o.git.WithStdin(strings.Join(o.picks, "\n")+"\n").Run, "--no-walk", "--stdin")
		o.history = append(picked, o.history...)
	}
	return whole, err
}

// revisions lists for git the pushed commits, and excludes those that the remote has.
func (o *Outgoing) revisions() string {
	var list strings.Builder
	for _, ref := range o.refs {
		list.WriteString(ref.commit + "\n")
	}
	for _, commit := range o.remoteHas {
		list.WriteString("^" + commit + "\n")
	}
	return list.String()
}

// Commits gives the listed commits, newest first. To save memory it holds on to none of them.
func (o *Outgoing) Commits() iter.Seq[*Commit] {
	return func(yield func(*Commit) bool) {
		for batch := range slices.Chunk(o.history, commitsPerDiff) {
			commits := o.repo.commitsIn(o.lowLimitRunner(), batch)
			for i, commit := range commits {
				if pending := o.Pending[commit.Hash]; pending != nil {
					commit.Hash, commit.Message = "", pending.Message
				}
				if commits[i] = nil; !yield(commit) {
					return
				}
			}
		}
	}
}

func (o *Outgoing) lowLimitRunner() Runner {
	git := o.git
	// Git takes a larger file for binary, and so spends no time on its lines.
	git.lowLimits, git.config = true, slices.Concat(git.config, []string{"-c", "core.bigFileThreshold=" + strconv.Itoa(maxPushOutput)})
	return git
}

// AtTips returns each text that the files have at the tips of the pushed refs, as if it were added whole.
func (o *Outgoing) AtTips(ctx context.Context, paths []string) ([]Change, error) {
	listed := make(map[string]bool, len(o.history))
	for _, commit := range o.history {
		listed[commit.hash] = true
	}
	var names []string
	for _, ref := range o.refs {
		if listed[ref.commit] {
			listed[ref.commit] = false
			for _, path := range paths {
				names = append(names, ref.commit+":"+path)
			}
		}
	}
	hashes, err := o.git.ObjectNames(ctx, names)
	if err != nil {
		return nil, err
	}
	var entries []entry
	seen := map[[2]string]bool{}
	for i, hash := range hashes {
		if key := [2]string{paths[i%len(paths)], hash}; hash != "" && !seen[key] {
			seen[key] = true
			entries = append(entries, entry{letter: 'A', path: key[0], old: Version{hash: "0"}, new: Version{hash: hash}, opaque: true})
		}
	}
	content, err := o.lowLimitRunner().contentOf(ctx, [][]entry{entries})
	return content.changes, err
}

// Submodules collects the commits of submodules that git would push along.
type Submodules []*Outgoing

// Note takes in a change of a commit that parent sends.
func (s *Submodules) Note(parent *Outgoing, change Change) {
	if !parent.submodules || change.diff.new.mode != modeSubmodule {
		return
	}
	folder := parent.Folder + change.Path + "/"
	at := slices.IndexFunc(*s, func(o *Outgoing) bool { return o.Folder == folder })
	if at < 0 {
		root := filepath.Join(parent.repo.Root, change.Path)
		repo := open(root, filepath.Join(root, ".git"))
		if repo == nil {
			return // not checked out, so it has nothing to push
		}
		at, *s = len(*s), append(*s, repo.NewOutgoing(repo.Runner(), Config{ParseSetting("submodule.recurse")}))
		(*s)[at].Folder = folder
	}
	(*s)[at].Add("", "", []string{change.diff.new.hash}, nil)
}
