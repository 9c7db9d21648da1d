package engine

import (
	"errors"
	"slices"
	"time"

	"planhooks/runtime/config"
	"planhooks/runtime/event"
	"planhooks/stdlib/git"
)

// Outcome is what came of one rule on one occasion.
type Outcome struct {
	Rule, Event  string
	Settings     *config.Rule // nil for what planhooks itself says
	Root, Branch string
	Skipped      string // the key that did not match; "" if the rule ran
	Findings     []event.Finding
	HeldBack     []event.Finding // reminders that were heard lately
	Failure      error           // not masked
	Printed      []string
	Notes        []string // for explain: what a dry run left undone, an approval that did not count
	Took         time.Duration

	byStatus bool
	claims   []claim
}

// Report is the outcome of each rule that listens to an event, in manifest order.
type Report struct{ Outcomes []*Outcome }

// Verdict merges the findings.
func (r *Report) Verdict() (verdict event.Verdict) {
	seen := map[event.Finding]bool{}
	for _, outcome := range r.Outcomes {
		_, unpredictable := errors.AsType[*git.UnpredictableError](outcome.Failure)
		for _, finding := range outcome.Findings {
			key := finding
			if unpredictable {
				key.Rule = "" // every commit rule says the same
			}
			if !seen[key] {
				seen[key] = true
				verdict.Findings = append(verdict.Findings, finding)
				verdict.ByStatus = verdict.ByStatus || (outcome.byStatus && finding.Kind == event.Deny)
			}
		}
	}
	return verdict
}

func (r *Report) approves() bool { return slices.ContainsFunc(r.Outcomes, (*Outcome).approves) }

func (o *Outcome) approves() bool { return slices.ContainsFunc(o.Findings, isApproval) }

func isApproval(finding event.Finding) bool { return finding.Kind == event.Allow }

// approvesAll reports whether each workspace approves its part, and nothing went unchecked.
func (r *Report) approvesAll(scopes []*scope) bool {
	for _, scope := range scopes {
		approved := slices.ContainsFunc(r.Outcomes, func(o *Outcome) bool { return o.Root == scope.Root && o.approves() })
		if !approved || scope.unread != nil {
			return false
		}
	}
	return !slices.ContainsFunc(r.Outcomes, func(o *Outcome) bool { return o.Failure != nil })
}

func (r *Report) dropApprovals() {
	for _, outcome := range r.Outcomes {
		if outcome.approves() {
			outcome.Findings = slices.DeleteFunc(outcome.Findings, isApproval)
			outcome.Notes = append(outcome.Notes,
				"its approval does not count, since a rule failed or asks, or part of the action is not approved")
		}
	}
}
