package loss

import (
	"cmp"
	"maps"
	"path/filepath"
	"slices"
	"time"

	"planhooks/stdlib/git"
)

// survivors is the content that the model holds at the end of the line.
type survivors struct {
	*model
	byOrigin map[string][]*node
	blobs    map[string]bool
	tips     map[*history][]string // real commits that are kept, beside those on refs which the line leaves alone
}

// losses returns what is at risk and has not survived.
func (m *model) losses() []Loss {
	origins := slices.Sorted(maps.Keys(m.atRisk))
	origins = slices.DeleteFunc(origins, func(key string) bool { return !filepath.IsAbs(key) })
	m.prepare(origins)
	var candidates []placed
	for _, origin := range origins {
		for _, work := range m.work(origin) {
			// The longer path is what goes: a file in a folder, or a part of a git folder.
			candidates = append(candidates, placed{m.causeOf(work.Path, origin).of(work), max(origin, work.Path)})
			if work.Repo != "" {
				m.noteRemoved(m.repos[work.Repo])
			}
		}
		if r := m.repoOf(origin); r != nil && !m.isDisposable(origin) {
			m.noteRemoved(r)
		}
	}
	s := m.survivors()
	var lost []Loss
	for _, work := range candidates {
		if !s.has(work.now) {
			lost = append(lost, work.Loss)
		}
	}
	lost = s.withoutCommitted(append(lost, s.lostStaged()...))
	for _, h := range m.histories {
		lost = slices.Concat(lost, s.lostStashes(h), s.lostCommits(h))
	}
	return append(lost, m.unknown...)
}

// causeOf prefers the command that took the very file to the one that took its folder.
func (m *model) causeOf(path, origin string) cause {
	if own, noted := m.atRisk[path]; noted {
		return own
	}
	return m.atRisk[origin]
}

// noteRemoved puts the index and a detached HEAD at risk, if the line has removed their checkout.
func (m *model) noteRemoved(r *repo) {
	if m.isPresent(r) || m.checkout(r).removed {
		return
	}
	c := m.checkout(r)
	c.removed = true
	for folder := r.absolute(".git"); folder != filepath.Dir(folder); folder = filepath.Dir(folder) {
		if why, noted := m.atRisk[folder]; noted {
			m.cause = why
			c.loadIndex()
			for name := range c.index {
				c.setStaged(name, nil)
			}
			if c.branch == "" && r.GitDir != r.CommonDir {
				c.history.leave("HEAD", c.head, why)
			}
			return
		}
	}
}

func (m *model) survivors() *survivors {
	s := &survivors{model: m, byOrigin: map[string][]*node{}, blobs: map[string]bool{}, tips: map[*history][]string{}}
	keep := func(n *node) {
		n.each(func(n *node) { s.byOrigin[n.origin], s.blobs[n.blob] = append(s.byOrigin[n.origin], n), true })
	}
	seen := map[*commit]bool{}
	keepCommit := func(h *history, tip *commit) {
		tip.each(seen, func(c *commit) {
			if !c.made && c.hash != "" {
				s.tips[h] = append(s.tips[h], c.hash)
			}
			for _, n := range c.files {
				keep(n)
			}
		})
	}
	keep(&m.files.top)
	for _, c := range m.checkouts {
		for _, n := range c.index {
			keep(n)
		}
		if !c.removed {
			keepCommit(c.history, c.head)
		}
	}
	for _, h := range m.histories {
		for _, tip := range h.refs {
			keepCommit(h, tip)
		}
		if len(h.left) > 0 {
			m.checkout(h.repo).stashes()
		}
		for _, kept := range h.stashes {
			kept.each(keep)
			keepCommit(h, kept.base)
		}
	}
	return s
}

// has reports whether what was at a path before the line is still somewhere.
func (s *survivors) has(path string) bool {
	if n := s.files.get(path); n != nil && n.origin == path && n.stillHolds("") {
		return true
	}
	for origin := path; ; origin = filepath.Dir(origin) {
		if slices.ContainsFunc(s.byOrigin[origin], func(n *node) bool { return n.stillHolds(below(origin, path)) }) {
			return true
		}
		if origin == filepath.Dir(origin) {
			break
		}
	}
	// An index that the line has left alone still has what was staged.
	r := s.repoOf(path)
	if r == nil || r.status == nil || s.checkouts[r] != nil && s.checkouts[r].index != nil {
		return false
	}
	status, changed := r.status.Changed[below(r.root, path)]
	return changed && status.Index != "" && !status.Unstaged
}

