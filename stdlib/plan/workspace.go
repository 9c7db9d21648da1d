package plan

import (
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"
)

// SpecsFolder holds the specs of the lane workflow.
const SpecsFolder = "specs"

// Folders returns the folders in which specs live.
func Folders() []string {
	folders := []string{SpecsFolder}
	for _, tool := range toolFolders {
		folders = append(folders, tool.dir)
	}
	return folders
}

// Workspace finds the specs of one repository. It keeps what it has read, and is not safe for concurrent use.
type Workspace struct {
	FS      fs.FS                    // rooted at the repository: the working tree or a revision
	Branch  string                   // "" when there is none
	Changed func() ([]string, error) // the paths that this branch changed; costly, and may be nil
	Getenv  func(string) string      // may be nil
	Ledger  Ledger                   // may be nil

	specs      map[string]*Spec
	sources    lazy[[]source]
	candidates lazy[[]*Spec]
	named      lazy[[]*Spec]
	current    lazy[*Current]
	head       [512]byte // shared by all reads of a plan's first bytes
}

// All returns every spec, ordered by slug.
func (w *Workspace) All() ([]*Spec, error) {
	specs, err := w.filter(w.exists)
	return union(specs, w.heldSpecs()), err
}

// Spec returns the spec with this slug, or nil.
func (w *Workspace) Spec(slug string) (*Spec, error) {
	if s := w.inSpecsFolder(slug); s != nil {
		return s, nil
	}
	specs, err := w.All()
	specs = selected(specs, func(s *Spec) bool { return strings.EqualFold(s.Slug, slug) })
	if len(specs) != 1 {
		return nil, err
	}
	return specs[0], err
}

// WithActivePlan returns, without calling Changed, the specs that might be current and whose plan is active or has a fault.
// A plan without a status is among them if it has open tasks, though it binds nothing unless it is current.
func (w *Workspace) WithActivePlan() ([]*Spec, error) {
	return w.prefilter(func(s *Spec) bool {
		if s.dormantStatus() != "" {
			return false
		}
		p, err := s.Plan()
		return p != nil && p.Active() || err != nil && (p == nil || p.Status == "")
	})
}

// Unlisted returns, without calling Changed, the paths that some active plan does not list.
// A plan with a fault lists none; the fault is reported once its spec is known to be current.
func (w *Workspace) Unlisted(paths []string) ([]string, error) {
	specs, err := w.WithActivePlan()
	var unlisted []string
	for _, file := range paths {
		lacksFile := func(s *Spec) bool {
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
func (w *Workspace) WithPending() ([]*Spec, error) {
	specs, err := w.WithEscalations()
	return selected(union(specs, w.heldSpecs()), func(s *Spec) bool {
		pending, err := s.Pending()
		return len(pending) > 0 || err != nil
	}), err
}

func (w *Workspace) prefilter(keep func(*Spec) bool) ([]*Spec, error) {
	named, err := w.namedSpecs()
	if len(named) > 0 {
		return selected(named, keep), err
	}
	specs, listErr := w.filter(keep)
	return specs, join(err, listErr)
}

func (w *Workspace) filter(keep func(*Spec) bool) ([]*Spec, error) {
	specs, err := w.candidateSpecs()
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

// join is errors.Join that names a fault once, however many ways it was reached.
func join(a, b error) error {
	if b == nil || errors.Is(a, b) {
		return a
	}
	if a == nil {
		return b
	}
	return errors.Join(a, b)
}

// NewSpec returns the spec specs/<slug>, whether or not its folder exists yet. It is nil if no folder can have that name.
func (w *Workspace) NewSpec(slug string) *Spec {
	if slug == "" || slug[0] == '.' || strings.ContainsAny(slug, `/\`) {
		return nil
	}
	return w.spec(slug)
}

func (w *Workspace) spec(slug string) *Spec { return w.specAt(SpecsFolder + "/" + slug) }

// SlugOf returns the slug of the spec that a file lies directly in.
func SlugOf(file string) string {
	if slug, inSpecs := strings.CutPrefix(path.Dir(file), SpecsFolder+"/"); inSpecs {
		return slug
	}
	return path.Base(path.Dir(file))
}

// specAt returns the one Spec value for a folder.
func (w *Workspace) specAt(home string) *Spec {
	if w.specs[home] == nil {
		if w.specs == nil {
			w.specs = map[string]*Spec{}
		}
		w.specs[home] = &Spec{Slug: SlugOf(home + "/"), Dir: home, home: home, workspace: w}
	}
	return w.specs[home]
}

// inSpecsFolder looks at specs/<slug> and at nothing else.
func (w *Workspace) inSpecsFolder(slug string) *Spec {
	if s := w.NewSpec(slug); s != nil && s.hasHome() {
		return s
	}
	return nil
}

// exists rules out the candidates that hold nothing, such as a design note among superpowers' plans.
func (w *Workspace) exists(s *Spec) bool {
	if s.hasHome() || s.Dir != s.home && s.Dir != "" {
		return true
	}
	p, err := s.Plan()
	return p != nil || err != nil
}

// candidateSpecs lists what may be a spec, without opening any spec's folder.
func (w *Workspace) candidateSpecs() ([]*Spec, error) {
	return w.candidates.get(func() ([]*Spec, error) {
		slugs, err := w.slugsBelow("")
		var specs []*Spec
		homes := map[string]bool{}
		for _, slug := range slugs {
			homes[slug] = true
			specs = append(specs, w.spec(slug))
		}
		sources, sourcesErr := w.toolSources()
		for _, source := range sources {
			if homes[source.slug] {
				continue
			}
			s := w.spec(source.slug)
			if s.Dir = source.path; source.isFile {
				s.Dir = ""
			}
			specs = append(specs, s)
		}
		slices.SortFunc(specs, func(a, b *Spec) int { return strings.Compare(a.Slug, b.Slug) })
		return specs, join(err, sourcesErr)
	})
}

// slugsBelow lists the folders in specs/<parent>, and those in any that is named for a date.
func (w *Workspace) slugsBelow(parent string) (slugs []string, err error) {
	entries, err := list(w.FS, path.Join(SpecsFolder, parent))
	for _, entry := range entries {
		if !isFolder(entry) {
			continue
		}
		slugs = append(slugs, path.Join(parent, entry.Name()))
		if parent == "" && isDate(entry.Name()) {
			dated, datedErr := w.slugsBelow(entry.Name())
			slugs, err = append(slugs, dated...), join(err, datedErr)
		}
	}
	return slugs, err
}

func isFolder(entry fs.DirEntry) bool {
	linked := entry.Type()&fs.ModeSymlink != 0 && !isMarkdown(entry.Name())
	return (entry.IsDir() || linked) && entry.Name()[0] != '.'
}
