package engine

import (
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"planhooks/runtime/config"
	"planhooks/runtime/event"
	"planhooks/stdlib"
	"planhooks/stdlib/files"
	"planhooks/stdlib/secret"
)

// Limits on what one rule can say, far above what any host delivers.
const (
	maxPerKind = 200
	maxPlaces  = 10_000 // of one finding
	maxText    = 64 << 10
)

// message is what a rule says, before it is masked and perhaps held back.
type message struct {
	kind   event.Kind
	text   string
	places []files.Place
	once   bool           // a reminder is held back if it was heard lately
	final  bool           // at a stop, it counts only if the turn ends
	key    string         // what a reminder is known by, if not by its text
	fields map[string]any // of a rewrite
}

// Say implements stdlib.Engine.
func (r *run) Say(said stdlib.Message) {
	kind := r.rule.InMode(event.Kind(said.Kind))
	if kind.Traits().NeedsCover && !r.covers() {
		r.note("its approval does not count, since its paths and commands do not cover the whole action")
		return
	}
	r.add(message{
		kind: kind, text: said.Text, places: r.fromRepoRoot(said.Places), key: said.Key,
		once: r.remindsOnce() && !said.Final, final: said.Final,
	})
}

func (r *run) add(said message) {
	r.record(func() {
		if r.counts == nil {
			r.counts = map[event.Kind]int{}
		}
		if r.counts[said.kind]++; r.counts[said.kind] <= maxPerKind {
			r.said = append(r.said, said)
		}
	})
}

// remindsOnce reports whether a reminder is held back when it repeats. A program's failure is by default not,
// since silence would suggest that it has passed. Nor is a message in the mode log, so that the log counts each match.
func (r *run) remindsOnce() bool {
	if r.rule.Run != nil && r.rule.Repeat == "" {
		return false
	}
	return r.rule.Repeat != config.Always && (r.rule.RunsLua() || r.rule.Mode != config.Log)
}

// fromRepoRoot turns paths that are relative to a subfolder's manifest into paths from the repo's root.
func (r *run) fromRepoRoot(places []files.Place) []files.Place {
	places = slices.Clone(places[:min(len(places), maxPlaces)])
	for i, place := range places {
		if !filepath.IsAbs(place.Path) {
			places[i].Path = path.Join(r.outcome.Folder, place.Path)
		}
	}
	return places
}

// Print implements stdlib.Engine.
func (r *run) Print(text string) {
	r.record(func() {
		if len(r.outcome.Printed) < maxPerKind {
			r.outcome.Printed = append(r.outcome.Printed, sanitized(text))
		}
	})
}

func (r *run) note(text string) {
	r.record(func() {
		if len(r.outcome.Notes) < maxPerKind {
			r.outcome.Notes = append(r.outcome.Notes, sanitized(text))
		}
	})
}

// close keeps a rule that is stuck from changing its outcome any more.
func (r *run) close() { r.record(func() { r.closed = true }) }

func (r *run) record(change func()) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if !r.closed {
		change()
	}
}

// collectFindings turns what the rule said into its findings.
func (r *run) collectFindings() {
	for _, row := range event.Kinds {
		if extra := r.counts[row.Kind] - maxPerKind; extra > 0 {
			r.said = append(r.said, message{kind: row.Kind, text: fmt.Sprintf("… and %d more.", extra), once: true})
		}
	}
	for _, said := range r.said {
		r.engine.addFinding(&r.outcome, said)
	}
	if len(r.said) > 0 || len(r.outcome.Printed) > 0 {
		r.outcome.Branch = r.trigger.branch()
		r.outcome.byStatus = r.rule.DeniesByStatus()
	}
}

// addFinding masks a message, and adds it to the outcome's findings or to those that are held back.
func (e *Engine) addFinding(outcome *Outcome, said message) {
	finding := event.Finding{Rule: outcome.Rule, Kind: said.kind, Text: said.text, Fields: said.fields}
	if said.kind != event.Replace { // that text stands for a tool's output, whole and as the rule wants it
		finding.Text = outcome.prefix() + sanitized(said.text)
	}
	for _, p := range said.places {
		p.Path, p.Label, p.Detail = sanitized(p.Path), sanitized(p.Label), sanitized(p.Detail)
		finding.Places = append(finding.Places, p)
	}
	outOfRetries := e.isOutOfRetries(outcome)
	if outOfRetries && finding.Kind.Traits().Stops {
		finding.Kind, said.once, said.final = event.Notify, false, true
	}
	if said.final {
		e.stop.finals = append(e.stop.finals, finding.String())
	}
	switch {
	case outOfRetries && finding.Kind == event.Context || e.holdsBack(outcome, finding, said):
		outcome.HeldBack = append(outcome.HeldBack, finding)
	case outcome.isOnTrial():
		outcome.Withheld = append(outcome.Withheld, finding)
	default:
		outcome.Findings = append(outcome.Findings, finding)
	}
}

// sanitized makes a text fit to leave planhooks: bounded, valid UTF-8, and with its secrets masked.
func sanitized(text string) string {
	masked := secret.Mask(text[:min(len(text), 2*maxText)])
	return strings.ToValidUTF8(strings.TrimRight(masked[:min(len(masked), maxText)], "\n"), "\uFFFD")
}
