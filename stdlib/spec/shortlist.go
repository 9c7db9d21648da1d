package spec

import (
	"slices"

	"planhooks/stdlib/plan"
)

// manySpecs is the number above which looking at every spec costs more than keeping a Shortlist.
const manySpecs = 32

// A Shortlist has those of a repo's many specs that bear on the work at hand: the
// current ones, and those with an entry that waits. Their files are still read each time.
type Shortlist struct {
	Slugs   []string      `json:"slugs,omitempty"` // of the folders in specs/
	Sources []plan.Source `json:"sources,omitempty"`
	Current []string      `json:"current,omitempty"` // slugs; it stands in for git's list of changes
}

// Shortlist is nil unless the finder has just had to list many specs, and could tell which are current.
func (f *Finder) Shortlist() *Shortlist {
	if f.only != nil || len(f.candidates.value) <= manySpecs {
		return nil
	}
	current, err := f.Current()
	pending, pendingErr := f.WithPending()
	if err != nil || pendingErr != nil {
		return nil
	}
	matters := map[*Spec]bool{f.unconfirmed: true}
	for _, s := range pending {
		matters[s] = true
	}
	list := &Shortlist{}
	_ = current.each(func(s *Spec) error {
		if matters[s] = true; !current.Guessed {
			list.Current = append(list.Current, s.Slug)
		}
		return nil
	})
	for _, s := range selected(f.candidates.value, func(s *Spec) bool { return matters[s] }) {
		if s.Dir == s.specDir {
			list.Slugs = append(list.Slugs, s.Slug)
		}
		if s.source != nil {
			list.Sources = append(list.Sources, *s.source)
		}
	}
	return list
}

// Narrow has a new finder pass over the specs that are not on a list. Only All, Spec and InForce still see them.
func (f *Finder) Narrow(list *Shortlist) { f.only = list }

// IsNarrowed reports whether some specs are passed over.
func (f *Finder) IsNarrowed() bool { return f.only != nil }

func (f *Finder) widen() {
	if f.only != nil {
		f.only, f.candidates, f.sources = nil, lazy[[]*Spec]{}, lazy[*plan.Catalog]{}
	}
}

func (list *Shortlist) isCurrent(s *Spec) bool { return slices.Contains(list.Current, s.Slug) }
