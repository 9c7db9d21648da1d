package plan

import (
	"path"
	"slices"
)

// Ledger knows of escalations what their files cannot show: who wrote a decision, and what has been merged.
type Ledger interface {
	// Correct makes pending each entry of a file whose decision does not count, and adds those that were removed.
	Correct(file string, entries []Escalation) []Escalation
	// Held lists the files that have or had an entry which waits on this branch.
	Held() []string
	// Reach says how much of the work at hand a decided entry still covers.
	Reach(entry *Escalation) (Reach, error)
	// OnBase reports whether the branch is one that work is merged into, such as main.
	OnBase() bool
}

// Reach is how much a decision covers.
type Reach int

// The reaches.
const (
	Whole       Reach = iota
	ListedFiles       // only the entry's own files
	Spent             // nothing: it was about other work
)

// reach treats a workspace without a ledger as one in which nothing is merged.
func (w *Workspace) reach(entry *Escalation) (Reach, error) {
	if w.Ledger == nil || entry.Decision == Pending {
		return Whole, nil
	}
	return w.Ledger.Reach(entry)
}

// InForce returns the specs whose escalations bind the work at hand: the current ones, those with an entry
// that waits on this branch, and on a base branch, where committed work has no spec of its own, all of them.
func (w *Workspace) InForce() (*Current, error) {
	specs, err := w.WithEscalations()
	held := w.heldSpecs()
	if len(specs) > 0 && (w.Ledger == nil || !w.Ledger.OnBase()) {
		current, currentErr := w.Current()
		err = join(err, currentErr)
		specs = selected(specs, func(s *Spec) bool { return current != nil && !current.Guessed && slices.Contains(current.Specs, s) })
	}
	return &Current{Specs: union(specs, held)}, err
}

// Holding returns the specs whose pending entries hold the work at hand: those in force, but for
// any that reached a base branch as shipped.
func (w *Workspace) Holding() (*Current, error) {
	inForce, err := w.InForce()
	if w.Ledger != nil && w.Ledger.OnBase() {
		named, _ := w.namedSpecs()
		inForce.Specs = selected(inForce.Specs, func(s *Spec) bool {
			return s.dormantStatus() != Shipped || slices.Contains(union(named, w.heldSpecs()), s)
		})
	}
	return inForce, err
}

// WithEscalations returns, without calling Changed, the specs that might be current and have an ESCALATIONS.md.
func (w *Workspace) WithEscalations() ([]*Spec, error) {
	hasFile := func(s *Spec) bool {
		name, err := s.find(escalationsFile)
		return name != "" || err != nil
	}
	if w.Ledger == nil || !w.Ledger.OnBase() {
		return w.prefilter(hasFile)
	}
	specs, err := w.filter(hasFile)
	named, _ := w.namedSpecs()
	return union(specs, selected(named, hasFile)), err
}

// heldSpecs returns the specs that the ledger holds an entry for, whose folders may be gone.
func (w *Workspace) heldSpecs() (specs []*Spec) {
	if w.Ledger == nil {
		return nil
	}
	for _, file := range w.Ledger.Held() {
		specs = append(specs, w.specAt(path.Dir(file)))
	}
	return specs
}

func union(a, b []*Spec) []*Spec {
	return append(slices.Clip(a), selected(b, func(s *Spec) bool { return !slices.Contains(a, s) })...)
}
