package ledger

import (
	"slices"
	"strconv"
	"strings"
)

// Calls that never end, such as those which the person refused, cannot pile up past this.
const maxOpenCalls = 100

// OpenCall notes that a tool call which may change any file is about to run.
func (l *Ledger) OpenCall(id string) {
	l.changeCalls(func(calls []string) []string { return append(calls[max(0, len(calls)-maxOpenCalls):], digest(id)) })
}

// CloseCall looks at what a tool call has done, and notes that it has ended.
func (l *Ledger) CloseCall(id string) {
	l.look(true)
	l.changeCalls(func(calls []string) []string {
		if at := slices.Index(calls, digest(id)); at >= 0 {
			return slices.Delete(calls, at, at+1)
		}
		return calls
	})
}

// CloseAll ends the calls that no event has closed. One that still runs is looked at when its own event comes.
func (l *Ledger) CloseAll() {
	l.Look()
	if len(l.openCalls()) > 0 {
		l.changeCalls(func([]string) []string { return nil })
	}
}

func (l *Ledger) openCalls() []string {
	if l.Store == nil {
		return nil
	}
	return splitCalls(l.Store.Get(callsKey))
}

// changeCalls ignores a store that is full, since rules must still run.
func (l *Ledger) changeCalls(change func([]string) []string) {
	_ = l.Store.Update(callsKey, func(old string) string { return strconv.Quote(strings.Join(change(splitCalls(old)), " ")) })
}

func splitCalls(value string) []string { return strings.Fields(strings.Trim(value, `"`)) }
