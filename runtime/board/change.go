package board

import (
	"cmp"
	"fmt"
	"slices"

	"planhooks/stdlib/escalation"
	"planhooks/stdlib/plan"
	"planhooks/stdlib/secret"
)

// change is a spec as the page shows it, or a branch's work that has no spec.
type change struct {
	Slug, Title, Reason, Status, Progress string
	Branch, Worktree                      string // Worktree only if it is another than the board's
	Here, Guessed, Known                  bool   // Known: git has told what it changes
	Lane, Declared                        plan.Lane
	Stages                                map[string]progress
	Hits                                  []hit
	Tripped                               map[string]string // by gate, the gravest state of its hits
	Questions                             []question
	Gauges                                []gauge
	Meter                                 meter
	Faults                                faults
}

// facts are what a spec's files say. Each may be absent.
type facts struct {
	subject
	summary plan.Summary
	plan    *plan.Plan
	entries []escalation.Entry
}

func newChange(s subject, log hookLog) *change {
	c, f := &change{Title: "Work without a spec"}, facts{subject: s}
	if s.spec != nil {
		summary, summaryErr := s.spec.Summary()
		if summary != nil {
			f.summary = *summary
		}
		var planErr, entriesErr error
		f.plan, planErr = s.spec.Plan()
		f.entries, entriesErr = cmp.Or(s.tracked, s.spec).Escalations()
		c.Faults.add(summaryErr, planErr, entriesErr)
		c.Lane, _ = s.spec.Lane() // its faults are those above
		c.Slug, c.Title, c.Declared, c.Reason = s.spec.Slug, s.spec.Slug, f.summary.Lane, secret.Mask(f.summary.Reason)
	}
	if p := f.plan; p != nil {
		c.Title, c.Status, c.Progress = cmp.Or(secret.Mask(p.Title), c.Title), string(p.Status), f.tasksDone()
	}
	if b := s.branch; b != nil {
		c.Branch, c.Here, c.Guessed, c.Known = b.name, b.here, s.guessed, b.work != nil
		if b.worktree != nil && !b.here {
			c.Worktree = b.worktree.Root
		}
	}
	c.addAlarms(f)
	c.Stages = f.stages(c.Waits())
	c.Gauges = []gauge{flagGauge(f), confidenceGauge(f), blastGauge(f), hookGauge(log.of(s))}
	c.Meter = c.meter(f)
	return c
}

func (f facts) tasksDone() string {
	if f.plan == nil || len(f.plan.Tasks) == 0 {
		return ""
	}
	text := fmt.Sprintf("%d of %d tasks done", f.plan.DoneCount(), len(f.plan.Tasks))
	if f.plan.DoneIsEstimate {
		text += " (an estimate)"
	}
	return text
}

// Waits reports whether the change is stopped until a person acts.
func (c *change) Waits() bool { return len(c.Questions) > 0 }

// urgency orders the list of specs by the first of these that holds.
func (c *change) urgency() int {
	shipped := c.Status == string(plan.Shipped)
	return slices.Index([]bool{c.Waits(), c.Here, len(c.Faults) > 0, c.Branch != "", c.Status == string(plan.Active), !shipped, true}, true)
}

// meter is the risk at a glance, from 0 to riskFlags.
type meter struct {
	Level int    `json:"level"`
	Word  string `json:"word"`
}

func (c *change) meter(f facts) meter {
	flags := min(len(f.summary.Flags), riskFlags)
	switch {
	case slices.ContainsFunc(c.Questions, func(q question) bool { return q.HardGate }):
		return meter{riskFlags, "hard gate"}
	case c.Lane == plan.HighRisk || flags > normalFlags:
		return meter{max(flags, 7), "high"}
	case c.Lane == plan.Normal || flags > tinyFlags:
		return meter{4, "moderate"}
	case c.Lane == plan.Tiny || f.summary.Flags != nil:
		return meter{1, "low"}
	}
	return meter{0, "unknown"}
}

// Reading is what the page's script needs to draw the change on the lanes and gates.
func (c *change) Reading() any {
	return map[string]any{
		"lane": c.Lane, "stages": c.Stages, "tripped": c.Tripped, "known": c.Known, "waits": c.Waits(), "meter": c.Meter,
	}
}
