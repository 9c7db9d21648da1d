// Package host speaks each coding agent's hook protocol: one adapter a file,
// from its payload to an event, and from a verdict to its answer.
package host

import (
	"path/filepath"
	"sync"

	"planhooks/runtime/event"
	"planhooks/stdlib/spelling"
)

// Host is a coding agent.
type Host struct {
	Name, Title string
	Can         Abilities
	Setup       Setup
	// Borrows is the host whose hooks this one runs too, with its own payloads.
	Borrows *Host

	// variable is set in the environment of this host's hooks, and of all that it starts.
	variable string
	// failStatus reports a failure and blocks nothing.
	failStatus int
	// silence is printed when there is nothing to say.
	silence string
	// recognizes reports whether a payload has what no other host sends.
	recognizes func(Payload) bool
	// hostEvent gives the host's name for the event, if payloads do not hold it as hook_event_name.
	hostEvent func(Payload) string
	// decode fills in an event whose Name is set.
	decode func(Payload, *event.Event)
	// input gives the path in a payload to the tool's input, if that is not tool_input.
	input func(Payload) []string
	// output gives what the model sees of a tool's output.
	output func(Payload) string
	// narrow switches off the abilities that the host lacks on one event. It may be nil.
	narrow func(event.Event, *Abilities)
	// result reads how a shell call ended.
	result func(Payload) event.Result
	// compacted reports whether the context was compacted since it was last asked, for a host that does not announce it.
	compacted func(Payload, Session) bool
	// encode gives the value to print as JSON, a string to print as it is, or nil to stay silent.
	encode func(event.Event, Answer) any
}

// Abilities say what a host can do. Respond has a fallback for the rest.
type Abilities struct {
	Ask               bool // put a question to the person before a tool
	Allow             bool // skip the person's prompt from before a tool
	Notify            bool // show the person a message
	ContextBeforeTool bool
	ContextAtPrompt   bool
	ContextAnywhere   bool // also at a stop, and beside a denial after a tool
	DenyAfterTool     bool
	DenyStop          bool
	DenyByStatus      bool // the model reads stderr after exit status 2
	EchoesStop        bool // the reason for going on after a stop comes back as a prompt
	Rewrite           bool // run a tool with another input, and still ask the person as usual
	Replace           bool // show the model another output
	StartAfterCompact bool // a SessionStart follows each compaction
	// In UTF-16 units, which is how most clients count.
	ContextLimit, ReasonLimit int
	LimitsAreBytes            bool
}

// The limits that are known to arrive whole.
const contextLimit, reasonLimit = 10_000, 30_000

// Default is the host that is meant when none is named.
var Default = &claude

// All lists the hosts.
var All = []*Host{&claude, &codex, &gemini, &copilot, &opencode, &cursor}

// Names lists the names that --host takes.
func Names() (names []string) {
	for _, host := range All {
		names = append(names, host.Name)
	}
	return names
}

// Find gives the named host.
func Find(name string) (*Host, error) {
	for _, host := range All {
		if host.Name == name {
			return host, nil
		}
	}
	return nil, spelling.Unknown("host", name, Names())
}

// HostEvent gives the host's own name for the event that a payload reports.
func (h *Host) HostEvent(payload Payload) string {
	if h.hostEvent != nil {
		return h.hostEvent(payload)
	}
	return payload.text("hook_event_name")
}

// Decode gives the event that a payload reports.
func (h *Host) Decode(payload Payload) (ev event.Event, err error) {
	ev = event.Event{Host: h.Name, HostEvent: h.HostEvent(payload), Raw: string(payload.raw), ContextLimit: h.Can.ContextLimit}
	ev.DeniesRewrites = !h.Can.Rewrite
	ev.Name = h.Setup.eventOf(ev.HostEvent)
	h.decode(payload, &ev)
	switch event.PhaseOf(ev.Name) {
	case event.AtPrompt:
		readPrompt(&ev)
	case event.BeforeTool:
		ev.Rewritten = func(fields map[string]any) event.Event { return h.rewritten(payload, fields) }
	case event.AfterTool:
		ev.Output = func() string { return h.output(payload) }
		if ev.Tool == event.Bash {
			ev.Result = sync.OnceValue(func() event.Result {
				if ev.ByName {
					return event.Result{Output: h.output(payload)}
				}
				return h.result(payload)
			})
			ev.Output = func() string { return ev.Result().Output }
		}
	}
	if !filepath.IsAbs(ev.Dir) {
		ev.Dir, err = filepath.Abs(ev.Dir)
	}
	return ev, err
}
