package board

import (
	"maps"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"planhooks/stdlib/escalation"
	"planhooks/stdlib/files"
	"planhooks/stdlib/risk"
	"planhooks/stdlib/secret"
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

// byGravity lists those states, the gravest first.
var byGravity = []string{rejected, undecided, softened, approved, narrowed, passes}

// hit is evidence that a gate tripped, and what the rules and a person make of it.
type hit struct{ Gate, Place, Evidence, State, Entry string }

// question is a reason for the alarm.
type question struct {
	Kind, ID, Place, Text string
	Details, Notes        []string
	Commands              []command
	HardGate              bool
}

type command struct{ Decision, Effect, Line string }

// addAlarms sets the change's hits, and a question for each entry that waits and for all that the rules would stop.
func (c *change) addAlarms(f facts) {
	for _, e := range f.entries {
		if e.Decision == escalation.Pending && e.Lost {
			c.askAbout("Waits for a person", e, "It was removed from the file or altered, but nobody decided it.")
		} else if e.Decision == escalation.Pending {
			c.askAbout("Waits for a person", e, e.Unreadable)
		}
	}
	c.Tripped = map[string]string{}
	if f.branch == nil || f.branch.dryRun == nil {
		return
	}
	rules := indexFindings(f.branch.dryRun)
	var hits []hit
	unasked := map[string][]risk.Hit{} // by gate, those that a rule stops and no entry covers
	for _, h := range f.branch.hits {
		var entry escalation.Entry
		if f.spec != nil {
			if found, _ := f.spec.EscalationFor(escalation.Hit{Gate: h.Gate, Path: h.Path, Name: h.Name}); found != nil { // newChange has its faults
				entry = *found
			}
		}
		state := stateOf(h, entry, rules)
		hits = append(hits, hit{h.Gate, place(h.Path, h.Line), secret.Mask(h.Evidence), state, entry.ID})
		switch isAsked := entry.ID != "" && slices.ContainsFunc(c.Questions, func(q question) bool { return q.ID == entry.ID }); {
		case isAsked || rules.stopping(h) == nil:
		case state == rejected:
			c.askAbout("Rejected", entry, "The change is still there. Have it taken out, or decide again.")
		case state == undecided:
			unasked[h.Gate] = append(unasked[h.Gate], h)
		}
	}
	for _, gate := range slices.Sorted(maps.Keys(unasked)) {
		c.askAboutGate(gate, unasked[gate], rules)
	}
	slices.SortStableFunc(hits, func(a, b hit) int { return slices.Index(byGravity, a.State) - slices.Index(byGravity, b.State) })
	for _, h := range slices.Backward(hits) {
		c.Tripped[h.Gate] = h.State
	}
	c.Hits = hits
}

// stateOf puts a name to what the rules said of a hit. A rule that stops a commit need not list every hit, so the others stay undecided.
func stateOf(h risk.Hit, entry escalation.Entry, rules findings) string {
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
func (c *change) askAboutGate(gate string, hits []risk.Hit, rules findings) {
	q := question{Kind: "Hard gate tripped", ID: gate, Text: "No person has decided on this change.", HardGate: true}
	var evidence []string
	for _, h := range hits {
		evidence = append(evidence, gate+": "+place(h.Path, h.Line))
	}
	q.Details = firstOf(evidence)
	for _, finding := range rules.stopping(hits[0]) {
		finding.Text = finding.Text[strings.LastIndex(finding.Text, "\n")+1:]
		q.Notes = append(q.Notes, finding.String())
	}
	if c.Slug != "" {
		q.Commands = c.commandsFor(gate, true)
	}
	// A decision on a gate is for the branch that is checked out.
	for i := range q.Commands {
		if !c.Here && c.Worktree == "" {
			q.Commands[i].Line = "git switch " + quote(c.Branch) + " && " + q.Commands[i].Line
		}
	}
	c.Questions = append(c.Questions, q)
}

func (c *change) askAbout(kind string, e escalation.Entry, note string) {
	q := question{
		Kind: kind, ID: e.ID, Place: place(e.Path, e.Line), HardGate: e.IsHardGate(),
		Text: secret.Mask(e.Question), Commands: c.commandsFor(e.ID, e.IsHardGate()),
	}
	if note != "" {
		q.Notes = []string{secret.Mask(note)}
	}
	for _, detail := range slices.Concat([]string{e.Context}, firstOf(e.Evidence), e.Options) {
		decision, _, _ := strings.Cut(detail, " — ")
		repeatsCommand := slices.ContainsFunc(q.Commands, func(c command) bool { return c.Decision == decision })
		if detail != "" && !repeatsCommand {
			q.Details = append(q.Details, secret.Mask(detail))
		}
	}
	c.Questions = append(c.Questions, q)
}

// commandsFor gives the ways to decide on an entry or a gate.
func (c *change) commandsFor(id string, isHardGate bool) []command {
	commands := []command{
		{Decision: "approve", Effect: "go on"},
		{Decision: "narrow", Effect: "go on, within limits"},
		{Decision: "reject", Effect: "do not go on"},
	}
	if isHardGate {
		commands[0].Effect, commands[1].Effect = "go on in the high-risk lane", "keep the lane, for these files only"
	}
	for i, choice := range commands {
		commands[i].Line = "planhooks decide " + quote(id) + " " + choice.Decision + " --spec " + quote(c.Slug)
		if c.Worktree != "" {
			commands[i].Line = "cd " + quote(c.Worktree) + " && " + commands[i].Line
		}
	}
	return commands
}

func firstOf(evidence []string) []string {
	if len(evidence) > alarmEvidence {
		return append(evidence[:alarmEvidence:alarmEvidence], "and more")
	}
	return evidence
}

func place(path string, line int) string { return files.Place{Path: path, Line: line}.String() }

func quote(word string) string {
	quoted, _ := syntax.Quote(word, syntax.LangBash) // it refuses only a NUL, which no name holds
	return quoted
}
