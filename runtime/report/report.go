// Package report sets a plan beside what happened, for status, report and the board. The facts
// come from package progress, as those of the rules do; here they are only gathered and worded.
package report

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"planhooks/runtime/workspace"
	"planhooks/stdlib/escalation"
	"planhooks/stdlib/git"
	"planhooks/stdlib/progress"
	"planhooks/stdlib/risk"
	"planhooks/stdlib/secret"
	"planhooks/stdlib/spec"
	"planhooks/stdlib/testdiff"
)

// Report is a plan beside a diff. Its texts are masked.
type Report struct {
	Plan    *Standing `json:"plan"` // nil if there is none
	Changed []string  `json:"changed"`

	Scope

	Dropped  []Rewording `json:"dropped"`
	Reworded []Rewording `json:"reworded"`

	Checks       []Check     `json:"checks"`
	Weakened     []Weakening `json:"tests_weakened"`
	Dependencies []Hit       `json:"new_dependencies"`
	Gates        []Hit       `json:"gates"`
	Decisions    []Decision  `json:"decisions"`
}

// Rewording is what became of a task since work began.
type Rewording struct {
	ID     string `json:"id"`
	Before string `json:"before"`
	After  string `json:"after,omitempty"`
}

// Weakening is a test that the diff removes, skips or makes the only one to run.
type Weakening struct {
	Path string       `json:"path"`
	Line int          `json:"line"`
	Name string       `json:"name"`
	How  testdiff.How `json:"how"`
}

// Hit is a hard gate that the diff trips, or a dependency that it adds.
type Hit struct {
	Gate     string `json:"gate"`
	Path     string `json:"path"`
	Line     int    `json:"line,omitempty"`
	Evidence string `json:"evidence"`
	Name     string `json:"name,omitempty"`
	Entry    string `json:"entry,omitempty"` // the id of the escalation that applies
}

// Decision is an escalation and its answer.
type Decision struct {
	ID       string              `json:"id"`
	Path     string              `json:"path"`
	Question string              `json:"question"`
	Decision escalation.Decision `json:"decision"`
	Answer   string              `json:"answer,omitempty"`
	Note     string              `json:"note,omitempty"`
	By       string              `json:"by,omitempty"`
}

// subject is the work that a report is about.
type subject struct {
	*workspace.Workspace
	finder   *spec.Finder
	tracker  *progress.Tracker
	work     *progress.Work // nil without a plan
	from, to string         // commits; from is "" before the first
	changes  []git.Change
}

// OfWork reports on all that the branch has done since it left its base, committed or not. On a base
// branch that is what has happened since the session began its plan. A plan's fault comes beside the report.
func OfWork(ctx context.Context, w *workspace.Workspace) (*Report, error) {
	s := subject{Workspace: w, finder: w.Plans(ctx, w.Branch()), tracker: w.NewTracker("", true), to: "HEAD"}
	s.work = s.tracker.Latest(s.finder)
	var err error
	if s.from, err = w.Git.Fork(ctx); err == nil && s.work != nil && s.work.Start() != "" && w.Git.IsBase(ctx, w.Branch()) {
		start, _ := w.Git.MergeBase(ctx, s.work.Start(), s.from) // that commit may be gone
		s.from = cmp.Or(start, s.from)
	}
	if err == nil {
		s.changes, err = w.Git.WorkSince(ctx, s.from)
	}
	if err != nil {
		return nil, err
	}
	return s.report(ctx)
}

// OfRange reports on what B has done since it left A, by the plans that B has. Sessions
// and checks tell of the working tree, so they count only if B is checked out.
func OfRange(ctx context.Context, w *workspace.Workspace, revisions, branch string) (*Report, error) {
	top := workspace.Open(w.Root)
	commits, err := top.Git.Range(ctx, revisions)
	if err != nil {
		return nil, err
	}
	s := subject{to: commits.To}
	if commits.From != "" {
		if s.from, err = w.Git.MergeBase(ctx, commits.From, commits.To); err != nil {
			return nil, err
		}
	}
	if s.changes, err = w.Git.Between(ctx, s.from, s.to); err != nil {
		return nil, err
	}
	if s.Workspace, err = top.AtRange(ctx, commits); err != nil {
		return nil, err
	} else if w.Folder != "" {
		s.Workspace = s.NestedAt(w.Root)
	}
	s.finder, s.tracker = s.Plans(ctx, cmp.Or(branch, w.Branch())), w.NewTracker("", true)
	if head, _ := w.Git.Head(ctx); head != s.to {
		s.tracker.IgnoreLog()
	}
	s.work = s.tracker.Latest(s.finder)
	return s.report(ctx)
}

