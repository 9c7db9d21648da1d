package engine

import (
	"fmt"
	"strings"

	"planhooks/runtime/config"
	"planhooks/runtime/event"
	"planhooks/stdlib/secret"
)

// Limits on what one rule can say, far above what any host delivers.
const (
	maxPerKind = 200
	maxText    = 64 << 10
)

// message is a finding before it is masked and perhaps held back.
type message struct {
	kind      event.Kind
	text, key string
	once      bool
}

// Say implements stdlib.Engine.
func (r *run) Say(name, text, key string) {
	kind := r.rule.InMode(event.Kind(name))
	if kind == event.Allow && !r.covers() {
		r.note("its approval does not count, since its paths and commands do not cover the whole action")
		return
	}
	r.record(func() {
		if r.counts == nil {
			r.counts = map[event.Kind]int{}
		}
		if r.counts[kind]++; r.counts[kind] <= maxPerKind {
			r.said = append(r.said, message{kind: kind, text: text, key: key, once: r.rule.Repeat != config.Always})
		}
	})
}

// Heard implements stdlib.Engine.
func (r *run) Heard(key string) bool {
	isHeldBack := r.rule.Repeat != config.Always && r.rule.InMode(event.Context) == event.Context
	return isHeldBack && r.session.Heard(reminderKey(&r.outcome, event.Context, key))
}

// Print implements stdlib.Engine.
func (r *run) Print(text string) {
	r.record(func() {
		if len(r.outcome.Printed) < maxPerKind {
			r.outcome.Printed = append(r.outcome.Printed, shown(text))
		}
	})
}

func (r *run) note(text string) {
	r.record(func() {
		if len(r.outcome.Notes) < maxPerKind {
			r.outcome.Notes = append(r.outcome.Notes, shown(text))
		}
	})
}

func (r *run) record(change func()) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if !r.closed {
		change()
	}
}

// settle turns what the rule said into its findings.
func (r *run) settle() {
	for _, kind := range []event.Kind{event.Deny, event.Ask, event.Context, event.Notify} {
		if extra := r.counts[kind] - maxPerKind; extra > 0 {
			r.said = append(r.said, message{kind: kind, text: fmt.Sprintf("… and %d more.", extra), once: true})
		}
	}
	for _, said := range r.said {
		r.engine.deliver(&r.outcome, said)
	}
	if len(r.said) > 0 || len(r.outcome.Printed) > 0 {
		r.outcome.Branch = r.trigger.branch()
		r.outcome.byStatus = r.rule.DeniesByStatus()
	}
}

// deliver adds a finding to an outcome, unless it is a reminder that was heard lately.
func (e *Engine) deliver(outcome *Outcome, said message) {
	finding := event.Finding{Rule: outcome.Rule, Kind: said.kind, Text: outcome.prefix() + shown(said.text)}
	key := said.key
	if key == "" {
		key = finding.Text
	}
	isReminder := said.kind == event.Context || said.kind == event.Notify
	if isReminder && said.once {
		key = reminderKey(outcome, said.kind, key)
		if !e.Session.Claim(key) {
			outcome.HeldBack = append(outcome.HeldBack, finding)
			return
		}
		outcome.claims = append(outcome.claims, claim{finding, key})
	}
	outcome.Findings = append(outcome.Findings, finding)
}

func reminderKey(outcome *Outcome, kind event.Kind, key string) string {
	return strings.Join([]string{outcome.Root, outcome.Rule, string(kind), key}, "\n")
}

// shown is a text as it may leave planhooks.
func shown(text string) string {
	masked := secret.Mask(text[:min(len(text), 2*maxText)])
	return strings.ToValidUTF8(strings.TrimRight(masked[:min(len(masked), maxText)], "\n"), "\uFFFD")
}
