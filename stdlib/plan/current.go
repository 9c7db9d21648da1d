package plan

import (
	"path"
	"slices"
	"strings"
)

// Current is the spec, or the specs, that the work at hand belongs to.
// Its methods but Lead accept a nil Current, and return what could be read beside any fault.
type Current struct {
	Specs   []*Spec
	Guessed bool // nothing but an active plan, which may be stale, points to them
}

// Current returns the specs that the branch names or a plan tool points to, else those that
// the branch has changed, else those with an active plan. It returns nil if there are none.
func (w *Workspace) Current() (*Current, error) {
	return w.current.get(func() (*Current, error) {
		specs, err := w.namedSpecs()
		if len(specs) > 0 {
			return &Current{Specs: specs}, err
		}
		candidates, listErr := w.candidateSpecs()
		if err = join(err, listErr); !slices.ContainsFunc(candidates, w.exists) {
			return nil, err
		}
		specs, changedErr := w.changedSpecs()
		if err = join(err, changedErr); len(specs) > 0 {
			return &Current{Specs: specs}, err
		}
		if specs = selected(candidates, (*Spec).declaresActive); len(specs) > 0 {
			return &Current{Specs: specs, Guessed: true}, err
		}
		return nil, err
	})
}

// declaresActive reports whether a lane plan is active, or has a fault that hides its status.
func (s *Spec) declaresActive() bool {
	if s.Dir != s.home || s.dormantStatus() != "" {
		return false
	}
	if name, err := s.find(planFile); name == "" {
		return err != nil
	}
	p, err := s.Plan()
	if p == nil {
		return err != nil
	}
	return p.Status == Active || err != nil && p.Status == "" && formatOf(p.Path) == LaneMarkdown
}

func (w *Workspace) changedSpecs() ([]*Spec, error) {
	if w.Changed == nil {
		return nil, nil
	}
	paths, err := w.Changed()
	sources, _ := w.toolSources()
	slugAt := map[string]string{}
	for _, source := range sources {
		slugAt[source.path] = source.slug
	}
	changed := map[string][]string{} // the lower-case file names, by slug
	for _, name := range paths {
		file := strings.ToLower(path.Base(name))
		for dir := name; file != "plan.html" && strings.Contains(dir, "/") && dir != "/"; dir = path.Dir(dir) {
			slug := slugAt[dir]
			if below, ok := strings.CutPrefix(dir, SpecsFolder+"/"); ok {
				slug = below
			}
			if slug != "" {
				changed[slug] = append(changed[slug], file)
			}
		}
	}
	specs, _ := w.filter(func(s *Spec) bool {
		return changed[s.Slug] != nil && w.exists(s) && !s.merelyTouched(changed[s.Slug])
	})
	return specs, err
}

// merelyTouched reports whether a shipped spec is other work than this branch's, so that mending a typo in it
// borrows neither its lane nor its entries. A branch that ships a spec has changed both its plan and its summary.
func (s *Spec) merelyTouched(changed []string) bool {
	has := func(name string) bool { return slices.Contains(changed, strings.ToLower(name)) }
	if has(planFile) && has(summaryFile) || has(escalationsFile) {
		return false
	}
	p, _ := s.Plan()
	return p != nil && p.Status == Shipped
}

// each visits every spec and gathers the faults.
func (c *Current) each(visit func(*Spec) error) error {
	if c == nil {
		return nil
	}
	var err error
	for _, s := range c.Specs {
		err = join(err, visit(s))
	}
	return err
}

// Lane returns the lowest effective lane that any of the specs declares.
func (c *Current) Lane() (Lane, error) {
	order := []Lane{Tiny, Normal, HighRisk, ""}
	var lowest Lane
	err := c.each(func(s *Spec) error {
		lane, err := s.Lane()
		if slices.Index(order, lane) < slices.Index(order, lowest) {
			lowest = lane
		}
		return err
	})
	return lowest, err
}

// Lead returns the spec that stands for them all in a message: the first in the lowest lane.
func (c *Current) Lead() *Spec {
	if len(c.Specs) > 1 {
		lowest, _ := c.Lane()
		for _, s := range c.Specs {
			if lane, _ := s.Lane(); lane == lowest {
				return s
			}
		}
	}
	return c.Specs[0]
}

// ActivePlans returns the plans that bind the work.
func (c *Current) ActivePlans() ([]*Plan, error) {
	var plans []*Plan
	err := c.each(func(s *Spec) error {
		p, err := s.Plan()
		if p != nil && p.Active() {
			plans = append(plans, p)
		}
		return err
	})
	return plans, err
}

// Outside returns the repo-relative paths that are in the file set of no active plan.
func (c *Current) Outside(paths []string) ([]string, error) {
	plans, err := c.ActivePlans()
	return slices.DeleteFunc(slices.Clone(paths), func(file string) bool {
		return slices.ContainsFunc(plans, func(p *Plan) bool { return p.Covers(file) })
	}), err
}

// Pending returns the escalations that wait for a person.
func (c *Current) Pending() ([]Escalation, error) {
	var all []Escalation
	err := c.each(func(s *Spec) error {
		pending, err := s.Pending()
		all = append(all, pending...)
		return err
	})
	return all, err
}

// Ruling returns the entry that speaks of a hit, or nil. Where specs disagree, the strictest wins.
func (c *Current) Ruling(hit Hit) (strictest *Escalation, err error) {
	order := []Decision{Reject, Answered, Pending, Narrow, Approve}
	err = c.each(func(s *Spec) error {
		e, err := s.Ruling(hit)
		if e != nil && (strictest == nil || slices.Index(order, e.Decision) < slices.Index(order, strictest.Decision)) {
			strictest = e
		}
		return err
	})
	return strictest, err
}