// lostStaged returns the content that only an index had. A newer version in the work tree supersedes it, if that survives.
func (s *survivors) lostStaged() (lost []Loss) {
	for r, c := range s.checkouts {
		var some []Loss
		var hashes []string
		for name := range c.index {
			status, path := r.status.Changed[name], r.absolute(name)
			why, atRisk := s.atRisk[status.Index]
			if !atRisk || !status.Unstaged || status.Index == status.Head || s.blobs[status.Index] || s.info(path) != nil && s.has(path) {
				continue
			}
			loss := why.of(Loss{Kind: Staged, Path: path, Object: status.Index, Base: status.Head, Repo: r.root, Outside: s.isOutside(path)})
			loss.Changed = s.storedAt(r, status.Index)
			some, hashes = append(some, loss), append(hashes, status.Index)
		}
		sizes, err := r.Sizes(s.ctx, hashes)
		s.check(err)
		for _, loss := range some {
			if loss.Size = int64(sizes[loss.Object]); loss.Size > 0 {
				lost = append(lost, loss)
			}
		}
	}
	return lost
}

// storedAt is when git wrote an object, or zero if that has been packed since.
func (v *inventory) storedAt(r *repo, hash string) (at time.Time) {
	if object := v.info(filepath.Join(r.CommonDir, "objects", hash[:2], hash[2:])); object != nil {
		at = object.ModTime()
	}
	return at
}

// withoutCommitted leaves out the files whose content git has all the same: at that path in HEAD, in the
// newest stash or in what is being merged, or in HEAD at a path from which it has been moved.
func (s *survivors) withoutCommitted(lost []Loss) []Loss {
	byRepo := map[*repo][]string{}
	for _, loss := range lost {
		if loss.Repo != "" && loss.Kind != Repository && loss.Kind != Ignored && !loss.TooLarge && s.isPresent(s.repos[loss.Repo]) {
			byRepo[s.repos[loss.Repo]] = append(byRepo[s.repos[loss.Repo]], below(loss.Repo, loss.Path))
		}
	}
	known, digits := map[[2]string]bool{}, map[string]int{} // by root and hash; by root
	for r, names := range byRepo {
		var questions, hashes []string
		for _, revision := range s.nearbyCommits(r) {
			for _, name := range names[:min(len(names), maxPathspecs)] {
				questions = append(questions, revision+":"+name)
			}
		}
		hashes, err := r.Runner().ObjectNames(s.ctx, questions)
		s.check(err)
		for _, status := range r.status.Changed {
			hashes = append(hashes, status.Head)
		}
		for _, hash := range hashes {
			known[[2]string{r.root, hash}], digits[r.root] = hash != "", max(digits[r.root], len(hash))
		}
	}
	return slices.DeleteFunc(lost, func(loss Loss) bool {
		return digits[loss.Repo] > 0 && known[[2]string{loss.Repo, cmp.Or(loss.Object, s.hashOf(loss.Path, digits[loss.Repo]))}]
	})
}

// nearbyCommits returns the revisions, beside the real HEAD, from which files in a work tree often come.
func (s *survivors) nearbyCommits(r *repo) (revisions []string) {
	for _, name := range []string{"MERGE_HEAD", "CHERRY_PICK_HEAD", "REBASE_HEAD"} {
		if s.info(filepath.Join(r.GitDir, name)) != nil {
			revisions = append(revisions, name)
		}
	}
	c := s.checkouts[r]
	if r.HasRef(git.StashRef) && (c == nil || len(c.history.dropped) == 0) {
		revisions = append(revisions, git.StashRef)
	}
	if c != nil && c.head.hash != c.realHead && c.head.hash != "" {
		revisions = append(revisions, c.head.hash)
	}
	return revisions
}
