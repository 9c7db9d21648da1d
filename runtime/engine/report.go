package engine

import (
	"errors"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"planhooks/runtime/config"
	"planhooks/runtime/event"
	"planhooks/stdlib/files"
	"planhooks/stdlib/git"
)

// Outcome is what came of one rule on one trigger.
type Outcome struct {
	Rule, Event  string
	Settings     *config.Rule // nil for what planhooks itself says
	Root, Branch string
	Folder       string // the workspace's
	Skipped      string // the key that did not match; "" if the rule ran
	Findings     []event.Finding
	HeldBack     []event.Finding // reminders that were heard lately
	Withheld     []event.Finding // what a rule in the mode log would have said or done
	Failure      error           // not masked
	Printed      []string
	Notes        []string // for explain: what a dry run left undone, an approval that did not count
	Took         time.Duration
	OnRewritten  bool // it is about the call as a rule has rewritten it

	byStatus bool
	marked   []markedReminder
}

// prefix starts each message of a subfolder's rule, since its paths count from that folder.
func (o *Outcome) prefix() string {
	if o.Folder == "" {
		return ""
	}
	return "In " + o.Folder + ": "
}

// isOnTrial reports whether the rule is in the mode log, and so must have no effect.
func (o *Outcome) isOnTrial() bool { return o.Settings != nil && o.Settings.Mode == config.Log }

// repoRoot is the root of the workspace that the rule's own is nested in, if it is.
func (o *Outcome) repoRoot() string {
	return filepath.Join(o.Root, strings.Repeat("../", strings.Count(o.Folder, "/")))
}

// Report is the outcome of each rule that listens to an event, in manifest order.
type Report struct{ Outcomes []*Outcome }

// Verdict merges the findings.
func (r *Report) Verdict() (verdict event.Verdict) {
	type identity struct {
		kind       event.Kind
		rule, text string
	}
	seen := map[identity]bool{}
	for _, outcome := range r.Outcomes {
		_, unpredictable := errors.AsType[*git.UnpredictableError](outcome.Failure)
		for _, finding := range outcome.Findings {
			key := identity{finding.Kind, finding.Rule, finding.Text}
			if unpredictable {
				key.rule, key.text = "", strings.TrimPrefix(key.text, outcome.prefix()) // every commit rule says the same
			}
			// A subfolder's rule need not repeat the repo's.
			unprefixed := key
			unprefixed.text = strings.TrimPrefix(key.text, outcome.prefix())
			if !seen[key] && !seen[unprefixed] && !r.isSaidByAnother(finding) {
				seen[key] = true
				verdict.Findings = append(verdict.Findings, finding)
				verdict.ByStatus = verdict.ByStatus || (outcome.byStatus && finding.Kind == event.Deny)
			}
		}
	}
	return verdict
}

// isSaidByAnother reports whether another rule stops the action with the same first line, for the same places or more.
// If both name the same places, the earlier rule's finding is kept.
func (r *Report) isSaidByAnother(finding event.Finding) bool {
	if !finding.Kind.Traits().Stops {
		return false
	}
	opening, _, hasMore := strings.Cut(finding.Text, "\n")
	isEarlier := true
	for _, outcome := range r.Outcomes {
		isEarlier = isEarlier && outcome.Rule != finding.Rule
		for _, other := range outcome.Findings {
			isAlike := other.Text == finding.Text || len(finding.Places) > 0 && strings.HasPrefix(other.Text, opening+"\n")
			if hasMore && isAlike && other.Rule != finding.Rule && other.Kind == finding.Kind &&
				hasPlaces(other, finding.Places) && (isEarlier || !hasPlaces(finding, other.Places)) {
				return true
			}
		}
	}
	return false
}

func hasPlaces(finding event.Finding, places []files.Place) bool {
	known := map[string]bool{}
	for _, place := range finding.Places {
		known[place.String()] = true
	}
	return !slices.ContainsFunc(places, func(place files.Place) bool { return !known[place.String()] })
}

func (r *Report) approves() bool { return slices.ContainsFunc(r.Outcomes, (*Outcome).approves) }

func (o *Outcome) approves() bool { return slices.ContainsFunc(o.Findings, isApproval) }

func isApproval(finding event.Finding) bool { return finding.Kind == event.Allow }

// approvesAll reports whether each repo has a manifest that approves its part, and nothing went unchecked.
func (r *Report) approvesAll(scopes []*scope) bool {
	for _, scope := range scopes {
		approved := slices.ContainsFunc(r.Outcomes, func(o *Outcome) bool { return o.repoRoot() == scope.Root && o.approves() })
		if !approved && scope.Folder == "" && !scope.triggers[0].allElsewhere || scope.parseErr != nil {
			return false
		}
	}
	return !slices.ContainsFunc(r.Outcomes, func(o *Outcome) bool { return o.Failure != nil && !o.isOnTrial() })
}

func (r *Report) dropApprovals() {
	for _, outcome := range r.Outcomes {
		if outcome.approves() {
			outcome.Findings = slices.DeleteFunc(outcome.Findings, isApproval)
			outcome.Notes = append(outcome.Notes,
				"its approval does not count, since a rule failed, asks or rewrites, or part of the action is not approved")
		}
	}
}
