package spec

import (
	"cmp"
	"io/fs"
	"path"
	"slices"
	"strings"

	"planhooks/stdlib/internal/fsread"
	"planhooks/stdlib/internal/pathlist"
	"planhooks/stdlib/plan"
)

// namedSpecs returns the specs that the branch names, else the one that a plan tool points to. It starts no git,
// so it returns none if the pointer may lead to merged work.
func (f *Finder) namedSpecs() ([]*Spec, error) {
	return f.named.get(func() ([]*Spec, error) {
		name := f.Branch[strings.LastIndexByte(f.Branch, '/')+1:]
		if s := f.inSpecsFolder(name); s != nil {
			return []*Spec{s}, nil
		}
		specs, err := f.matching(name, strings.EqualFold, func(folder, name string) bool {
			return strings.EqualFold(plan.WithoutPrefix(folder), name)
		})
		if len(specs) > 0 {
			return specs, err
		}
		s, stored, pointerErr := f.pointedTo()
		if s != nil && (!stored || !f.mayBeMerged(s)) {
			return []*Spec{s}, err
		}
		if specs, _ = f.matching(plan.FeatureNumber(name), strings.HasPrefix); len(specs) == 0 {
			f.unconfirmed = s
		}
		return specs, fsread.Join(err, pointerErr)
	})
}

// matching returns the specs whose folder or file name passes the first test that any passes.
func (f *Finder) matching(name string, tests ...func(folder, name string) bool) ([]*Spec, error) {
	if name == "" {
		return nil, nil
	}
	_, err := f.candidateSpecs()
	for _, test := range tests {
		passes := func(s *Spec) bool {
			return (test(path.Base(s.Slug), name) || s.source != nil && test(s.source.Name, name)) && f.exists(s)
		}
		if specs, _ := f.filter(passes); len(specs) > 0 {
			return specs, err
		}
	}
	return nil, err
}

// pointedTo follows the first of the plan tools' pointers that leads to a spec. It also tells whether that one is kept in a file.
func (f *Finder) pointedTo() (s *Spec, stored bool, err error) {
	catalog, _ := f.catalog()
	pointers, err := catalog.Pointers(f.Getenv)
	for _, pointer := range pointers {
		if s := f.specOfPath(pointer.Path); s != nil {
			return s, pointer.Stored, nil
		}
	}
	return nil, false, err
}

// specOfPath returns the spec that has a folder, or whose plan is a lone file. The path may be absolute.
func (f *Finder) specOfPath(name string) *Spec {
	name = pathlist.Clean(name)
	parent, slug := path.Split(name)
	absolute := path.IsAbs(name) || strings.Contains(name, ":/")
	if parent == plan.SpecsFolder+"/" || absolute && path.Base(parent) == plan.SpecsFolder {
		return f.inSpecsFolder(slug)
	} else if absolute || name == "." || !fs.ValidPath(name) {
		return nil
	}
	if specs, _ := f.filter(func(s *Spec) bool { return s.source != nil && name == cmp.Or(s.source.Dir, s.source.File) }); len(specs) > 0 {
		if f.exists(specs[0]) {
			return specs[0]
		}
	} else if s := f.specAt(name); s.hasSpecDir() {
		return s
	}
	return nil
}

// mayBeMerged reports, without git, whether a plan could be finished work: it has ticks, and this is no base branch.
func (f *Finder) mayBeMerged(s *Spec) bool {
	if f.Merged == nil || f.Ledger != nil && f.Ledger.OnBase() {
		return false
	}
	p, _ := s.Plan()
	return p != nil && p.DoneCount() > 0
}

// isMerged reports whether a base branch has every tick of a plan for which mayBeMerged holds.
func (f *Finder) isMerged(s *Spec) bool {
	p, _ := s.Plan()
	texts, _ := f.Merged(p.Path) // if git cannot tell, the pointer stands
	return slices.ContainsFunc(texts, func(text string) bool {
		merged, _ := plan.Parse(p.Path, []byte(text))
		return merged.DoneCount() >= p.DoneCount()
	})
}
