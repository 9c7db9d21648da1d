package board

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"planhooks/stdlib/escalation"
	"planhooks/stdlib/files"
	"planhooks/stdlib/risk"
)

// The states of a hit.
const (
	rejected  = "rejected"
	undecided = "undecided"
	softened  = "softened"
	approved  = "approved"
	narrowed  = "narrowed"
	passes    = "passes" // no rule minds it
)

// alarmEvidence is how many lines of evidence an alarm quotes.
const alarmEvidence = 5

// bySeverity lists those states, the most severe first.
var bySeverity = []string{rejected, undecided, softened, approved, narrowed, passes}

// hit is evidence that a gate tripped, and what the rules and a person make of it.
type hit struct{ Gate, Place, Evidence, State, Entry string }

// question is a reason for the alarm.
type question struct {
	Kind, ID, Place, Text string
	Details, Notes        []string
	Commands              []command
	HardGate              bool
}

// addAlarms sets the change's hits and decisions, and a question for each entry that waits and for all that the rules would stop.
func (c *change) addAlarms(f facts) {
	if f.unreadable != nil {
		var details faults
		details.add(f.unreadable)
		c.Questions = append(c.Questions, question{
			Kind: "Cannot be read", Text: "ESCALATIONS.md may hide a pending entry, and only a person may mend it.", Details: details,
		})
	}
	for _, e := range f.entries {
		switch {
		case e.Decision != escalation.Pending:
			c.Decisions = append(c.Decisions, e)
		case e.Lost:
			c.askAbout(f, waitsForPerson, &e, "It was removed from the file or altered, but nobody decided it.")
		case e.Unreadable != "":
			c.askAbout(f, waitsForPerson, &e, "Its decision does not count: "+e.Unreadable+".")
		default:
			c.askAbout(f, waitsForPerson, &e, "")
		}
	}
	if f.inWork && len(f.branch.hits) > 0 {
		c.addHits(f)
	}
	if where := f.branch.whereToAnswer(); where != "" && c.Waits() {
		c.Questions[0].Notes = append(slices.Clip(c.Questions[0].Notes), where)
	}
}

const waitsForPerson = "Waits for a person"

func (c *change) addHits(f facts) {
	b, rules := f.branch, f.branch.findings
	inForce, _ := b.plans.InForce()    // a spec's fault is shown with it
	unasked := map[string][]risk.Hit{} // by gate, those that a rule stops and no entry covers
	for _, h := range b.hits {
		entry, _ := inForce.EscalationFor(escalation.Hit{Gate: h.Gate, Path: h.Path, Name: h.Name})
		entry = cmp.Or(entry, &escalation.Entry{})
		state := stateOf(h, entry, rules)
		c.Hits = append(c.Hits, hit{h.Gate, place(h.Path, h.Line), h.Evidence, state, entry.ID})
		c.Unowned = c.Unowned || f.leads && b.enforced && h.Mode == risk.Block && b.current == nil && !rules.stopCommit
		switch isAsked := slices.ContainsFunc(c.Questions, func(q question) bool { return q.ID == entry.ID }); {
		case rules.stopping(h) == nil || entry.Decision == escalation.Pending:
		case state == rejected && !isAsked && f.spec != nil && entry.Path == f.spec.EscalationsPath():
			c.askAbout(f, "Not approved", entry, "The change is still there. Have it taken out, or decide again.")
		case state == undecided && f.leads:
			unasked[h.Gate] = append(unasked[h.Gate], h)
		}
	}
	for _, gate := range slices.Sorted(maps.Keys(unasked)) {
		c.askAboutGate(f, gate, unasked[gate])
	}
	if f.leads && rules.stopCommit && !c.Waits() {
		c.Questions = append(c.Questions, question{Kind: "Stopped", Text: "The rules would stop a commit of this work.", Notes: rules.stops})
	}
	slices.SortStableFunc(c.Hits, func(a, b hit) int { return slices.Index(bySeverity, a.State) - slices.Index(bySeverity, b.State) })
}

// stateOf puts a name to what the rules said of a hit. A rule that stops a commit need not list every hit, so the others stay undecided.
func stateOf(h risk.Hit, entry *escalation.Entry, rules findings) string {
	isStopped := rules.stopping(h) != nil || (rules.stopCommit && h.Mode != risk.Warn)
	switch {
	case entry.Decision == escalation.Approve:
		return approved
	case entry.Decision == escalation.Narrow:
		return narrowed
	case isStopped && (entry.Decision == escalation.Reject || entry.Decision == escalation.Answered):
		return rejected
	case isStopped:
		return undecided
	case h.Mode == risk.Warn || rules.mention(h):
		return softened
	}
	return passes
}

// askAboutGate is for hits that have no entry yet. Its notes are the next steps that the rules give.
func (c *change) askAboutGate(f facts, gate string, hits []risk.Hit) {
	q := question{Kind: "Hard gate tripped", ID: gate, Text: "No person has decided on this change.", HardGate: true, Commands: f.commandsForGate(gate)}
	var evidence []string
	for _, h := range hits {
		evidence = append(evidence, gate+": "+place(h.Path, h.Line))
	}
	q.Details = firstOf(evidence)
	for _, finding := range f.branch.findings.stopping(hits[0]) {
		finding.Text = finding.Text[strings.LastIndex(finding.Text, "\n")+1:]
		q.Notes = append(q.Notes, finding.String())
	}
	c.Questions = append(c.Questions, q)
}

func (c *change) askAbout(f facts, kind string, e *escalation.Entry, note string) {
	q := question{Kind: kind, ID: e.ID, Place: place(f.branch.Folder+e.Path, e.Line), HardGate: e.IsHardGate(), Text: e.Question}
	var obstacle string
	if len(c.Questions) < maxListed { // the others are only counted
		q.Commands, obstacle = f.commandsForEntry(e)
	}
	q.Notes = slices.DeleteFunc([]string{note, obstacle}, func(text string) bool { return text == "" })
	options := e.Options
	if len(q.Commands) > 0 && len(e.LetteredOptions()) > 0 {
		options = nil // each stands beside its command
	}
	q.Details = slices.DeleteFunc(slices.Concat([]string{e.Context}, firstOf(e.Evidence), options), func(detail string) bool {
		choice, _, _ := strings.Cut(detail, " — ")
		return detail == "" || slices.ContainsFunc(q.Commands, func(c command) bool { return c.Choice == choice })
	})
	c.Questions = append(c.Questions, q)
}

func firstOf(evidence []string) []string {
	if len(evidence) > alarmEvidence {
		return append(evidence[:alarmEvidence:alarmEvidence], "and more")
	}
	return evidence
}

func place(path string, line int) string { return files.Place{Path: path, Line: line}.String() }
