package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"planhooks/runtime/cmdline"
	"planhooks/runtime/report"
	"planhooks/stdlib/checkout"
	"planhooks/stdlib/escalation"
	"planhooks/stdlib/plan"
	"planhooks/stdlib/spec"
)

func statusCommand() *cmdline.Command {
	return &cmdline.Command{
		Name:        "status",
		Usage:       "show where the work stands: plan, checks, lane and pending escalations",
		Description: examples("planhooks status", "planhooks status --all --json", "planhooks status --plan"),
		Flags: []cmdline.Flag{
			{Name: "all", Usage: "every spec, not just the current one"},
			{Name: "json", Usage: "print JSON"},
			{Name: "plan", Usage: "print the text of the plan from the agent's plan mode"},
		},
		Action: runStatus,
	}
}

type specStatus struct {
	Slug       string      `json:"slug"`
	Lane       *plan.Lane  `json:"lane"`
	Confidence *string     `json:"confidence"`
	Flags      []string    `json:"flags"`
	Pending    []string    `json:"pending"`
	Plan       *planStatus `json:"plan"`

	waiting []escalation.Entry
}

type planStatus struct {
	Path     string       `json:"path"`
	Status   *plan.Status `json:"status"`
	Tasks    int          `json:"tasks"`
	Done     int          `json:"done"`
	Unknown  int          `json:"unknown,omitempty"`
	Verified int          `json:"verified,omitempty"`
	Files    []string     `json:"files"`

	source *plan.Plan
}

// runStatus shows all that can be read, and then fails on the files that cannot.
func runStatus(ctx context.Context, command *cmdline.Command) error {
	w, err := nearest()
	if err != nil {
		return err
	}
	finder, tracker := w.Plans(ctx, w.Branch()), w.NewTracker("", true)
	given, _ := tracker.LatestGiven(finder)
	if command.Bool("plan") {
		if given == nil || given.SessionPlan() == nil {
			return errors.New("no session here has a plan from plan mode")
		}
		say("%s", given.SessionPlan().Text)
		return nil
	}
	specs, err := listSpecs(ctx, w.Checkout, command.Bool("all"))
	faults, statuses := []error{err}, []specStatus{}
	for _, s := range specs {
		status, err := statusOf(s)
		if p := status.Plan; p != nil && p.Done > 0 {
			standing, fault := report.StandingOf(ctx, tracker.Of(finder, p.source))
			p.Verified, err = standing.Verified(), errors.Join(err, fault)
		}
		faults, statuses = append(faults, err), append(statuses, status)
	}
	all := map[string]any{"specs": statuses}
	var session *report.Standing
	if given != nil {
		session, err = report.StandingOf(ctx, given)
		all["session_plan"], faults = session, append(faults, err)
	}
	if command.Bool("json") {
		return errors.Join(append(faults, sayJSON(all))...)
	}
	if session != nil {
		showSessionPlan(session, statuses)
	}
	for _, status := range statuses {
		status.show()
	}
	if len(statuses) == 0 && command.Bool("all") {
		say("There are no specs. One starts with specs/<slug>/SUMMARY.md.")
	} else if len(statuses) == 0 && session == nil {
		say("No spec belongs to this branch. `planhooks status --all` lists them all.")
	}
	return errors.Join(faults...)
}

func showSessionPlan(s *report.Standing, specs []specStatus) {
	say("%s  the session's plan", bold.paint(s.Title))
	if source := cmp.Or(s.File, "plan mode"); s.Finished {
		say("  from %s, finished; `planhooks status --plan` prints it", source)
	} else if s.Session {
		say("  from %s, under way; `planhooks status --plan` prints it", source)
	}
	isListed := func(path string) bool {
		return slices.ContainsFunc(specs, func(status specStatus) bool { return status.Plan != nil && status.Plan.Path == path })
	}
	if len(s.Paths) == 1 && isListed(s.Paths[0]) {
		say("  %s, as below", s.Paths[0])
	} else if len(s.Paths) > 0 {
		say("  %s: %s", strings.Join(s.Paths, ", "), s.Progress())
		if next := s.Next; next != nil {
			say("  next: %s", plan.Label(next.ID, next.Title))
		}
	}
	if len(s.Checks) > 0 {
		say("  last check: %s: %s", s.Checks[0].Command, s.Checks[0].Outcome())
	}
}

