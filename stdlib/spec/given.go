package spec

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"planhooks/stdlib/plan"
)

// Given is the plan that a session was given. The caller keeps it from one event to the next.
type Given struct {
	Text  string   `json:"text,omitempty"`  // a plan from the agent's plan mode
	Paths []string `json:"paths,omitempty"` // plan files, from the repo's root
}

// CurrentPlan is Current, except that what the session was given comes first, on any branch.
// Use it for plans only. Lanes and decisions belong to the branch, so that no prompt can borrow another spec's.
func (f *Finder) CurrentPlan() (*Current, error) {
	if specs := f.givenSpecs(); len(specs) > 0 {
		return &Current{Specs: specs, Given: true}, nil
	}
	return f.Current()
}

// givenSpecs leaves out a file that is gone, as that of an archived change is.
func (f *Finder) givenSpecs() []*Spec {
	specs, _ := f.given.get(func() (specs []*Spec, _ error) {
		if f.Given.Text != "" {
			specs = append(specs, f.lonePlan(string(plan.PlanMode), func() (*plan.Plan, error) { return plan.ParseText(f.Given.Text) }))
		}
		for _, name := range f.Given.Paths {
			if s := f.specWithPlan(name); s != nil {
				specs = union(specs, []*Spec{s})
			}
		}
		return specs, nil
	})
	return specs
}

// specWithPlan returns the spec whose plan is a file. A file that belongs to none gets a spec of its own.
func (f *Finder) specWithPlan(name string) *Spec {
	if !fs.ValidPath(name) {
		return nil
	}
	for _, place := range []string{path.Dir(name), name} {
		if s := f.specOfPath(place); s != nil {
			if p, _ := s.Plan(); p != nil && p.Path == name {
				return s
			}
		}
	}
	p, err := plan.Read(f.FS, name)
	if p == nil && err == nil {
		return nil
	}
	return f.lonePlan(strings.TrimSuffix(name, path.Ext(name)), func() (*plan.Plan, error) { return p, err })
}

// lonePlan makes a spec that has a plan, and no folder.
func (f *Finder) lonePlan(slug string, read func() (*plan.Plan, error)) *Spec {
	s := &Spec{Slug: slug, finder: f}
	s.listing.loaded, s.inactive.loaded = true, true
	_, _ = s.plan.get(read) // Plan returns both later
	return s
}

// IsPlanFile reports, without reading it, whether a file lies where plans do or was given to the session.
func (f *Finder) IsPlanFile(name string) bool {
	return slices.Contains(f.Given.Paths, name) || plan.IsInPlace(name, f.Places...)
}
