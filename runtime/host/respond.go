package host

import (
	"bytes"
	"encoding/json"

	"planhooks/runtime/event"
)

// The status that hosts read as "block".
const blockStatus = 2

const cannotAsk = "A person must agree to this, and they cannot be asked from here, so it is denied. Tell them, and wait for their answer."

// Answer is a verdict as far as a host can carry it out.
type Answer struct {
	Decision event.Kind // Deny, Ask, Allow or ""
	Reason   string
	Context  string // for the model
	Notice   string // for the person
}

// Response is what the hook's process leaves behind.
type Response struct {
	Stdout, Stderr []byte
	Status         int
}

// Mailbox keeps reminders from an event that cannot deliver them for the next that can.
type Mailbox interface {
	Hold(messages []string)
	Release() []string
}

// Respond words a verdict for the host.
func (h *Host) Respond(ev event.Event, verdict event.Verdict, mailbox Mailbox) (Response, error) {
	if verdict.ByStatus {
		reason := fit(verdict.Messages(event.Deny, event.Ask, event.Context), h.Can.ReasonLimit)
		return Response{Stderr: []byte(reason + "\n"), Status: blockStatus}, nil
	}
	value := h.encode(ev, h.degrade(ev, verdict, mailbox))
	if value == nil {
		return Response{}, nil
	}
	var stdout bytes.Buffer
	encoder := json.NewEncoder(&stdout)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(value)
	return Response{Stdout: stdout.Bytes()}, err
}

// degrade replaces what the host cannot do on this event by the nearest thing
// that it can. A denial never becomes a pass where there is something to stop.
func (h *Host) degrade(ev event.Event, verdict event.Verdict, mailbox Mailbox) Answer {
	decision, reasons := verdict.Decision(), verdict.Messages(event.Deny, event.Ask)
	context, notices := verdict.Messages(event.Context), verdict.Messages(event.Notify)
	beforeTool := ev.Name == event.PreToolUse || ev.Name == event.PermissionRequest
	switch {
	case decision == event.Allow && beforeTool:
		reasons = verdict.Messages(event.Allow)
	case decision == event.Allow || !canStop(ev.Name):
		decision, reasons, context = "", nil, append(reasons, context...)
	case decision == event.Ask && ev.Name == event.PermissionRequest:
		decision, reasons, notices = "", nil, append(reasons, notices...) // the person is being asked already
	case decision == event.Ask && (!beforeTool || !h.Can.Ask):
		decision, reasons = event.Deny, append(reasons, cannotAsk)
	}

	switch {
	case beforeTool && (!h.Can.ContextBeforeTool || ev.Name == event.PermissionRequest):
		if decision == event.Deny {
			reasons = append(reasons, context...)
		} else if len(context) > 0 {
			mailbox.Hold(context)
		}
		context = nil
	case ev.Name == event.PostToolUse || ev.Name == event.PostToolUseFailure:
		context = append(mailbox.Release(), context...)
	case !event.InformsModel(ev.Name) && !event.IsStop(ev.Name):
		context, notices = nil, append(context, notices...)
	}
	return Answer{
		Decision: decision, Reason: fit(reasons, h.Can.ReasonLimit),
		Context: fit(context, h.Can.ContextLimit), Notice: fit(notices, h.Can.ContextLimit),
	}
}

func canStop(name string) bool {
	return event.HasTool(name) || event.IsStop(name) || name == event.UserPromptSubmit
}
