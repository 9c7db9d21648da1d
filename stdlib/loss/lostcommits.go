package loss

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"planhooks/stdlib/git"
)

// missing returns those of a commit's files that the model does not hold. With onDisk,
// the work tree was made from that commit, so a file there has its content or a later one.
func (s *survivors) missing(r *repo, blobs map[string]string, onDisk bool) (names []string) {
	for name, hash := range blobs {
		path := r.absolute(name)
		switch {
		case hash == "" && s.files.get(path) == nil, hash != "" && s.blobs[hash]:
		case hash != "" && s.info(path) != nil && s.has(path) && (onDisk || s.hashOf(path, len(hash)) == hash):
		default:
			names = append(names, name)
		}
	}
	return names
}

func (s *survivors) sizeOf(r *repo, blobs map[string]string) (size int64) {
	sizes, err := r.Sizes(s.ctx, slices.DeleteFunc(slices.Collect(maps.Values(blobs)), func(hash string) bool { return hash == "" }))
	s.check(err)
	for _, one := range sizes {
		size += int64(one)
	}
	return size
}

// basesOf gives what each of a commit's changed files was in the commit that it builds on.
func (s *survivors) basesOf(r *repo, changed map[string]string, base, tip string) map[string]string {
	older, err := r.Blobs(s.ctx, tip, base)
	s.check(err)
	bases := make(map[string]string, len(changed))
	for name := range changed {
		bases[r.absolute(name)] = older[name]
	}
	return bases
}

func (s *survivors) lostStashes(h *history) (lost []Loss) {
	for _, dropped := range h.dropped {
		if dropped.real == nil {
			continue
		}
		s.readStash(h.repo, dropped)
		blobs := map[string]string{}
		for _, t := range []tree{dropped.tracked, dropped.untracked} {
			for name, n := range t {
				if n != nil { // a deletion is no work to keep
					blobs[name] = n.blob
				}
			}
		}
		if len(s.missing(h.repo, blobs, false)) > 0 {
			loss := s.describeCommit(h.repo, Stash, dropped.ref, *dropped.real)
			loss.Size, loss.Parents = s.sizeOf(h.repo, blobs), dropped.real.Parents[:1]
			loss.Files = s.basesOf(h.repo, blobs, dropped.base.hash, dropped.real.Hash)
			lost = append(lost, dropped.cause.of(loss))
		}
	}
	return lost
}

func (s *survivors) describeCommit(r *repo, kind Kind, ref string, info git.CommitInfo) Loss {
	return Loss{Kind: kind, Ref: ref, Object: info.Hash, Title: info.Subject, Changed: s.timeOf(r, info), Repo: r.root, Outside: s.isOutside(r.root)}
}

// timeOf is finer than a commit's own date where it can be, since a session may start within that second.
func (s *survivors) timeOf(r *repo, info git.CommitInfo) time.Time {
	if stored := s.storedAt(r, info.Hash); stored.Sub(info.Time).Abs() < 2*time.Second {
		return stored
	}
	return info.Time
}

// parentsOf returns the commits that a set of commits builds on.
func parentsOf(commits []git.CommitInfo) (parents []string) {
	seen := map[string]bool{"": true}
	for _, commit := range commits {
		seen[commit.Hash] = true
	}
	for _, commit := range commits {
		for _, parent := range commit.Parents {
			if !seen[parent] {
				seen[parent], parents = true, append(parents, parent)
			}
		}
	}
	return parents
}

func (s *survivors) lostCommits(h *history) (lost []Loss) {
	if len(h.left) == 0 {
		return nil
	}
	r, kept := h.repo, s.tips[h]
	changed := append(slices.Sorted(maps.Keys(h.refs)), git.StashRef)
	for _, worktree := range r.Worktrees() {
		if other := s.open(worktree); s.checkouts[other] == nil && other.Branch() == "" && s.isPresent(other) {
			kept = append(kept, cmp.Or(s.checkout(other).realHead, "HEAD"))
		}
	}
	judged, seen := map[string]bool{"": true}, map[*commit]bool{}
	for _, left := range h.left {
		left.commit.each(seen, func(c *commit) {
			if c.made || judged[c.hash] || slices.Contains(kept, c.hash) {
				return
			}
			judged[c.hash] = true
			if loss, isLost := s.lostFrom(r, c.hash, kept, changed, left.cause); isLost {
				loss.Ref = left.ref
				lost = append(lost, left.cause.of(loss))
			}
		})
	}
	return lost
}

// lostFrom returns the commits that only tip has, unless their changes are elsewhere: in the
// work tree after git reset, or on a base branch after they were squashed or rebased.
func (s *survivors) lostFrom(r *repo, tip string, kept, changed []string, why cause) (loss Loss, isLost bool) {
	commits, err := r.Unreferenced(s.ctx, tip, kept, changed)
	if s.check(err); len(commits) == 0 {
		return loss, false
	}
	oldest := commits[len(commits)-1]
	blobs, err := r.Blobs(s.ctx, oldest.Parents[0], tip)
	s.check(err)
	missing := slices.Collect(maps.Keys(blobs))
	if !why.uncertain { // or the model does not know what the work tree holds
		missing = s.missing(r, blobs, tip == s.checkout(r).realHead)
	}
	if len(missing) > 0 {
		merged, err := r.MergedSince(s.ctx, tip, kept, changed, missing)
		s.check(err)
		missing = slices.DeleteFunc(missing, func(name string) bool { return slices.Contains(merged[name], blobs[name]) })
	}
	if len(blobs) > 0 && len(missing) == 0 {
		return loss, false
	}
	loss = s.describeCommit(r, Commits, "", commits[0])
	loss.Count, loss.Size, loss.Parents = len(commits), s.sizeOf(r, blobs), parentsOf(commits)
	loss.Files = s.basesOf(r, blobs, oldest.Parents[0], tip)
	slices.Reverse(commits) // of equal dates, the first commit counts
	loss.Changed = s.timeOf(r, slices.MinFunc(commits, func(a, b git.CommitInfo) int { return a.Time.Compare(b.Time) }))
	return loss, true
}
