// Package spec finds a repository's specs, and the one that the work at hand belongs to.
// A spec is one piece of planned work: a plan, a summary and escalations, any of which may be absent.
//
// Each function returns whatever could be read beside any fault.
package spec

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"planhooks/stdlib/internal/fsread"
	"planhooks/stdlib/plan"
)

// Finder finds the specs of one repository. It keeps what it has read, and is not safe for concurrent use.
type Finder struct {
	FS      fs.FS                               // rooted at the repository: the working tree or a revision
	Branch  string                              // "" when there is none
	Changed func() ([]string, error)            // the paths that this branch changed; costly, and may be nil
	Merged  func(file string) ([]string, error) // a file's texts on the base branches; costly, and may be nil
	Getenv  func(string) string                 // may be nil
	Ledger  Ledger                              // may be nil

	Root   string   // the folder that FS stands for, by which a prompt's absolute paths are read; may be ""
	Places []string // globs of further plan files, each of which passes plan.CheckPlace

	unconfirmed *Spec      // a pointer leads to it, but only git can tell whether its work is merged
	only        *Shortlist // nil if every spec is looked at
	specs       map[string]*Spec
	sources     lazy[*plan.Catalog]
	candidates  lazy[[]*Spec]
	named       lazy[[]*Spec]
	current     lazy[*Current]
	head        [512]byte // the buffer of firstBytes
}

// All returns every spec, ordered by slug.
func (f *Finder) All() ([]*Spec, error) {
	f.widen()
	specs, err := f.filter(f.exists)
	return union(specs, f.heldSpecs()), err
}

// Spec returns the spec with this slug, or nil.
func (f *Finder) Spec(slug string) (*Spec, error) {
	if s := f.inSpecsFolder(slug); s != nil {
		return s, nil
	}
	specs, err := f.All()
	specs = selected(specs, func(s *Spec) bool { return strings.EqualFold(s.Slug, slug) })
	if len(specs) != 1 {
		return nil, err
	}
	return specs[0], err
}

// WithActivePlan returns, without calling Changed, the specs that Current might give and whose plan is active or has a fault.
// A plan without a status is among them if it has open tasks, though it binds nothing unless it is current.
func (f *Finder) WithActivePlan() ([]*Spec, error) {
	return f.mightBeCurrent((*Spec).mayBind)
}

// MayHavePlan reports, without calling Changed or reading a plan, whether any spec might be current.
func (f *Finder) MayHavePlan() bool {
	specs, err := f.planCandidates()
	return len(specs) > 0 || err != nil
}

// planCandidates returns the specs that Current might give, without reading their plans.
func (f *Finder) planCandidates() ([]*Spec, error) {
	return f.mightBeCurrent(func(*Spec) bool { return true })
}

// mayBind reports whether the plan is active, or has a fault that hides its status.
func (s *Spec) mayBind() bool {
	if s.inactiveStatus() != "" {
		return false
	}
	p, err := s.Plan()
	return p != nil && p.Active() || err != nil && (p == nil || p.Status == "")
}

// Unlisted returns, without calling Changed, the paths that some active plan does not list.
// A plan with a fault lists none; the fault is reported once its spec is known to be current.
func (f *Finder) Unlisted(paths []string) ([]string, error) {
	specs, err := f.planCandidates()
	var unlisted []string
	for _, file := range paths {
		lacksFile := func(s *Spec) bool {
			if !s.mayBind() {
				return false
			}
			p, fault := s.Plan()
			return fault != nil || !p.Covers(file)
		}
		if slices.ContainsFunc(specs, lacksFile) {
			unlisted = append(unlisted, file)
		}
	}
	return unlisted, err
}

// WithPending returns, without calling Changed, the specs that might be current and whose escalations are pending or have a fault.
func (f *Finder) WithPending() ([]*Spec, error) {
	specs, err := f.WithEscalations()
	return selected(union(specs, f.heldSpecs()), func(s *Spec) bool {
		pending, err := s.Pending()
		return len(pending) > 0 || err != nil
	}), err
}

// mightBeCurrent filters the specs that are named, or all if none is. It never calls Changed.
func (f *Finder) mightBeCurrent(keep func(*Spec) bool) ([]*Spec, error) {
	named, err := f.namedSpecs()
	if len(named) > 0 {
		return selected(named, keep), err
	}
	specs, listErr := f.filter(keep)
	if f.unconfirmed != nil {
		specs = union(specs, selected([]*Spec{f.unconfirmed}, keep))
	}
	return specs, fsread.Join(err, listErr)
}

