package engine

import (
	"cmp"
	"slices"

	"planhooks/runtime/event"
)

// An answer that is too long keeps only so many messages, however short they are.
const leastRoom = 120

// claim is a reminder that was noted as heard.
type claim struct {
	event.Finding
	key string
}

// keepUnheardDue takes back the claims on reminders that the answer may drop or cut.
func (e *Engine) keepUnheardDue(report *Report) {
	var claims []claim
	for _, outcome := range report.Outcomes {
		claims = append(claims, outcome.claims...)
	}
	if claims == nil {
		return
	}
	verdict := report.Verdict()
	// A host forgets a prompt that is stopped, and an exit status carries no notice.
	erased := e.event.Name == event.UserPromptSubmit && verdict.Stops()
	e.unclaim(claims, verdict, event.Context, erased)
	e.unclaim(claims, verdict, event.Notify, verdict.ByStatus)
}

// unclaim counts on an overfull answer only for its shortest reminders, up to
// half its room. One always counts, or the same answer would come for ever.
func (e *Engine) unclaim(claims []claim, verdict event.Verdict, kind event.Kind, dropped bool) {
	total, limit := 0, e.event.ContextLimit
	for _, message := range verdict.Messages(kind) {
		total += len(message) + len("\n\n")
	}
	if !dropped && (limit == 0 || total <= limit) {
		return
	}
	slices.SortStableFunc(claims, func(a, b claim) int { return cmp.Compare(len(a.Text), len(b.Text)) })
	used := 0
	for _, c := range claims {
		if c.Kind != kind {
			continue
		}
		isFirst := used == 0
		if used += max(len(c.String()), leastRoom); dropped || (used > limit/2 && !isFirst) {
			e.Session.Unclaim(c.key)
		}
	}
}