func listSpecs(ctx context.Context, repo *checkout.Checkout, all bool) ([]*spec.Spec, error) {
	plans := repo.Plans(ctx, repo.Branch())
	if all {
		return plans.All()
	}
	var specs []*spec.Spec
	current, err := plans.Current()
	if current != nil {
		specs = current.Specs
	}
	blocking, _ := plans.Blocking()
	for _, s := range blocking.Specs {
		if pending, fault := s.Pending(); (len(pending) > 0 || fault != nil) && !slices.Contains(specs, s) {
			specs = append(specs, s)
		}
	}
	return specs, err
}

func statusOf(s *spec.Spec) (specStatus, error) {
	summary, summaryErr := s.Summary()
	waiting, escalationsErr := s.Pending()
	p, planErr := s.Plan()
	lane, _ := s.Lane() // its faults are those of the summary and the escalations
	status := specStatus{Slug: s.Slug, Lane: orNull(lane), Pending: []string{}, waiting: waiting}
	if summary != nil {
		status.Confidence, status.Flags = orNull(summary.Confidence), summary.Flags
	}
	for _, entry := range waiting {
		status.Pending = append(status.Pending, entry.ID)
	}
	if p != nil {
		status.Plan = &planStatus{
			Path: p.Path, Status: orNull(p.Status), Tasks: len(p.Tasks), Done: p.DoneCount(), Unknown: p.UnknownCount(),
			Files: append([]string{}, p.Files...), source: p,
		}
	}
	return status, errors.Join(summaryErr, escalationsErr, planErr)
}

func (s specStatus) show() {
	facts := []string{"no lane"}
	if s.Lane != nil {
		facts[0] = string(*s.Lane) + " lane"
	}
	if s.Confidence != nil {
		facts = append(facts, *s.Confidence+" confidence")
	}
	if len(s.Flags) > 0 {
		facts = append(facts, "flags: "+strings.Join(s.Flags, ", "))
	}
	say("%s  %s", bold.paint(s.Slug), strings.Join(facts, ", "))
	if p := s.Plan; p != nil {
		progress := fmt.Sprintf("%d of %s done", p.Done, count(p.Tasks, "task"))
		if p.Verified > 0 {
			progress += fmt.Sprintf(", %d verified", p.Verified)
		}
		if p.Unknown > 0 {
			progress += fmt.Sprintf(", %d unknown", p.Unknown)
		}
		if p.Status != nil {
			progress = string(*p.Status) + ", " + progress
		}
		say("  %s: %s, %s", p.Path, progress, count(len(p.Files), "file"))
		if next := p.source.NextOpen(); next != nil && p.source.Active() {
			label := "next"
			if next.Unknown {
				label = "not known to be done"
			}
			say("  %s: %s", label, plan.Label(next.ID, next.Title))
		}
	}
	for _, entry := range s.waiting {
		say("  %s %s:%d: %s", yellow.paint(entry.ID+" waits for a person"), entry.Path, entry.Line, entry.Question)
		for _, option := range entry.LetteredOptions() {
			say("    %s", option)
		}
		if entry.Lost {
			say("    it was removed from the file or altered, but nobody decided it")
		} else if entry.Unreadable != "" {
			say("    its decision does not count: %s", entry.Unreadable)
		}
		say("    planhooks decide %s %s --spec %s", entry.ID, strings.Join(entry.Choices(), "|"), s.Slug)
	}
}
