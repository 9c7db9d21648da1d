package board

import (
	"fmt"
	"io/fs"
	"slices"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"planhooks/stdlib/escalation"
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
)

// alarmEvidence is how many lines of evidence an alarm quotes.
const alarmEvidence = 5

// byGravity lists those states, the gravest first.
var byGravity = []string{rejected, undecided, softened, approved, narrowed}

// hit is evidence that a gate tripped, and what a person made of it.
type hit struct{ Gate, Place, Evidence, State, Entry string }

// question is a reason for the alarm.
type question struct {
	Kind, ID, Place, Text, Note string
	Details                     []string
	Commands                    []command
	HardGate                    bool
}

type command struct{ Decision, Effect, Line string }

// judge sets the change's hits, and a question for all that stops it.
func (c *change) judge(f facts) {
	for _, e := range f.entries {
		if e.Decision == escalation.Pending {
			c.ask("Waits for a person", e, e.Unreadable)
		}
	}
	c.Tripped = map[string]string{}
	if f.branch == nil {
		return
	}
	var hits []hit
	var unasked []risk.Hit
	rejections := map[string]bool{}
	for _, h := range f.branch.hits {
		var entry *escalation.Entry
		if f.spec != nil {
			entry, _ = f.spec.EscalationFor(escalation.Hit{Gate: h.Gate, Path: h.Path, Name: h.Name}) // newChange has its faults
		}
		shown := hit{Gate: h.Gate, Place: place(h.Path, h.Line), Evidence: secret.Mask(h.Evidence), State: stateOf(h, entry)}
		if e := entry; e != nil {
			shown.Entry = e.ID
			if shown.State == rejected && !rejections[e.ID] {
				rejections[e.ID] = true
				c.ask("Rejected", *e, "The change is still there. Have it taken out, or decide again.")
			}
		} else if shown.State == undecided {
			unasked = append(unasked, h)
		}
		hits = append(hits, shown)
	}
	slices.SortStableFunc(hits, func(a, b hit) int { return slices.Index(byGravity, a.State) - slices.Index(byGravity, b.State) })
	for _, h := range slices.Backward(hits) {
		c.Tripped[h.Gate] = h.State
	}
	c.Hits = excerptOf(hits)
	if len(unasked) > 0 {
		c.foresee(f, unasked)
	}
}

func stateOf(h risk.Hit, entry *escalation.Entry) string {
	if entry == nil {
		entry = &escalation.Entry{}
	}
	switch {
	case entry.Decision == escalation.Approve:
		return approved
	case entry.Decision == escalation.Narrow:
		return narrowed
	case h.Mode == risk.Warn:
		return softened
	case entry.Decision == escalation.Reject || entry.Decision == escalation.Answered:
		return rejected
	}
	return undecided
}

// foresee asks about hits that no entry covers, in the words of the entry that their commit will open.
func (c *change) foresee(f facts, hits []risk.Hit) {
	const kind = "Hard gate tripped"
	note := "No spec covers this work. Write specs/<slug>/SUMMARY.md with a lane; its commit then opens an escalation."
	if f.spec != nil {
		entry, err := nextEntry(f, hits)
		if err == nil {
			c.ask(kind, entry, "This entry is not written yet: escalation-gate, if it is on, opens it at the next commit. "+
				"The commands work from then on.")
			return
		}
		c.Faults.add(err)
		note = "Mend ESCALATIONS.md, so that the next commit can open an entry."
	}
	c.Questions = append(c.Questions, question{Kind: kind, Text: "No person has decided on this change.", Note: note, HardGate: true})
}

func nextEntry(f facts, hits []risk.Hit) (escalation.Entry, error) {
	var request escalation.Request
	var evidence []string
	for _, h := range excerptOf(hits).Items {
		if last := len(request.Gates) - 1; last < 0 || request.Gates[last].Name != h.Gate {
			request.Gates = append(request.Gates, escalation.Gate{Name: h.Gate})
		}
		gate := &request.Gates[len(request.Gates)-1]
		gate.Files = append(gate.Files, h.Path)
		evidence = append(evidence, h.Gate+": "+place(h.Path, h.Line))
	}
	name := f.spec.EscalationsPath()
	old, _ := fs.ReadFile(f.fsys, name) // it may be absent
	updated, id, err := escalation.Open(old, f.spec.Slug, request)
	if err != nil {
		return escalation.Entry{}, fmt.Errorf("%s: %w", name, err)
	}
	entries, _ := escalation.Parse(name, updated)
	at := slices.IndexFunc(entries, func(e escalation.Entry) bool { return e.ID == id })
	if at < 0 {
		return escalation.Entry{}, fmt.Errorf("%s: an entry added at its end could not be read", name)
	}
	return escalation.Entry{ID: id, Path: name, Question: entries[at].Question, Trigger: entries[at].Trigger, Evidence: evidence}, nil
}

func (c *change) ask(kind string, e escalation.Entry, note string) {
	q := question{
		Kind: kind, ID: e.ID, Place: place(e.Path, e.Line), HardGate: e.IsHardGate(),
		Text: secret.Mask(e.Question), Note: secret.Mask(note),
	}
	q.Commands = []command{
		{Decision: "approve", Effect: "go on"},
		{Decision: "narrow", Effect: "go on, within limits"},
		{Decision: "reject", Effect: "do not go on"},
	}
	evidence := e.Evidence
	if len(evidence) > alarmEvidence {
		evidence = append(evidence[:alarmEvidence:alarmEvidence], "and more")
	}
	for _, detail := range slices.Concat([]string{e.Context}, evidence, e.Options) {
		decision, _, _ := strings.Cut(detail, " — ")
		repeatsCommand := slices.ContainsFunc(q.Commands, func(c command) bool { return c.Decision == decision })
		if detail != "" && !repeatsCommand {
			q.Details = append(q.Details, secret.Mask(detail))
		}
	}
	if q.HardGate {
		q.Commands[0].Effect, q.Commands[1].Effect = "go on in the high-risk lane", "keep the lane, for these files only"
	}
	for i, choice := range q.Commands {
		line := "planhooks decide " + quote(e.ID) + " " + choice.Decision + " --spec " + quote(c.Slug)
		if c.Worktree != "" {
			line = "cd " + quote(c.Worktree) + " && " + line
		}
		q.Commands[i].Line = line
	}
	c.Questions = append(c.Questions, q)
}

func quote(word string) string {
	quoted, _ := syntax.Quote(word, syntax.LangBash) // it refuses only a NUL, which no name holds
	return quoted
}

func place(path string, line int) string {
	if line == 0 {
		return path
	}
	return path + ":" + strconv.Itoa(line)
}
