package board

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"planhooks/stdlib/plan"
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
