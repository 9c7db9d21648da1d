package engine

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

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
		add := func(verdict, message string) {
			entries = append(entries, journal.Entry{
				Repo: outcome.repoRoot(), Branch: outcome.Branch, Host: e.event.Host, Session: e.event.Session,
				Event: outcome.Event, Rule: outcome.Rule, Verdict: verdict, Message: message,
			})
		}
		for _, text := range outcome.Printed {
			add(journal.Printed, text)
		}
		if outcome.Failure != nil && len(outcome.Findings) > 0 {
			add(journal.Failed, outcome.Failure.Error())
		}
		for _, finding := range outcome.Findings {
			if outcome.Failure == nil || finding.Kind.Traits().Stops {
				add(string(finding.Kind), e.withoutQuotes(outcome, finding.Text))
			}
		}
	}
	return journal.Append(entries)
}

// withoutQuotes leaves out what a person's own script may have quoted from a file.
// The built-in rules quote only after their first line, which is all that is logged.
func (e *Engine) withoutQuotes(outcome *Outcome, message string) string {
	rule := outcome.Settings
	if rule == nil || rule.Script == "" || outcome.Failure != nil {
		return message
	}
	own := []string{outcome.Branch, outcome.prefix(), fmt.Sprint(rule.Values(nil))}
	if source, _ := rule.Source(); source != nil {
		for _, chunk := range source.Chunks() {
			own = append(own, chunk.Text)
		}
	}
	return journal.OwnWords(message, strings.Join(own, "\n"), func(path string) bool {
		_, err := os.Lstat(files.Absolute(outcome.Root, path))
		isChanged := func(c event.Change) bool { return strings.HasSuffix(filepath.ToSlash(c.Path), path) }
		return err == nil || slices.ContainsFunc(e.event.Changes, isChanged)
	})
}
