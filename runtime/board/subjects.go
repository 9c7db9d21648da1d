package board

import (
	"cmp"
	"io/fs"
	"path"
	"slices"
	"strings"

	"planhooks/stdlib/escalation"
	"planhooks/stdlib/plan"
	"planhooks/stdlib/risk"
	"planhooks/stdlib/spec"
)

// subject is what one row of the board is about: a branch's copy of a spec, a session's plan, or work that has neither.
type subject struct {
	branch  *branch
	spec    *spec.Spec // nil for the other two
	session bool
	inWork  bool // the branch's changes are the work on it; otherwise the branch only holds its files
	guessed bool // nothing but an active plan ties the two
	leads   bool // it answers for the gates that the branch trips

	// heldOn names the branches on which an entry is still pending that this copy has decided.
	heldOn []string
}

// name is unique among a branch's specs.
func (s *subject) name() string { return s.branch.Folder + s.spec.Slug }

// isIdle reports whether no unmerged change belongs to it.
func (s *subject) isIdle() bool { return !s.inWork || len(s.branch.changed) == 0 }

// chooseSubjects gives each branch's own work, and then one copy of every other spec.
// It adds a further copy only if that has a question which the others lack.
func chooseSubjects(branches []*branch, merges merges) (subjects []*subject) {
	shown := map[string][]*subject{} // by name
	mayGuess := func(s *subject) bool {
		p, _ := s.spec.Plan() // its fault is shown with the spec
		return shown[s.name()] == nil && !isMerged(merges[s.name()], p)
	}
	for _, b := range slices.Backward(branches) { // the board's own comes last, since only it may guess
		own := b.subjects(mayGuess)
		for _, s := range own {
			if s.spec != nil {
				shown[s.name()] = append([]*subject{s}, shown[s.name()]...)
			}
		}
		subjects = append(own, subjects...)
	}
	for name, copies := range shown {
		shown[name] = withoutRepeats(copies)
	}
	subjects = slices.DeleteFunc(subjects, func(s *subject) bool { return s.spec != nil && !slices.Contains(shown[s.name()], s) })
	for _, s := range otherCopies(branches) {
		if others := shown[s.name()]; len(others) == 0 || s.asksMoreThan(others) {
			subjects, shown[s.name()] = append(subjects, s), append(others, s)
		} else if s.isHeld() && s.decided() < others[0].decided() && !slices.Contains(others[0].heldOn, s.branch.label()) {
			others[0].heldOn = append(others[0].heldOn, s.branch.label())
		}
	}
	return subjects
}

// withoutRepeats drops the copies of a spec that a backup, a branch that is behind or a remote's twin holds.
func withoutRepeats(copies []*subject) (kept []*subject) {
	slices.SortStableFunc(copies, func(a, b *subject) int {
		return cmp.Or(cmp.Compare(b.decided(), a.decided()), cmp.Compare(len(b.branch.changed), len(a.branch.changed)), cmp.Compare(a.distance(), b.distance()))
	})
	for _, s := range copies {
		if !slices.ContainsFunc(kept, s.repeats) {
			kept = append(kept, s)
		}
	}
	return kept
}

// distance is least where a person would rather answer.
func (s *subject) distance() int {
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

// subjects gives what the branch works on.
func (b *branch) subjects(mayGuess func(*subject) bool) (own []*subject) {
	if current := b.current; current != nil {
		for _, each := range current.Specs {
			s := &subject{branch: b, spec: each, inWork: true, guessed: current.Guessed}
			if s.guessed && b.here && len(b.code()) > 0 && mayGuess(s) || !s.guessed && (b.checkedOut || b.isAbout(each)) {
				own = append(own, s)
			}
		}
	}
	lead := slices.IndexFunc(own, func(s *subject) bool { return s.spec == b.current.Main() })
	own = b.addGiven(own)
	if len(own) == 0 && (b.findings.stopCommit || b.checkedOut && len(b.code())+len(b.hits) > 0) {
		own = []*subject{{branch: b, inWork: true}}
	}
	if len(own) > 0 {
		own[max(lead, 0)].leads = true
	}
	return own
}

// isAbout is false for a spec that only a plan tool's pointer leads to, which a branch may have merely inherited.
func (b *branch) isAbout(s *spec.Spec) bool {
	if b.isNamedAfter(s) {
		return true
	}
	p, _ := s.Plan() // its fault is shown with the spec
	return slices.ContainsFunc(b.changed, func(file string) bool { return strings.HasPrefix(file, s.Dir+"/") || p != nil && file == p.Path })
}

func (b *branch) isNamedAfter(s *spec.Spec) bool {
	name := strings.ToLower(path.Base(b.Name))
	number := plan.FeatureNumber(name)
	return strings.HasSuffix(shortName(s), name) || number != "" && strings.HasPrefix(shortName(s), number)
}

func (b *branch) addGiven(own []*subject) []*subject {
	if b.given == nil {
		return own
	}
	if named := b.plans.Given("", b.given.Paths()); named != nil {
		for _, each := range named.Specs {
			if at := slices.IndexFunc(own, func(s *subject) bool { return s.spec == each }); at >= 0 {
				own[at].guessed = false
			} else {
				own = append(own, &subject{branch: b, spec: each, inWork: true})
			}
		}
	}
	if b.given.SessionPlan() != nil {
		own = append(own, &subject{branch: b, session: true, inWork: true})
	}
	return own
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

// fileNames lists what the spec's folders hold, in lower case.
func (s *subject) fileNames() (names []string) {
	for _, dir := range slices.Compact([]string{s.spec.Dir, path.Dir(s.spec.EscalationsPath())}) {
		entries, _ := fs.ReadDir(s.branch.plans.FS, dir) // either may be absent
		for _, entry := range entries {
			names = append(names, strings.ToLower(entry.Name()))
		}
	}
	return names
}
