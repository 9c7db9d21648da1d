package host

import (
	"slices"

	"planhooks/runtime/event"
)

// draft is an answer whose messages are not joined yet.
type draft struct {
	decision                  event.Kind
	reasons, context, notices []string
}

// withFallbacks replaces what the host cannot do on this event by the nearest thing
// that it can. A denial never becomes a pass where there is something to stop.
func (h *Host) withFallbacks(ev event.Event, verdict event.Verdict, session Session) (answer Answer) {
	on, can := event.TypeOf(ev.Name), h.Can
	if h.narrow != nil {
		h.narrow(ev, &can)
	}
	answer, verdict = h.amend(ev, verdict, can)
	d := draft{
		decision: verdict.Decision(), reasons: verdict.Messages(event.Deny, event.Ask),
		context: verdict.Messages(event.Context), notices: verdict.Messages(event.Notify),
	}
	if d.decision == event.Allow && answer.Input != nil {
		d.decision = "" // the person has not seen the new call, and no rule may vouch for it
	} else if d.decision == event.Allow {
		d.reasons = verdict.Messages(event.Allow)
	}
	d.settleDecision(on, can)
	d.routeNotices(on, can)
	d.routeContext(on, can, session)
	if d.decision == event.Deny {
		answer.Input = nil
	}
	fit := can.measure().fit
	answer.Decision, answer.Reason = d.decision, fit(d.reasons, can.ReasonLimit)
	answer.Context, answer.Notice = fit(d.context, can.ContextLimit), fit(d.notices, can.ContextLimit)
	return answer
}

func (d *draft) settleDecision(on event.Type, can Abilities) {
	switch {
	case d.decision == event.Allow:
		if on.Phase != event.AtPermission && (on.Phase != event.BeforeTool || !can.Allow) {
			d.decision, d.reasons = "", nil
		}
	case !can.deny(on):
		d.decision, d.reasons, d.context = "", nil, append(d.reasons, d.context...)
	case d.decision == event.Ask && on.Phase == event.AtPermission:
		d.decision, d.reasons, d.notices = "", nil, append(d.reasons, d.notices...) // the person is being asked already
	case d.decision == event.Ask && (on.Phase != event.BeforeTool || !can.Ask):
		d.decision, d.reasons = event.Deny, append(d.reasons, cannotAsk)
	}
}

// routeNotices has the model pass on what the host cannot show, if it has not been told already.
func (d *draft) routeNotices(on event.Type, can Abilities) {
	if can.Notify || !on.InformsModel {
		return
	}
	for _, notice := range d.notices {
		if !slices.Contains(d.context, notice) && !slices.Contains(d.reasons, notice) {
			d.context = append(d.context, relayPrefix+notice)
		}
	}
	d.notices = nil
}

func (d *draft) routeContext(on event.Type, can Abilities, session Session) {
	// A host that cannot go on after a stop had that stop's reminders deferred to the next prompt.
	followsDeferredStop := on.Phase == event.AtPrompt && !can.DenyStop && d.decision == ""
	if on.Phase == event.AfterTool || followsDeferredStop {
		d.context = append(session.TakeDeferred(), d.context...)
	}
	if len(d.context) == 0 || can.inform(on, d.decision) {
		return
	}
	switch {
	case d.decision == event.Deny:
		d.reasons = append(d.reasons, d.context...)
	case on.Phase == event.AtStop && can.DenyStop:
		d.decision, d.reasons = event.Deny, d.context // as on any host, a word to the model keeps the turn going
	case on.Phase == event.AtStop:
		d.notices = append(slices.Clone(d.context), d.notices...)
		session.Defer(d.context)
	case on.InformsModel:
		session.Defer(d.context)
	default:
		d.notices = append(d.context, d.notices...)
	}
	d.context = nil
}

// deny reports whether a denial has any effect on this event.
func (can Abilities) deny(on event.Type) bool {
	switch on.Phase {
	case event.AfterTool:
		return can.DenyAfterTool
	case event.AtStop:
		return can.DenyStop
	}
	return on.Phase != event.Lifecycle
}

// inform reports whether reminders reach the model on this event, beside this decision.
func (can Abilities) inform(on event.Type, decision event.Kind) bool {
	switch {
	case on.Phase == event.BeforeTool:
		return can.ContextBeforeTool
	case on.Phase == event.AtPrompt:
		return can.ContextAtPrompt
	case on.Phase == event.AtStop, on.Phase == event.AfterTool && decision == event.Deny:
		return can.ContextAnywhere
	}
	return on.InformsModel && on.Phase != event.AtPermission
}
