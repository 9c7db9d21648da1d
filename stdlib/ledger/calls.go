package ledger

import (
	"encoding/json"
	"slices"
)

// Calls that never end, such as those which the person refused, cannot pile up past this.
const maxOpenCalls = 100

// Call is a tool call that may change any file. It is the same before and after it runs.
type Call struct {
	Session string `json:"session,omitempty"`
	Agent   string `json:"agent,omitempty"` // "" for the main agent
	Input   string `json:"input,omitempty"`
}

type openCall struct {
	Call
	Checkout string `json:"checkout"`
}

// stored keeps only a digest of the input, which may be long or hold a secret.
func (l *Ledger) stored(call Call) openCall {
	call.Input = digest(call.Input)
	return openCall{call, l.root()}
}

// OpenCall notes that a call is about to run.
func (l *Ledger) OpenCall(call Call) {
	l.changeCalls(func(calls []openCall) []openCall {
		return append(calls[max(0, len(calls)-maxOpenCalls):], l.stored(call))
	})
}

// CloseCall looks at what a call has done, and notes that it has ended.
func (l *Ledger) CloseCall(call Call) {
	l.look(true)
	l.changeCalls(func(calls []openCall) []openCall {
		if at := slices.Index(calls, l.stored(call)); at >= 0 {
			return slices.Delete(calls, at, at+1)
		}
		return calls
	})
}

// CloseCallsOf ends a subagent's calls in this checkout, or for the main agent ("") all of them, also those
// of a session that has crashed. A call that still runs is looked at when its own closing event comes.
func (l *Ledger) CloseCallsOf(agent string) {
	l.Look()
	ends := func(call openCall) bool { return call.Checkout == l.root() && (agent == "" || call.Agent == agent) }
	if slices.ContainsFunc(l.openCalls(), ends) {
		l.changeCalls(func(calls []openCall) []openCall { return slices.DeleteFunc(calls, ends) })
	}
}

// CallsElsewhere gives the roots of the repo's other checkouts in which a session has open calls.
func (l *Ledger) CallsElsewhere(session string) (roots []string) {
	for _, call := range l.openCalls() {
		if call.Session == session && call.Checkout != l.root() && !slices.Contains(roots, call.Checkout) {
			roots = append(roots, call.Checkout)
		}
	}
	return roots
}

func (l *Ledger) openCalls() []openCall { return decodeCalls(l.Store.Get(callsKey)) }

// changeCalls ignores a store that is full, since rules must still run.
func (l *Ledger) changeCalls(change func([]openCall) []openCall) {
	_ = l.Store.Update(callsKey, func(old string) string { return encode(change(decodeCalls(old))) })
}

// decodeCalls leaves out the calls in a worktree that has been removed, which nothing would close.
func decodeCalls(text string) (calls []openCall) {
	_ = json.Unmarshal([]byte(text), &calls) // if it is damaged, there are none
	return slices.DeleteFunc(calls, func(call openCall) bool { return isRemoved(call.Checkout) })
}
