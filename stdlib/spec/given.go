package spec

import (
	"io/fs"
	"path"
	"path/filepath"
	"strings"

	"planhooks/stdlib/plan"
)

// Given returns the plans that a session was given: the text of one from plan mode, which may be "", and
// plan files. Use it for plans only. Lanes and decisions belong to the branch, so that no prompt can borrow another spec's.
// It leaves out a file that is gone, as that of an archived change is.
func (f *Finder) Given(text string, paths []string) *Current {
	var specs []*Spec
	if text != "" {
		if f.Root != "" { // agents often write absolute paths
			text = strings.ReplaceAll(text, f.Root+string(filepath.Separator), "")
		}
		specs = append(specs, f.lonePlan(string(plan.PlanMode), func() (*plan.Plan, error) { return plan.ParseText(text) }))
	}
	for _, name := range paths {
		if s := f.specWithPlan(name); s != nil {
			specs = union(specs, []*Spec{s})
		}
	}
	if specs == nil {
		return nil
	}
	return &Current{Specs: specs}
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

// IsPlanFile reports, without reading it, whether a file lies where plans do.
func (f *Finder) IsPlanFile(name string) bool { return plan.IsInPlace(name, f.Places...) }

// NamedByProgress returns the plan after which a progress file's folder is named, if there is one.
func (f *Finder) NamedByProgress(file string) (paths []string) {
	folder := path.Base(path.Dir(file))
	catalog, _ := f.catalog() // a rule that needs a spec names the fault
	for _, source := range catalog.Sources {
		if source.Name == folder || source.Slug == folder {
			paths = append(paths, source.File)
		}
	}
	return paths
}
