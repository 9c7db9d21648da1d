package spec

import (
	"path"
	"slices"

	"planhooks/stdlib/escalation"
	"planhooks/stdlib/internal/fsread"
	"planhooks/stdlib/plan"
)

// Ledger knows of escalations what their files cannot show: who wrote a decision, and what has been merged.
type Ledger interface {
	// Correct makes pending each entry of a file whose decision does not count, and adds those that were removed.
	Correct(file string, entries []escalation.Entry) []escalation.Entry
	// Held lists the files that have or had an entry which waits on this branch.
	Held() []string
	// Coverage says how much of the work at hand a decided entry still applies to.
	Coverage(entry *escalation.Entry) (escalation.Coverage, error)
	// OnBase reports whether the branch is one that work is merged into, such as main.
	OnBase() bool
}

// coverage assumes that nothing is merged if there is no ledger.
func (f *Finder) coverage(entry *escalation.Entry) (escalation.Coverage, error) {
	if f.Ledger == nil || entry.Decision == escalation.Pending {
		return escalation.AllFiles, nil
	}
	return f.Ledger.Coverage(entry)
}

// EscalationFor returns the entry that applies to a hit, or nil.
func (s *Spec) EscalationFor(hit escalation.Hit) (*escalation.Entry, error) {
	entries, err := s.Escalations()
	found := escalation.ForHit(entries, hit, func(e *escalation.Entry) escalation.Coverage {
		coverage, coverageErr := s.finder.coverage(e)
		err = fsread.Join(err, coverageErr)
		return coverage
	})
	return found, err
}

// InForce returns the specs whose escalations bind the work at hand: the current ones, those with an entry
// that waits on this branch, and on a base branch, where committed work has no spec of its own, all of them.
func (f *Finder) InForce() (*Current, error) {
	f.widen()
	return f.inForce()
}

func (f *Finder) inForce() (*Current, error) {
	specs, err := f.WithEscalations()
	held := f.heldSpecs()
	if len(specs) > 0 && (f.Ledger == nil || !f.Ledger.OnBase()) {
		current, currentErr := f.Current()
		err = fsread.Join(err, currentErr)
		specs = selected(specs, func(s *Spec) bool { return current != nil && !current.Guessed && slices.Contains(current.Specs, s) })
	}
	return &Current{Specs: union(specs, held)}, err
}

// Blocking returns the specs whose pending entries block the work at hand. They are those in force,
// less the shipped ones on a base branch.
func (f *Finder) Blocking() (*Current, error) {
	inForce, err := f.inForce()
	if f.Ledger != nil && f.Ledger.OnBase() {
		named, _ := f.namedSpecs()
		inForce.Specs = selected(inForce.Specs, func(s *Spec) bool {
			return s.inactiveStatus() != plan.Shipped || slices.Contains(union(named, f.heldSpecs()), s)
		})
	}
	return inForce, err
}

// WithEscalations returns, without calling Changed, the specs that might be current and have an ESCALATIONS.md.
func (f *Finder) WithEscalations() ([]*Spec, error) {
	hasFile := func(s *Spec) bool {
		name, err := s.find(escalation.File)
		return name != "" || err != nil
	}
	if f.Ledger == nil || !f.Ledger.OnBase() {
		return f.mightBeCurrent(hasFile)
	}
	specs, err := f.filter(hasFile)
	named, _ := f.namedSpecs()
	return union(specs, selected(named, hasFile)), err
}

// heldSpecs returns the specs that the ledger holds an entry for, whose folders may be gone.
func (f *Finder) heldSpecs() (specs []*Spec) {
	if f.Ledger == nil {
		return nil
	}
	for _, file := range f.Ledger.Held() {
		specs = append(specs, f.specAt(path.Dir(file)))
	}
	return specs
}

func union(a, b []*Spec) []*Spec {
	return append(slices.Clip(a), selected(b, func(s *Spec) bool { return !slices.Contains(a, s) })...)
}
