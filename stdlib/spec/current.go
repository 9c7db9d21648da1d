package spec

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"planhooks/stdlib/escalation"
	"planhooks/stdlib/files"
	"planhooks/stdlib/internal/filekind"
	"planhooks/stdlib/internal/fsread"
	"planhooks/stdlib/plan"
)

// Current is the spec, or the specs, that the work at hand belongs to.
// Its methods but Main accept a nil Current, and return what could be read beside any fault.
type Current struct {
	Specs   []*Spec
	Guessed bool // nothing but an active plan, which may be stale, points to them
}

// Current returns the specs that the branch names or a plan tool points to, else those that
// the branch has changed, else those with an active plan. It returns nil if there are none.
func (f *Finder) Current() (*Current, error) {
	return f.current.get(func() (*Current, error) {
		specs, err := f.namedSpecs()
		if len(specs) > 0 {
			return &Current{Specs: specs}, err
		}
		if f.unconfirmed != nil && !f.isMerged(f.unconfirmed) {
			return &Current{Specs: []*Spec{f.unconfirmed}}, err
		}
		candidates, listErr := f.candidateSpecs()
		if err = fsread.Join(err, listErr); !slices.ContainsFunc(candidates, f.exists) {
			return nil, err
		}
		specs, changedErr := f.changedSpecs()
		if err = fsread.Join(err, changedErr); len(specs) > 0 {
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
	if s.Dir != s.specDir || s.inactiveStatus() != "" {
		return false
	}
	if name, err := s.find(plan.LaneFile); name == "" {
		return err != nil
	}
	p, err := s.Plan()
	if p == nil {
		return err != nil
	}
	return p.Status == plan.Active || err != nil && p.Status == "" && p.Format.IsLane()
}

func (f *Finder) changedSpecs() ([]*Spec, error) {
	if f.only != nil {
		return f.filter(f.only.isCurrent)
	} else if f.Changed == nil {
		return nil, nil
	}
	paths, err := f.Changed()
	catalog, _ := f.catalog()
	slugAt := map[string]string{}
	for _, source := range catalog.Sources {
		slugAt[cmp.Or(source.Dir, source.File)] = source.Slug
	}
	changed := map[string][]string{} // the lower-case file names, by slug
	for _, name := range paths {
		file := strings.ToLower(path.Base(name))
		for dir := name; file != "plan.html" && dir != "." && dir != "/"; dir = path.Dir(dir) {
			slug := slugAt[dir]
			if below, ok := strings.CutPrefix(dir, plan.SpecsFolder+"/"); ok {
				slug = below
			}
			if slug != "" {
				changed[slug] = append(changed[slug], file)
			}
		}
	}
	specs, _ := f.filter(func(s *Spec) bool {
		return changed[s.Slug] != nil && f.exists(s) && !s.isOtherWork(changed[s.Slug])
	})
	return specs, err
}

// isOtherWork reports whether a spec was shipped by earlier work. A branch that mends a typo in it
// must not take over its lane and its decisions. A branch that ships a spec has changed both its plan and its summary.
func (s *Spec) isOtherWork(changed []string) bool {
	has := func(name string) bool { return slices.Contains(changed, strings.ToLower(name)) }
	if has(plan.LaneFile) && has(plan.SummaryFile) || has(escalation.File) {
		return false
	}
	p, _ := s.Plan()
	return p != nil && p.Status == plan.Shipped
}

// each visits every spec and gathers the faults.
func (c *Current) each(visit func(*Spec) error) error {
	if c == nil {
		return nil
	}
	var err error
	for _, s := range c.Specs {
		err = fsread.Join(err, visit(s))
	}
	return err
}

// Lane returns the lowest effective lane that any of the specs declares.
func (c *Current) Lane() (plan.Lane, error) {
	order := []plan.Lane{plan.Tiny, plan.Normal, plan.HighRisk, ""}
	var lowest plan.Lane
	err := c.each(func(s *Spec) error {
		lane, err := s.Lane()
		if slices.Index(order, lane) < slices.Index(order, lowest) {
			lowest = lane
		}
		return err
	})
	return lowest, err
}

// Main returns the one spec that a message names: the first in the lowest lane.
func (c *Current) Main() *Spec {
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
func (c *Current) ActivePlans() ([]*plan.Plan, error) {
	plans, err := c.Plans()
	return slices.DeleteFunc(plans, func(p *plan.Plan) bool { return !p.Active() }), err
}

// Plans returns the specs' plans, also those that are finished or not yet active.
func (c *Current) Plans() ([]*plan.Plan, error) {
	var plans []*plan.Plan
	err := c.each(func(s *Spec) error {
		p, err := s.Plan()
		if p != nil {
			plans = append(plans, p)
		}
		return err
	})
	return plans, err
}

// Fit judges a repo-relative path by the plan that it fits best. Without one it is plan.Outside.
// A file whose first lines say that a program wrote it is inside.
func (f *Finder) Fit(plans []*plan.Plan, file string) plan.Fit {
	best := plan.Outside
	for _, p := range plans {
		best = min(best, p.Fit(file))
	}
	if len(plans) > 0 && best != plan.Inside && filekind.HasGeneratorNotice(files.Text(f.firstBytes(file))) {
		return plan.Inside
	}
	return best
}

// Outside returns the paths that are inside none of the active plans.
func (c *Current) Outside(paths []string) ([]string, error) {
	plans, err := c.ActivePlans()
	return slices.DeleteFunc(slices.Clone(paths), func(file string) bool {
		return len(plans) > 0 && c.Specs[0].finder.Fit(plans, file) == plan.Inside
	}), err
}

// Pending returns the escalations that wait for a person.
func (c *Current) Pending() ([]escalation.Entry, error) {
	var all []escalation.Entry
	err := c.each(func(s *Spec) error {
		pending, err := s.Pending()
		all = append(all, pending...)
		return err
	})
	return all, err
}

// EscalationFor returns the entry that applies to a hit, or nil. Where specs disagree, the strictest wins.
func (c *Current) EscalationFor(hit escalation.Hit) (strictest *escalation.Entry, err error) {
	order := []escalation.Decision{escalation.Reject, escalation.Answered, escalation.Pending, escalation.Narrow, escalation.Approve}
	err = c.each(func(s *Spec) error {
		e, err := s.EscalationFor(hit)
		if e != nil && (strictest == nil || slices.Index(order, e.Decision) < slices.Index(order, strictest.Decision)) {
			strictest = e
		}
		return err
	})
	return strictest, err
}
