// Package host speaks each coding agent's hook protocol: one adapter a file,
// from its payload to an event, and from a verdict to its answer.
package host

import (
	"os"
	"path/filepath"
	"time"

	"planhooks/runtime/event"
	"planhooks/stdlib/spelling"
)

// Host is a coding agent.
type Host struct {
	Name, Title string
	Can         Abilities
	Setup       Setup

	decode func(Payload) (event.Event, error)
	// encode gives the value to print as JSON, or nil to print nothing.
	encode func(event.Event, Answer) any
}

// Abilities say what a host can do. Respond degrades the rest.
type Abilities struct {
	Ask               bool // put a question to the person before a tool
	ContextBeforeTool bool
	// In UTF-16 units, which is how the clients count.
	ContextLimit, ReasonLimit int
}

// Setup says how planhooks is registered in a host's settings.
type Setup struct {
	ProjectFile, UserFile string // from the repo's root, and from the home folder
	Events                []Registration
	// Entry gives the item for an event's list under "hooks".
	Entry func(command string, limit time.Duration) any
}

// Registration pairs a host's name for an event with planhooks' own.
type Registration struct{ HostName, Event string }

// All lists the hosts. The first is the default.
var All = []*Host{&claude}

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

// Decode gives the event that a payload reports.
func (h *Host) Decode(payload Payload) (event.Event, error) {
	ev, err := h.decode(payload)
	ev.Host, ev.Raw, ev.ContextLimit = h.Name, payload.raw, h.Can.ContextLimit
	if err == nil && !filepath.IsAbs(ev.Dir) {
		ev.Dir, err = os.Getwd()
	}
	return ev, err
}
