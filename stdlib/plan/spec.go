package plan

import (
	"bytes"
	"cmp"
	"io/fs"
	"path"
	"slices"
	"strings"
)

const (
	summaryFile     = "SUMMARY.md"
	planFile        = "PLAN.md"
	escalationsFile = "ESCALATIONS.md"
	tasksFile       = "tasks.md"
)

// Spec is one piece of planned work. It reads each of its files when first asked.
// Its summary and escalations are in specs/<slug>/, even if another tool keeps its plan.
type Spec struct {
	Slug string // <name>, or <date>/<name> where specs/ is sorted by date
	Dir  string // specs/<slug>, or else the plan tool's folder; "" for a plan that is a lone file

	workspace   *Workspace
	home        string
	listing     lazy[[]string]
	dormant     lazy[Status]
	summary     lazy[*Summary]
	plan        lazy[*Plan]
	escalations lazy[[]Escalation]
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
func (s *Spec) Summary() (*Summary, error) {
	return s.summary.get(func() (*Summary, error) { return load(s, summaryFile, ParseSummary) })
}

// Escalations returns the entries of the spec's ESCALATIONS.md, as they count.
func (s *Spec) Escalations() ([]Escalation, error) {
	entries, err := s.WrittenEscalations()
	if ledger := s.workspace.Ledger; ledger != nil {
		entries = ledger.Correct(s.EscalationsPath(), entries)
	}
	return entries, err
}

// WrittenEscalations returns the entries as the file has them.
func (s *Spec) WrittenEscalations() ([]Escalation, error) {
	return s.escalations.get(func() ([]Escalation, error) { return load(s, escalationsFile, ParseEscalations) })
}

// EscalationsPath returns where the spec's ESCALATIONS.md is, or is to be written.
func (s *Spec) EscalationsPath() string {
	name, _ := s.find(escalationsFile)
	return cmp.Or(name, s.home+"/"+escalationsFile)
}

// Pending returns the escalations that wait for a person.
func (s *Spec) Pending() ([]Escalation, error) {
	all, err := s.Escalations()
	var pending []Escalation
	for _, e := range all {
		if e.Decision == Pending {
			pending = append(pending, e)
		}
	}
	return pending, err
}

// Lane returns the effective lane: the declared one, or high-risk while the approval of a hard gate holds.
func (s *Spec) Lane() (Lane, error) {
	summary, summaryErr := s.Summary()
	escalations, escalationsErr := s.Escalations()
	err := join(summaryErr, escalationsErr)
	for _, e := range escalations {
		if e.Decision == Approve && e.IsHardGate() {
			reach, reachErr := s.workspace.reach(&e)
			if err = join(err, reachErr); reach == Whole {
				return HighRisk, err
			}
		}
	}
	if summary == nil {
		return "", err
	}
	return summary.Lane, err
}

// Plan returns the spec's PLAN.md, else its tasks.md, else the plan that another tool keeps under the same name.
func (s *Spec) Plan() (*Plan, error) {
	return s.plan.get(func() (*Plan, error) {
		p, err := load(s, planFile, ParsePlan)
		// spec-kit's plan.md has neither status nor tasks, and is no lane plan.
		if p == nil && err != nil || p != nil && (p.Status != "" || len(p.Tasks) > 0) {
			return p, err
		}
		if tasks, err := load(s, tasksFile, ParsePlan); tasks != nil || err != nil {
			return tasks, err
		}
		if p != nil && p.StandsAlone() {
			return p, err
		}
		return s.workspace.toolPlan(s.Slug)
	})
}

// StandsAlone tells a plan from spec-kit's plan.md, which is only prose beside a tasks.md.
func (p *Plan) StandsAlone() bool {
	return p.Status != "" || len(p.Tasks) > 0 || path.Base(p.Path) == planFile
}

func (s *Spec) entries() ([]string, error) {
	return s.listing.get(func() ([]string, error) { return listNames(s.workspace.FS, s.home) })
}

// hasHome tells a spec's folder from others under specs/, such as those of a test suite.
func (s *Spec) hasHome() bool {
	entries, err := s.entries()
	return err != nil || slices.ContainsFunc(entries, isMarkdown)
}

func isMarkdown(name string) bool { return strings.EqualFold(path.Ext(name), ".md") }

func (s *Spec) find(name string) (string, error) {
	entries, err := s.entries()
	if err != nil {
		return "", err
	}
	return findFile(entries, s.home, name)
}

func load[T any](s *Spec, name string, parse func(string, []byte) (T, error)) (T, error) {
	name, err := s.find(name)
	if name == "" {
		var absent T
		return absent, err
	}
	return parseFile(s.workspace.FS, name, parse)
}

func parseFile[T any](fsys fs.FS, name string, parse func(string, []byte) (T, error)) (T, error) {
	data, err := read(fsys, name, maxFileBytes+1)
	if err != nil {
		var unread T
		return unread, err
	}
	return parse(name, data)
}

// dormantStatus returns the status of a PLAN.md whose first bytes show that it is not active, else "".
func (s *Spec) dormantStatus() Status {
	status, _ := s.dormant.get(func() (Status, error) {
		file, err := s.workspace.FS.Open(s.home + "/" + planFile)
		if err != nil {
			return "", err
		}
		defer file.Close()
		head := s.workspace.head[:]
		size, _ := file.Read(head) // a short or failed read only means that the whole file is parsed
		return statusInHead(head[:size]), nil
	})
	return status
}

// statusInHead knows only the plainest spelling, and leaves all others to the parser.
func statusInHead(head []byte) Status {
	header, _, closed := bytes.Cut(head, []byte("\n---"))
	if !closed || !bytes.HasPrefix(header, []byte("---")) || bytes.Count(header, []byte("status")) != 1 {
		return ""
	}
	_, value, _ := bytes.Cut(header, []byte("\nstatus: "))
	value, _, _ = bytes.Cut(value, []byte("\n"))
	for _, status := range []Status{Shipped, Proposed, Paused} {
		if string(bytes.TrimSpace(value)) == string(status) {
			return status
		}
	}
	return ""
}