func (s *subject) report(ctx context.Context) (*Report, error) {
	r := &Report{}
	for _, change := range s.changes {
		if r.Changed = append(r.Changed, change.Path); change.OldPath != "" {
			r.Changed = append(r.Changed, change.OldPath)
		}
	}
	err := errors.Join(s.addPlan(ctx, r), s.addWeakened(ctx, r), s.addGates(ctx, r), s.tracker.Fault)
	r.Changed, r.Planned, r.Untouched, r.Mentioned = masked(r.Changed), masked(r.Planned), masked(r.Untouched), masked(r.Mentioned)
	r.Outside, r.MaybeOutside, r.Dropped, r.Reworded = masked(r.Outside), masked(r.MaybeOutside), orEmpty(r.Dropped), orEmpty(r.Reworded)
	r.Weakened, r.Dependencies, r.Gates, r.Decisions = orEmpty(r.Weakened), orEmpty(r.Dependencies), orEmpty(r.Gates), orEmpty(r.Decisions)
	return r, err
}

func masked(texts []string) []string {
	texts = orEmpty(texts)
	for i := range texts {
		texts[i] = secret.Mask(texts[i])
	}
	return texts
}

func (s *subject) addPlan(ctx context.Context, r *Report) (err error) {
	if s.work == nil {
		ran, err := s.tracker.RanChecks(ctx)
		r.Checks = ChecksOf(ran)
		return err
	}
	r.Plan, err = StandingOf(ctx, s.work)
	r.Checks, r.Scope = r.Plan.Checks, ScopeOf(s.work, r.Changed, s.tracker.Code.Filter(r.Changed))
	for _, p := range s.work.Plans {
		difference := s.work.SinceStart(ctx, p, s.from, s.to)
		for _, task := range difference.Dropped {
			r.Dropped = append(r.Dropped, Rewording{ID: task.ID, Before: secret.Mask(task.Title)})
		}
		for _, change := range difference.Reworded {
			r.Reworded = append(r.Reworded, Rewording{change.After.ID, secret.Mask(change.Before.Title), secret.Mask(change.After.Title)})
		}
	}
	return err
}

func (s *subject) addWeakened(ctx context.Context, r *Report) error {
	var changes []*git.Change
	for i, change := range s.changes {
		if testdiff.Reads(change.Path) {
			changes = append(changes, &s.changes[i])
		}
	}
	texts, err := s.Git.Texts(ctx, changes)
	var compared []testdiff.File
	for i, text := range texts {
		if text != nil {
			compared = append(compared, testdiff.File{Path: changes[i].Path, Old: joined(text.Old), New: joined(text.New)})
		}
	}
	for _, test := range testdiff.Compare(compared) {
		r.Weakened = append(r.Weakened, Weakening{test.Path, test.Line, secret.Mask(test.Name), test.How})
	}
	return err
}

func joined(lines []git.Line) string {
	var text strings.Builder
	for _, line := range lines {
		text.WriteString(line.Text + "\n")
	}
	return text.String()
}

func (s *subject) addGates(ctx context.Context, r *Report) error {
	hits, err := s.Hits(ctx, git.NewCommit(s.Git, s.changes), true)
	inForce, _ := s.finder.InForce() // a fault in the entries is named below
	for _, h := range hits {
		hit := Hit{Gate: h.Gate, Path: h.Path, Line: h.Line, Evidence: secret.Mask(h.Evidence), Name: secret.Mask(h.Name)}
		if entry, _ := inForce.EscalationFor(escalation.Hit{Gate: h.Gate, Path: h.Path, Name: h.Name, Line: h.Line, Evidence: h.Evidence}); entry != nil {
			hit.Entry = entry.ID
		}
		if h.Name != "" {
			r.Dependencies = append(r.Dependencies, hit)
		}
		if h.Name == "" || h.Mode != risk.Warn {
			r.Gates = append(r.Gates, hit)
		}
	}
	current, _ := s.finder.Current()
	if current == nil || current.Guessed {
		return err
	}
	for _, own := range current.Specs {
		entries, fault := own.Escalations()
		err = errors.Join(err, fault)
		for _, e := range slices.DeleteFunc(slices.Clone(entries), func(e escalation.Entry) bool { return e.Decision == escalation.Withdrawn }) {
			r.Decisions = append(r.Decisions, Decision{e.ID, e.Path, secret.Mask(e.Question), e.Decision, secret.Mask(e.Answer), secret.Mask(e.Note), secret.Mask(e.DecidedBy)})
		}
	}
	return err
}
