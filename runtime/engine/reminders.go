package engine

import (
	"cmp"
	"slices"
	"strings"

	"planhooks/runtime/config"
	"planhooks/runtime/event"
	"planhooks/runtime/journal"
)

// This file decides when a reminder is held back. A reminder is marked as heard when a rule gives
// it, so that of parallel hooks only one does. The mark comes off if the answer does not deliver it
// after all, and when the model loses its context. The store lets it expire.

// markedReminder is one that this event has marked as heard.
type markedReminder struct {
	event.Finding
	key string
}

// reminderKey is stored in the session's state, so it must stay the same between versions.
func reminderKey(outcome *Outcome, kind event.Kind, key string) string {
	if outcome.isOnTrial() { // nobody has heard it, so it is due once the rule is enforced
		kind = journal.Would + kind
	}
	return strings.Join([]string{outcome.Root, outcome.Rule, string(kind), key}, "\n")
}

// holdsBack reports whether a finding is a reminder that the session has heard lately. If not, it marks it as heard.
func (e *Engine) holdsBack(outcome *Outcome, finding event.Finding, said message) bool {
	if !said.once || !finding.Kind.Traits().IsReminder {
		return false
	}
	key := reminderKey(outcome, finding.Kind, cmp.Or(said.key, finding.Text))
	if !e.Session.MarkHeard(key) {
		return true
	}
	if !outcome.isOnTrial() {
		outcome.marked = append(outcome.marked, markedReminder{finding, key})
	}
	return false
}

// Heard implements stdlib.Engine.
func (r *run) Heard(key string) bool {
	mayBeHeldBack := r.rule.Repeat != config.Always && r.rule.InMode(event.Context) == event.Context
	return mayBeHeldBack && r.session.Heard(reminderKey(&r.outcome, event.Context, key))
}

// repeatAfterContextLoss makes every reminder due again once the model's context is compacted or cleared.
func (e *Engine) repeatAfterContextLoss() {
	if e.event.Name == event.SessionStart && (e.event.Source == "compact" || e.event.Source == "clear") {
		e.Session.UnmarkAll()
	}
}

// repeatUndelivered makes those reminders due again that the answer to the host will drop, or may cut.
func (e *Engine) repeatUndelivered(report *Report) {
	marked := map[event.Kind][]markedReminder{}
	for _, outcome := range report.Outcomes {
		for _, reminder := range outcome.marked {
			marked[reminder.Kind] = append(marked[reminder.Kind], reminder)
		}
	}
	if len(marked) == 0 {
		return
	}
	verdict := report.Verdict()
	for kind, reminders := range marked {
		if !e.dropsAll(kind, verdict) {
			reminders = mayBeCut(reminders, verdict.Messages(kind), e.event.ContextLimit)
		}
		for _, reminder := range reminders {
			e.Session.Unmark(reminder.key)
		}
	}
}

// dropsAll reports whether the host will show none of the findings of a kind: it discards a
// stopped prompt with its reminders, and a denial by exit status has no room for a notice.
func (e *Engine) dropsAll(kind event.Kind, verdict event.Verdict) bool {
	if kind == event.Notify {
		return verdict.ByStatus
	}
	return event.PhaseOf(e.event.Name) == event.AtPrompt && verdict.Stops()
}

// mayBeCut gives the reminders that are not sure to arrive whole, if all messages together pass the
// host's limit. The adapter cuts the longest first, so the shortest are safe until they fill half the
// limit. The very shortest always counts as heard, or the same answer would come for ever.
func mayBeCut(reminders []markedReminder, messages []string, limit int) []markedReminder {
	if limit == 0 || len(strings.Join(messages, event.Separator)) <= limit {
		return nil
	}
	slices.SortStableFunc(reminders, func(a, b markedReminder) int { return cmp.Compare(len(a.Text), len(b.Text)) })
	used := 0
	for i, reminder := range reminders {
		if used += max(len(reminder.String()), event.LeastRoom); used > limit/2 && i > 0 {
			return reminders[i:]
		}
	}
	return nil
}
