package ledger

import (
	"slices"

	"github.com/tidwall/gjson"
)

// Calls that never end, such as those which the person refused, cannot pile up past this.
const maxOpenCalls = 100

// Call is a tool call that may change any file. It is the same before and after it runs.
type Call struct {
	Session string
	Agent   string // "" for the main agent
	Input   string
}

type openCall struct {
	Call
	Checkout string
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

func (l *Ledger) openCalls() []openCall { return l.decodeCalls(l.Store.Get(callsKey)) }

// changeCalls ignores a store that is full, since rules must still run.
func (l *Ledger) changeCalls(change func([]openCall) []openCall) {
	_ = l.Store.Update(callsKey, func(old string) string { return encodeCalls(change(l.decodeCalls(old))) })
}

// encodeCalls gives one flat list of texts, four for each call. Every shell command
// writes it twice, and the first use of encoding/json would double the cost of that.
func encodeCalls(calls []openCall) string {
	var list []byte
	for _, call := range calls {
		for _, text := range [...]string{call.Session, call.Agent, call.Input, call.Checkout} {
			list = gjson.AppendJSONString(append(list, ','), text)
		}
	}
	if list == nil {
		return ""
	}
	return "[" + string(list[1:]) + "]"
}

// decodeCalls leaves out the calls in a worktree that has been removed, which nothing would close.
func (l *Ledger) decodeCalls(text string) (calls []openCall) {
	for texts := range slices.Chunk(gjson.Parse(text).Array(), 4) {
		if len(texts) == 4 && (texts[3].Str == l.root() || !isRemoved(texts[3].Str)) {
			calls = append(calls, openCall{Call{texts[0].Str, texts[1].Str, texts[2].Str}, texts[3].Str})
		}
	}
	return calls
}
