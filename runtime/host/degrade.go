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

// degrade replaces what the host cannot do on this event by the nearest thing
// that it can. A denial never becomes a pass where there is something to stop.
func (h *Host) degrade(name string, verdict event.Verdict, mailbox Mailbox) Answer {
	d := draft{
		decision: verdict.Decision(), reasons: verdict.Messages(event.Deny, event.Ask),
		context: verdict.Messages(event.Context), notices: verdict.Messages(event.Notify),
	}
	if d.decision == event.Allow {
		d.reasons = verdict.Messages(event.Allow)
	}
	d.settleDecision(name, h.Can)
	d.routeNotices(name, h.Can)
	d.routeContext(name, h.Can, mailbox)
	return Answer{
		Decision: d.decision, Reason: fit(d.reasons, h.Can.ReasonLimit),
		Context: fit(d.context, h.Can.ContextLimit), Notice: fit(d.notices, h.Can.ContextLimit),
	}
}

func (d *draft) settleDecision(name string, can Abilities) {
	switch {
	case d.decision == event.Allow:
		if name != event.PermissionRequest && (name != event.PreToolUse || !can.Allow) {
			d.decision, d.reasons = "", nil
		}
	case !can.deny(name):
		d.decision, d.reasons, d.context = "", nil, append(d.reasons, d.context...)
	case d.decision == event.Ask && name == event.PermissionRequest:
		d.decision, d.reasons, d.notices = "", nil, append(d.reasons, d.notices...) // the person is being asked already
	case d.decision == event.Ask && (name != event.PreToolUse || !can.Ask):
		d.decision, d.reasons = event.Deny, append(d.reasons, cannotAsk)
	}
}

// routeNotices has the model pass on what the host cannot show, if it has not been told already.
func (d *draft) routeNotices(name string, can Abilities) {
	if can.Notify || !event.InformsModel(name) {
		return
	}
	for _, notice := range d.notices {
		if !slices.Contains(d.context, notice) && !slices.Contains(d.reasons, notice) {
			d.context = append(d.context, passItOn+notice)
		}
	}
	d.notices = nil
}

func (d *draft) routeContext(name string, can Abilities, mailbox Mailbox) {
	// A host that cannot go on after a stop had that stop's reminders held for the next prompt.
	followsHeldStop := name == event.UserPromptSubmit && !can.DenyStop && d.decision == ""
	if event.FollowsTool(name) || followsHeldStop {
		d.context = append(mailbox.Release(), d.context...)
	}
	if len(d.context) == 0 || can.inform(name, d.decision) {
		return
	}
	switch {
	case d.decision == event.Deny:
		d.reasons = append(d.reasons, d.context...)
	case event.IsStop(name) && can.DenyStop:
		d.decision, d.reasons = event.Deny, d.context // as on any host, a word to the model keeps the turn going
	case event.IsStop(name):
		d.notices = append(slices.Clone(d.context), d.notices...)
		mailbox.Hold(d.context)
	case event.InformsModel(name):
		mailbox.Hold(d.context)
	default:
		d.notices = append(d.context, d.notices...)
	}
	d.context = nil
}

func (can Abilities) deny(name string) bool {
	switch {
	case event.FollowsTool(name):
		return can.DenyAfterTool
	case event.IsStop(name):
		return can.DenyStop
	}
	return event.HasTool(name) || name == event.UserPromptSubmit
}

// inform reports whether reminders reach the model on this event, beside this decision.
func (can Abilities) inform(name string, decision event.Kind) bool {
	switch {
	case name == event.PreToolUse:
		return can.ContextBeforeTool
	case name == event.UserPromptSubmit:
		return can.ContextAtPrompt
	case event.IsStop(name), event.FollowsTool(name) && decision == event.Deny:
		return can.ContextAnywhere
	}
	return event.InformsModel(name) && name != event.PermissionRequest
}
