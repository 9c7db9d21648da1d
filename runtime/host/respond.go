package host

import (
	"encoding/json"

	"planhooks/runtime/event"
	"planhooks/runtime/jsonline"
)

// The status that hosts read as "block".
const blockStatus = 2

const (
	cannotAsk   = "A person must agree to this, and they cannot be asked from here, so it is denied. Tell them, and wait for their answer."
	relayPrefix = "Tell the person: "
)

// Answer is a verdict as far as a host can carry it out.
type Answer struct {
	Decision event.Kind `json:"decision,omitempty"` // Deny, Ask, Allow or ""
	Reason   string     `json:"reason,omitempty"`
	Context  string     `json:"context,omitempty"` // for the model
	Notice   string     `json:"notice,omitempty"`  // for the person

	Input  *object `json:"input,omitempty"`  // the tool's whole new input
	Output *string `json:"output,omitempty"` // what the model is to see of the tool's output
}

// Response is the output and exit status of the hook's process.
type Response struct {
	Stdout, Stderr []byte
	Status         int
}

// Session is the state that an adapter keeps from one event of a session to a later one.
type Session interface {
	// Defer keeps reminders from an event that cannot deliver them for the next that can.
	Defer(messages []string)
	TakeDeferred() []string
	Remember(key, text string)
	Recall(key string) string
}

// Respond words a verdict for the host.
func (h *Host) Respond(ev event.Event, verdict event.Verdict, session Session) (Response, error) {
	if verdict.ByStatus && h.Can.DenyByStatus && verdict.Last(event.Replace) == nil {
		reason := h.Can.measure().fit(verdict.Messages(event.Deny, event.Ask, event.Context), h.Can.ReasonLimit)
		return Response{Stderr: []byte(reason + "\n"), Status: blockStatus}, nil
	}
	answer := h.withFallbacks(ev, verdict, session)
	if h.Can.EchoesStop && event.PhaseOf(ev.Name) == event.AtStop && answer.Decision == event.Deny {
		session.Remember(stopReason+ev.Agent, answer.Reason)
	}
	switch value := h.encode(ev, answer).(type) {
	case nil:
		return h.Silence(), nil
	case string:
		return Response{Stdout: []byte(value + "\n")}, nil
	default:
		stdout, err := jsonline.Marshal(value)
		return Response{Stdout: stdout}, err
	}
}

// Silence is the response that says nothing.
func (h *Host) Silence() Response { return Response{Stdout: []byte(h.silence)} }

// StartNotice is the response that gives the person a message at the start of a session.
// The model hears it too, since a headless run shows no notice.
func (h *Host) StartNotice(message string) (string, error) {
	answer := Answer{Notice: message, Context: relayPrefix + message}
	text, err := json.Marshal(h.encode(event.Event{Name: event.SessionStart, HostEvent: event.SessionStart}, answer))
	return string(text), err
}

// unlessZero gives nil for an answer that says nothing.
func unlessZero[T comparable](answer T) any {
	if answer == *new(T) {
		return nil
	}
	return answer
}
