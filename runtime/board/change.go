package board

import (
	"cmp"
	"context"
	"slices"

	"planhooks/runtime/journal"
	"planhooks/stdlib/escalation"
	"planhooks/stdlib/git"
	"planhooks/stdlib/plan"
	"planhooks/stdlib/planpage"
	"planhooks/stdlib/secret"
)

// change is a subject as the page shows it.
type change struct {
	Key                         string // unique on the board
	Name, Title, Reason, Status string
	Kind                        string // what it is, in a few words
	Branch, Worktree            string // Worktree only if it is another than the board's
	Here, Guessed               bool
	MergedIn                    string // the commit that brought its code to a base branch
	HeldOn                      []string

	Questions []question
	Decisions []escalation.Entry
	Hits      []hit
	Unowned   bool // it trips a blocking gate that the rules let pass, since it has no spec
	Work      *work
	Log       []journal.Entry
	Faults    faults

	// Only a spec with a lane has these.
	Lane, Declared plan.Lane
	Gauges         []gauge
	Reading        *reading
}

// facts are what a subject's files say. Each may be absent.
type facts struct {
	*subject
	summary    plan.Summary
	plan       *plan.Plan
	entries    []escalation.Entry
	unreadable error // the fault in its ESCALATIONS.md
	merge      git.Arrival
}

func newChange(ctx context.Context, s *subject, log hookLog, merges merges) *change {
	b, f := s.branch, facts{subject: s}
	if s.spec != nil && s.isIdle() {
		f.merge = merges[s.name()]
	}
	c := &change{Here: b.here && s.inWork, Guessed: s.guessed, HeldOn: s.heldOn, MergedIn: f.merge.Commit}
	if s.inWork || !b.here {
		c.Branch = b.shortRef()
	}
	if b.checkedOut && !b.here {
		c.Worktree = b.Root
	}
	switch {
	case s.spec != nil:
		c.readSpec(&f)
	case s.session:
		_, words := planpage.Title(secret.Mask(b.given.Title()))
		c.Name, c.Title, c.Kind, c.Status = b.Folder+words, b.given.Title(), sessionKind, "under way"
		if b.given.SessionPlan().Finished {
			c.Status = "finished"
		}
	default:
		c.Name, c.Title, c.Kind = b.Folder+b.label(), "Work without a plan", "no plan"
	}
	var err error
	c.Work, err = workOf(ctx, f)
	c.Faults.add(err)
	c.addAlarms(f)
	var logged bool
	if c.Log, logged = log.of(s); c.Lane != "" {
		c.Gauges = []gauge{flagGauge(f), confidenceGauge(f, c.Lane), blastGauge(c.Work), hookGauge(c.Log, logged)}
		c.Reading = c.read(f)
	}
	return c
}

func (c *change) readSpec(f *facts) {
	summary, summaryErr := f.spec.Summary()
	if summary != nil {
		f.summary = *summary
	}
	var planErr error
	f.plan, planErr = f.spec.Plan()
	f.entries, f.unreadable = f.spec.Escalations()
	c.Faults.add(summaryErr, planErr)
	c.Lane, _ = f.spec.Lane() // its faults are those above
	c.Name, c.Title, c.Declared, c.Reason = f.name(), f.spec.Slug, f.summary.Lane, f.summary.Reason
	if c.Kind = cmp.Or(string(c.Lane), "no lane"); f.plan != nil {
		c.Title, c.Status, c.Kind = cmp.Or(f.plan.Title, c.Title), string(f.plan.Status), cmp.Or(string(c.Lane), "plan")
	}
	if isMerged(f.merge, f.plan) && c.Status != string(plan.Shipped) {
		c.Status = merged
	}
}

const sessionKind = "session plan"

// merged is the status of a change whose plan does not say so itself.
const merged = "merged"

// Waits reports whether the change is stopped until a person acts.
func (c *change) Waits() bool { return len(c.Questions) > 0 }

// rejection gives the id of its last decided entry, if that was rejected.
func (c *change) rejection() string {
	if last := len(c.Decisions) - 1; last >= 0 && c.Decisions[last].Decision == escalation.Reject {
		return c.Decisions[last].ID
	}
	return ""
}

// urgency orders the list by the first of these that holds.
func (c *change) urgency() int {
	isOver := slices.Contains([]string{string(plan.Shipped), merged, "finished"}, c.Status)
	return slices.Index([]bool{
		c.Waits(), c.Unowned, c.Here && !isOver, c.Here, len(c.Faults) > 0, c.Branch != "", c.Status == string(plan.Active), !isOver, true,
	}, true)
}
