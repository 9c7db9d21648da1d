package host

import (
	"fmt"
	"os"
)

// Caller gives the host that sent a payload to a hook registered for this one:
// itself, or one that borrows its hooks. It goes by the payload, since one agent
// inherits the environment of another that started it.
func (h *Host) Caller(payload Payload) (*Host, error) {
	if (h == &claude || h == &copilot) && recognizesVSCode(payload) {
		return vsCode(), nil
	}
	if h.recognizes(payload) {
		return h, nil
	}
	for _, other := range All {
		switch {
		case other == h || !other.recognizes(payload):
		case other.Borrows == h:
			return other, nil
		default:
			return nil, h.wrongHost("it looks like one from " + other.Title + ", which needs --host " + other.Name)
		}
	}
	hostEvent := h.HostEvent(payload)
	if hostEvent == "" && h != Default {
		return nil, h.wrongHost("it names none of its events")
	}
	for _, other := range All {
		if h.Setup.eventOf(hostEvent) == "" && other.Setup.eventOf(hostEvent) != "" {
			return nil, h.wrongHost("its event " + hostEvent + " is one of " + other.Title + ", which needs --host " + other.Name)
		}
	}
	return h, nil
}

func (h *Host) wrongHost(why string) error {
	return fmt.Errorf("no rule ran, since the payload does not fit --host %s: %s", h.Name, why)
}

// Failure is how a hook that has failed must end, so as to block nothing. There
// may be no payload to go by, so it suits every host that the environment hints at.
func Failure(name string) Response {
	response := Response{Status: 1}
	for _, host := range All {
		if host.Name == name || (host.variable != "" && os.Getenv(host.variable) != "") {
			response.Status = min(response.Status, host.failStatus)
			response.Stdout = append(response.Stdout, host.silence...)
		}
	}
	return response
}
