package engine

import (
	"encoding/json"
	"slices"

	"planhooks/runtime/config"
	"planhooks/runtime/event"
)

// This file keeps rules from holding an agent for ever. Any word to the model at a stop keeps
// the turn going, so each rule may do that only as often in a turn as its key retries allows.

// stop is what the engine knows of the stop at hand.
type stop struct {
	counted bool // the earlier stops of this turn are known, and this one can be remembered
	turn    turnHolds
	finals  []string // the findings that count only if the turn ends
}

// turnHolds is kept from one stop of a turn to the next.
type turnHolds struct {
	Stops int            `json:"stops"`
	Holds map[string]int `json:"holds,omitempty"` // by ruleKey
}

func ruleKey(outcome *Outcome) string { return outcome.Root + "\n" + outcome.Rule }

// holdsKey is where the session stores turnHolds. Each `hook --rule` has its own, since those run in parallel.
func (e *Engine) holdsKey() string { return "holds " + e.event.Agent + " " + e.Only }

// countStop loads how often each rule has held this turn, starting from zero at the turn's first stop.
// If the count of a later stop cannot be read or saved, no rule may hold it.
func (e *Engine) countStop(rules []*config.Rule) {
	if e.event.IsPersonsPrompt() && e.Session.Get(e.holdsKey()) != "" {
		_ = e.Session.Update(e.holdsKey(), func(string) string { return "" })
	}
	listens := func(rule *config.Rule) bool { return rule.RunsOn(e.event.Name) }
	if event.PhaseOf(e.event.Name) != event.AtStop || !slices.ContainsFunc(rules, listens) {
		return
	}
	err := e.Session.Update(e.holdsKey(), func(old string) string {
		if e.event.Continued && json.Unmarshal([]byte(old), &e.stop.turn) != nil {
			return old
		}
		e.stop.turn.Stops++
		return e.stop.turn.encode()
	})
	e.stop.counted = !e.event.Continued || e.stop.turn.Stops > 0 && err == nil && (e.Session.Saves() || e.NoWrites)
}

func (t turnHolds) encode() string {
	text, _ := json.Marshal(t) // it is plain data
	return string(text)
}

func (r *run) mayHold() bool {
	return event.PhaseOf(r.trigger.name) == event.AtStop && !r.engine.isOutOfRetries(&r.outcome)
}

// isOutOfRetries reports whether this is a stop that a rule may no longer hold.
func (e *Engine) isOutOfRetries(outcome *Outcome) bool {
	return event.PhaseOf(outcome.Event) == event.AtStop && outcome.Settings != nil &&
		(!e.stop.counted || e.stop.turn.Holds[ruleKey(outcome)] >= outcome.Settings.MaxHolds())
}

// settleStop counts a hold against each rule that keeps the turn going. If none does, the turn has ended.
func (e *Engine) settleStop(scopes []*scope, report *Report) {
	if event.PhaseOf(e.event.Name) != event.AtStop {
		return
	}
	holds := map[string]int{}
	for _, outcome := range report.Outcomes {
		if slices.ContainsFunc(outcome.Findings, func(f event.Finding) bool { return f.Kind == event.Context || f.Kind.Traits().Stops }) {
			holds[ruleKey(outcome)] = 1
		}
	}
	if len(holds) == 0 {
		e.endTurn(scopes)
		return
	}
	for holder, count := range e.stop.turn.Holds {
		holds[holder] += count
	}
	_ = e.Session.Update(e.holdsKey(), func(string) string { return turnHolds{e.stop.turn.Stops, holds}.encode() })
	for _, outcome := range report.Outcomes {
		outcome.Findings = slices.DeleteFunc(outcome.Findings, func(f event.Finding) bool {
			return f.Kind == event.Notify && slices.Contains(e.stop.finals, f.String())
		})
	}
}
