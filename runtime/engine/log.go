package engine

import (
	"fmt"
	"path/filepath"
	"slices"

	"planhooks/runtime/event"
	"planhooks/runtime/journal"
	"planhooks/stdlib/files"
)

// Log adds what the rules said to the journal.
func (e *Engine) Log(report *Report) error {
	if e.NoWrites {
		return nil
	}
	var entries []journal.Entry
	for _, outcome := range report.Outcomes {
		add := func(verdict, message string, places []files.Place) {
			entries = append(entries, journal.Entry{
				Repo: outcome.repoRoot(), Branch: outcome.Branch, Host: e.event.Host, Session: e.event.Session,
				Event: outcome.Event, Tool: e.event.Tool, Command: e.event.Command, Paths: e.loggedPaths(outcome, places),
				Rule: outcome.Rule, Verdict: verdict, Message: message,
			})
		}
		for _, text := range outcome.Printed {
			add(journal.Printed, text, nil)
		}
		findings, prefix := outcome.Findings, ""
		if outcome.isOnTrial() {
			findings, prefix = outcome.Withheld, journal.Would
		}
		if outcome.Failure != nil && len(findings) > 0 {
			add(journal.Failed, outcome.Failure.Error(), nil)
		}
		for _, finding := range findings {
			if finding.Kind == event.Replace {
				finding.Text = fmt.Sprintf("The output is replaced by %d bytes.", len(finding.Text))
			}
			if outcome.Failure == nil || finding.Kind.Traits().Stops || finding.Kind.AmendsCall() {
				add(prefix+string(finding.Kind), finding.Text, finding.Places)
			}
		}
	}
	return journal.Append(entries)
}

// loggedPaths gives the files that the tool names, or else those that a finding is about, from the repo's root.
func (e *Engine) loggedPaths(outcome *Outcome, places []files.Place) (paths []string) {
	named := slices.Clone(e.event.Reads)
	for _, change := range e.event.Changes {
		named = append(named, change.Path)
	}
	for _, path := range named[:min(len(named), journal.MaxPaths)] {
		path = files.Resolve(files.Absolute(e.event.Dir, path))
		if relative, inside := files.Relative(outcome.repoRoot(), path); inside {
			path = relative
		}
		paths = append(paths, filepath.ToSlash(path))
	}
	if paths != nil {
		return paths
	}
	for _, place := range places {
		paths = append(paths, place.Path)
	}
	return slices.Compact(paths)
}