func (f *Finder) filter(keep func(*Spec) bool) ([]*Spec, error) {
	specs, err := f.candidateSpecs()
	return selected(specs, keep), err
}

func selected(specs []*Spec, keep func(*Spec) bool) []*Spec {
	var kept []*Spec
	for _, s := range specs {
		if keep(s) {
			kept = append(kept, s)
		}
	}
	return kept
}

// NewSpec returns the spec specs/<slug>, whether or not its folder exists yet. It is nil if no folder can have that name.
func (f *Finder) NewSpec(slug string) *Spec {
	if slug == "" || slug[0] == '.' || strings.ContainsAny(slug, `/\`) {
		return nil
	}
	return f.spec(slug)
}

func (f *Finder) spec(slug string) *Spec { return f.specAt(plan.SpecsFolder + "/" + slug) }

// SlugOf returns the slug of the spec that a file lies directly in.
func SlugOf(file string) string {
	if slug, inSpecs := strings.CutPrefix(path.Dir(file), plan.SpecsFolder+"/"); inSpecs {
		return slug
	}
	return path.Base(path.Dir(file))
}

// specAt returns the one Spec value for a folder.
func (f *Finder) specAt(specDir string) *Spec {
	if f.specs[specDir] == nil {
		if f.specs == nil {
			f.specs = map[string]*Spec{}
		}
		f.specs[specDir] = &Spec{Slug: SlugOf(specDir + "/"), Dir: specDir, specDir: specDir, finder: f}
	}
	return f.specs[specDir]
}

// inSpecsFolder looks at specs/<slug> and at nothing else.
func (f *Finder) inSpecsFolder(slug string) *Spec {
	if s := f.NewSpec(slug); s != nil && s.hasSpecDir() {
		return s
	}
	return nil
}

// exists rules out the candidates that hold nothing, such as a design note among superpowers' plans.
func (f *Finder) exists(s *Spec) bool {
	if s.hasSpecDir() || s.source != nil && (s.source.Finished || s.source.Dir != "") {
		return true
	}
	p, err := s.Plan()
	return p != nil || err != nil
}

// candidateSpecs lists what may be a spec, without opening any spec's folder.
func (f *Finder) candidateSpecs() ([]*Spec, error) {
	return f.candidates.get(func() ([]*Spec, error) {
		slugs, err := f.folderSlugs()
		var specs []*Spec
		inSpecs := map[string]bool{}
		for _, slug := range slugs {
			inSpecs[slug] = true
			specs = append(specs, f.spec(slug))
		}
		catalog, sourcesErr := f.catalog()
		for i, source := range catalog.Sources {
			s := f.spec(source.Slug)
			if s.source = &catalog.Sources[i]; !inSpecs[source.Slug] {
				s.Dir, specs = source.Dir, append(specs, s)
				s.listing.loaded = true // specs/<slug> is known to be absent
			}
		}
		slices.SortFunc(specs, func(a, b *Spec) int { return strings.Compare(a.Slug, b.Slug) })
		return specs, fsread.Join(err, sourcesErr)
	})
}

func (f *Finder) folderSlugs() ([]string, error) {
	if f.only != nil {
		return f.only.Slugs, nil
	}
	return f.slugsBelow("")
}

// slugsBelow lists the folders in specs/<parent>, and those in any that is named for a date.
func (f *Finder) slugsBelow(parent string) (slugs []string, err error) {
	entries, err := fsread.Entries(f.FS, path.Join(plan.SpecsFolder, parent))
	for _, entry := range entries {
		if !fsread.IsFolder(entry) {
			continue
		}
		slugs = append(slugs, path.Join(parent, entry.Name()))
		if parent == "" && plan.IsDate(entry.Name()) {
			dated, datedErr := f.slugsBelow(entry.Name())
			slugs, err = append(slugs, dated...), fsread.Join(err, datedErr)
		}
	}
	return slugs, err
}

func (f *Finder) catalog() (*plan.Catalog, error) {
	return f.sources.get(func() (*plan.Catalog, error) {
		if f.only != nil {
			return plan.CatalogOf(f.FS, f.only.Sources)
		}
		return plan.NewCatalog(f.FS, f.Places)
	})
}

// firstBytes returns what one read gives of a file, until the next call. It is empty if that fails.
func (f *Finder) firstBytes(name string) []byte {
	file, err := f.FS.Open(name)
	if err != nil {
		return nil
	}
	defer file.Close()
	size, _ := file.Read(f.head[:])
	return f.head[:size]
}
