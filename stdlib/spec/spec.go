package spec

import (
	"cmp"
	"slices"

	"planhooks/stdlib/escalation"
	"planhooks/stdlib/internal/fsread"
	"planhooks/stdlib/plan"
)

// Spec is one piece of planned work. It reads each of its files when first asked.
// Its summary and escalations are in specs/<slug>/, even if another tool keeps its plan.
type Spec struct {
	Slug string // <name>, or <date>/<name> where specs/ is sorted by date
	Dir  string // specs/<slug>, or else the plan tool's folder; "" for a plan that is a lone file

	finder      *Finder
	specDir     string       // specs/<slug>, which may not exist
	source      *plan.Source // where another tool keeps its plan; set once the specs are listed
	listing     lazy[[]string]
	inactive    lazy[plan.Status]
	summary     lazy[*plan.Summary]
	plan        lazy[*plan.Plan]
	escalations lazy[[]escalation.Entry]
}

type lazy[T any] struct {
	value  T
	err    error
	loaded bool
}

func (l *lazy[T]) get(load func() (T, error)) (T, error) {
	if !l.loaded {
		l.value, l.err = load()
		l.loaded = true
	}
	return l.value, l.err
}

// Summary returns the spec's SUMMARY.md.
func (s *Spec) Summary() (*plan.Summary, error) {
	return s.summary.get(func() (*plan.Summary, error) { return load(s, plan.SummaryFile, plan.ParseSummary) })
}

// Escalations returns the entries of the spec's ESCALATIONS.md, as they count.
func (s *Spec) Escalations() ([]escalation.Entry, error) {
	entries, err := s.WrittenEscalations()
	if ledger := s.finder.Ledger; ledger != nil {
		entries = ledger.Correct(s.EscalationsPath(), entries)
	}
	return entries, err
}

// WrittenEscalations returns the entries as the file has them.
func (s *Spec) WrittenEscalations() ([]escalation.Entry, error) {
	return s.escalations.get(func() ([]escalation.Entry, error) { return load(s, escalation.File, escalation.Parse) })
}

// EscalationsPath returns where the spec's ESCALATIONS.md is, or is to be written.
func (s *Spec) EscalationsPath() string {
	name, _ := s.find(escalation.File)
	return cmp.Or(name, s.specDir+"/"+escalation.File)
}

// Pending returns the escalations that wait for a person.
func (s *Spec) Pending() ([]escalation.Entry, error) {
	all, err := s.Escalations()
	var pending []escalation.Entry
	for _, e := range all {
		if e.Decision == escalation.Pending {
			pending = append(pending, e)
		}
	}
	return pending, err
}

// Lane returns the effective lane: the declared one, or high-risk while the approval of a hard gate holds.
func (s *Spec) Lane() (plan.Lane, error) {
	summary, summaryErr := s.Summary()
	escalations, escalationsErr := s.Escalations()
	err := fsread.Join(summaryErr, escalationsErr)
	for _, e := range escalations {
		if e.Decision == escalation.Approve && e.IsHardGate() {
			coverage, coverageErr := s.finder.coverage(&e)
			if err = fsread.Join(err, coverageErr); coverage == escalation.AllFiles {
				return plan.HighRisk, err
			}
		}
	}
	if summary == nil {
		return "", err
	}
	return summary.Lane, err
}

// Plan returns the spec's PLAN.md, else its tasks.md, else the plan that another tool keeps under the same name.
func (s *Spec) Plan() (*plan.Plan, error) {
	return s.plan.get(func() (*plan.Plan, error) {
		p, err := load(s, plan.LaneFile, plan.Parse)
		// spec-kit's plan.md has neither status nor tasks, and is no lane plan.
		if p == nil && err != nil || p != nil && (p.Status != "" || len(p.Tasks) > 0) {
			return p, err
		}
		if name, err := s.find(plan.TasksFile); err != nil {
			return nil, err
		} else if name != "" {
			return plan.Read(s.finder.FS, name)
		}
		if p != nil && p.StandsAlone() {
			return p, err
		}
		_, err = s.finder.candidateSpecs()
		if s.source == nil {
			return nil, err
		}
		return s.source.Read(s.finder.FS)
	})
}

func (s *Spec) entries() ([]string, error) {
	return s.listing.get(func() ([]string, error) { return fsread.Names(s.finder.FS, s.specDir) })
}

// hasSpecDir tells a spec's folder from others under specs/, such as those of a test suite.
func (s *Spec) hasSpecDir() bool {
	entries, err := s.entries()
	return err != nil || slices.ContainsFunc(entries, fsread.IsMarkdown)
}

func (s *Spec) find(name string) (string, error) {
	entries, err := s.entries()
	if err != nil {
		return "", err
	}
	return fsread.Find(entries, s.specDir, name)
}

func load[T any](s *Spec, name string, parse func(string, []byte) (T, error)) (T, error) {
	name, err := s.find(name)
	if name == "" {
		var absent T
		return absent, err
	}
	return fsread.Parse(s.finder.FS, name, parse)
}

// inactiveStatus returns the status of a plan that is known not to be active without parsing it, else "".
func (s *Spec) inactiveStatus() plan.Status {
	status, _ := s.inactive.get(func() (plan.Status, error) {
		if s.source != nil && s.source.Finished {
			return plan.Shipped, nil
		} else if s.Dir != s.specDir {
			return "", nil
		}
		return plan.InactiveStatus(s.finder.firstBytes(s.specDir + "/" + plan.LaneFile)), nil
	})
	return status
}
