package board

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"planhooks/stdlib/escalation"
	"planhooks/stdlib/risk"
	"planhooks/stdlib/spec"
)

// Each branch has its own copy of a spec. These functions tell which copies add something to the page.

// withoutRepeats drops the copies of a spec that a backup, a branch that is behind or a remote's branch of the same work holds.
func withoutRepeats(copies []*subject) (kept []*subject) {
	slices.SortStableFunc(copies, func(a, b *subject) int {
		return cmp.Or(cmp.Compare(b.decided(), a.decided()), cmp.Compare(len(b.branch.changed), len(a.branch.changed)), cmp.Compare(a.answerRank(), b.answerRank()))
	})
	for _, s := range copies {
		if !slices.ContainsFunc(kept, s.repeats) {
			kept = append(kept, s)
		}
	}
	return kept
}

// answerRank is lowest for the copy that is the best place to answer: on a branch that is checked out, then on the spec's own.
func (s *subject) answerRank() int {
	return slices.Index([]bool{s.branch.checkedOut, s.branch.isNamedAfter(s.spec), true}, true)
}

// repeats reports whether another branch's copy shows every question, file and hit that this one would.
func (s *subject) repeats(other *subject) bool {
	own, theirs := s.branch, other.branch
	if own.checkedOut || own.isNamedAfter(s.spec) && !theirs.isNamedAfter(s.spec) {
		return false
	}
	gateAndPath := func(h risk.Hit) string { return h.Gate + " " + h.Path }
	return !s.asksMoreThan([]*subject{other}) && isSubset(own.hits, theirs.hits, gateAndPath) && isSubset(own.changed, theirs.changed, path.Clean)
}

func isSubset[T any](some, all []T, key func(T) string) bool {
	has := map[string]bool{}
	for _, item := range all {
		has[key(item)] = true
	}
	return !slices.ContainsFunc(some, func(item T) bool { return !has[key(item)] })
}

// otherCopies gives all specs of the board's checkout, and those of other branches in which something may wait.
// The copies with the most decisions come first, since they are the newest.
func otherCopies(branches []*branch) (copies []*subject) {
	var pendingHere []*subject
	for _, b := range branches {
		specs := b.mayWait()
		if b.here {
			all, _ := b.plans.All() // Current has met its fault
			specs = slices.Concat(all, specs)
		}
		for _, s := range pendingHere {
			if b.isBase() && b.Folder == s.branch.Folder {
				if newer, _ := b.plans.Spec(s.spec.Slug); newer != nil {
					specs = append(specs, newer)
				}
			}
		}
		for _, each := range specs {
			s := &subject{branch: b, spec: each}
			if pending, _ := each.Pending(); b.here && len(pending) > 0 {
				pendingHere = append(pendingHere, s)
			}
			copies = append(copies, s)
		}
	}
	slices.SortStableFunc(copies, func(a, b *subject) int { return cmp.Compare(b.decided(), a.decided()) })
	return copies
}

// mayWait gives the specs whose entries hold the branch, or are its own work, if one is pending or cannot be read.
func (b *branch) mayWait() []*spec.Spec {
	blocking, _ := b.plans.Blocking() // a spec's fault is shown with it
	specs := slices.Clone(blocking.Specs)
	for _, file := range b.changed {
		if strings.EqualFold(path.Base(file), escalation.File) {
			if s, _ := b.plans.Spec(spec.SlugOf(file)); s != nil {
				specs = append(specs, s)
			}
		}
	}
	if !b.here && (b.work == nil || !b.work.HasBase) {
		specs, _ = b.plans.All()
	}
	return slices.DeleteFunc(specs, func(s *spec.Spec) bool {
		pending, err := s.Pending()
		return len(pending) == 0 && err == nil
	})
}

func (s *subject) decided() int {
	all, _ := s.spec.Escalations()
	pending, _ := s.spec.Pending()
	return len(all) - len(pending)
}

// isHeld reports whether the copy's entries hold the work in a worktree.
func (s *subject) isHeld() bool {
	if !s.branch.checkedOut {
		return false
	}
	pending, _ := s.spec.Pending()
	if len(pending) == 0 {
		return false
	}
	blocking, _ := s.branch.plans.Blocking()
	return slices.Contains(blocking.Specs, s.spec)
}

// asksMoreThan reports whether the copy has a fault in its entries, or a pending one, that none of the others has.
func (s *subject) asksMoreThan(others []*subject) bool {
	pending, fault := s.spec.Pending()
	for _, other := range others {
		theirs, theirFault := other.spec.Escalations()
		if theirFault != nil && fault != nil && theirFault.Error() == fault.Error() {
			fault = nil
		}
		pending = slices.DeleteFunc(pending, func(e escalation.Entry) bool {
			return slices.ContainsFunc(theirs, func(their escalation.Entry) bool {
				return their.ID == e.ID && their.Asked == e.Asked && (their.Lost || !e.Lost)
			})
		})
	}
	return len(pending) > 0 || fault != nil
}
