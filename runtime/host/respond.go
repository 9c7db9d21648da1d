package host

import (
	"encoding/json"
	"slices"
	"strings"

	"planhooks/runtime/event"
	"planhooks/runtime/jsonline"
)

// The status that hosts read as "block".
const blockStatus = 2

const (
	cannotAsk  = "A person must agree to this, and they cannot be asked from here, so it is denied. Tell them, and wait for their answer."
	passItOn   = "Tell the person: "
	stopReason = "stop reason"
)

// Answer is a verdict as far as a host can carry it out.
type Answer struct {
	Decision event.Kind `json:"decision,omitempty"` // Deny, Ask, Allow or ""
	Reason   string     `json:"reason,omitempty"`
	Context  string     `json:"context,omitempty"` // for the model
	Notice   string     `json:"notice,omitempty"`  // for the person
}

// Response is what the hook's process leaves behind.
type Response struct {
	Stdout, Stderr []byte
	Status         int
}

// Mailbox carries words from one event of a session to a later one.
type Mailbox interface {
	// Hold keeps reminders from an event that cannot deliver them for the next that can.
	Hold(messages []string)
	Release() []string
	Remember(key, text string)
	Recall(key string) string
}

// Respond words a verdict for the host.
func (h *Host) Respond(ev event.Event, verdict event.Verdict, mailbox Mailbox) (Response, error) {
	if verdict.ByStatus && h.Can.DenyByStatus {
		reason := fit(verdict.Messages(event.Deny, event.Ask, event.Context), h.Can.ReasonLimit)
		return Response{Stderr: []byte(reason + "\n"), Status: blockStatus}, nil
	}
	answer := h.degrade(ev.Name, verdict, mailbox)
	if h.Can.EchoesStop && event.IsStop(ev.Name) && answer.Decision == event.Deny {
		mailbox.Remember(stopReason, answer.Reason)
	}
	value := h.encode(ev, answer)
	if value == nil {
		return h.Silence(), nil
	}
	stdout, err := jsonline.Marshal(value)
	return Response{Stdout: stdout}, err
}

// Silence is the response that says nothing.
func (h *Host) Silence() Response { return Response{Stdout: []byte(h.silence)} }

// Greeting is the response that gives the person a message at the start of a session.
// The model hears it too, since a headless run shows no notice.
func (h *Host) Greeting(message string) (string, error) {
	answer := Answer{Notice: message, Context: passItOn + message}
	text, err := json.Marshal(h.encode(event.Event{Name: event.SessionStart}, answer))
	return string(text), err
}

// IsEcho reports whether a prompt is no person's, but planhooks' own reason for going on after a stop.
func (h *Host) IsEcho(ev event.Event, mailbox Mailbox) bool {
	if !h.Can.EchoesStop || ev.Name != event.UserPromptSubmit {
		return false
	}
	reason := mailbox.Recall(stopReason)
	if reason == "" {
		return false
	}
	mailbox.Remember(stopReason, "")
	return strings.Contains(ev.Prompt, reason)
}

// draft is an answer whose messages are not joined yet.
type draft struct {
	decision                  event.Kind
	reasons, context, notices []string
}

// degrade replaces what the host cannot do on this event by the nearest thing
// that it can. A denial never becomes a pass where there is something to stop.
func (h *Host) degrade(name string, verdict event.Verdict, mailbox Mailbox) Answer {
	d := draft{verdict.Decision(), verdict.Messages(event.Deny, event.Ask), verdict.Messages(event.Context), verdict.Messages(event.Notify)}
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
	if event.FollowsTool(name) || (name == event.UserPromptSubmit && !can.DenyStop && d.decision == "") {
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

// unlessZero gives nil for an answer that says nothing.
func unlessZero[T comparable](answer T) any {
	if answer == *new(T) {
		return nil
	}
	return answer
}
