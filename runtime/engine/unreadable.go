package engine

import (
	"context"
	"slices"
	"strings"

	"planhooks/runtime/config"
	"planhooks/runtime/event"
)

// reportUnreadable speaks of a command line that could not be read to its end. The person is
// asked if a rule would stop what its words suggest. Otherwise a reminder is enough.
func (e *Engine) reportUnreadable(ctx context.Context, scopes []*scope, report *Report) {
	at := slices.IndexFunc(scopes, func(s *scope) bool { return s.parseErr != nil })
	if at < 0 || event.PhaseOf(e.event.Name) != event.BeforeTool {
		return
	}
	s := scopes[at]
	text := "This command line cannot be read to its end, so the rules saw only part of it: " + s.parseErr.Error()
	outcome := &Outcome{Rule: OwnName, Event: e.event.Name, Root: s.Root, Folder: s.Folder}
	if missed := e.stopsOfGuess(ctx, report.Verdict()); missed != "" {
		text += "\nIts words reach these rules. Mend the line or split it into plain commands, and they can judge it." + missed
		e.addFinding(outcome, message{kind: event.Ask, text: text})
	} else if slices.ContainsFunc(s.rules, e.readsLine) {
		e.addFinding(outcome, message{kind: event.Context, text: text, once: true})
		e.addFinding(outcome, message{kind: event.Notify, text: text, once: true})
	} else {
		return
	}
	outcome.Branch = s.Branch()
	report.Outcomes = append(report.Outcomes, outcome)
}

// stopsOfGuess gives a line for each rule that stops a guess at the command line in a dry run, and has not stopped the line itself.
func (e *Engine) stopsOfGuess(ctx context.Context, verdict event.Verdict) (lines string) {
	stopped := map[string]bool{OwnName: true}
	for _, finding := range verdict.Findings {
		if finding.Kind == event.Deny {
			return ""
		}
		stopped[finding.Rule] = stopped[finding.Rule] || finding.Kind.Traits().Stops
	}
	options := e.Options
	options.NoWrites, options.NoPrograms = true, true
	dryRun := New(e.event, options)
	dryRun.guessesLine = true
	guessed, err := dryRun.Judge(ctx)
	if err != nil {
		return ""
	}
	for _, finding := range guessed.Verdict().Findings {
		if finding.Kind.Traits().Stops && !stopped[finding.Rule] {
			stopped[finding.Rule] = true
			first, _, _ := strings.Cut(finding.Text, "\n")
			lines += "\n- " + finding.Rule + ": " + first
		}
	}
	return lines
}

// readsLine reports whether it takes the whole command line to tell if a rule matches.
func (e *Engine) readsLine(rule *config.Rule) bool {
	if (rule.EnforcedOn(event.PreCommit) || rule.EnforcedOn(event.PrePush)) && strings.Contains(e.event.Command, "git ") {
		return true
	}
	return rule.EnforcedOn(event.PreToolUse) && len(rule.Commands)+len(rule.Paths) > 0 && rule.MatchesTool(event.Bash)
}
