package engine

import (
	"context"
	"strings"

	"planhooks/runtime/event"
)

// watchDecisions has the ledger look at the escalations before any rule runs.
func (e *Engine) watchDecisions(ctx context.Context, s *scope) {
	if s.TrackDecisions(e.NoWrites); s.Memory == nil {
		return
	}
	switch ledger, name := s.Ledger(ctx, s.Branch()), e.event.Name; {
	case event.PhaseOf(name) == event.AfterTool && e.mayChangeAnything():
		ledger.CloseCall(e.callID())
	case e.event.Agent == "" && event.TypeOf(name).BetweenCalls:
		ledger.CloseAll()
	case e.mayChangeAnything() || len(e.event.Changes) > 0:
		ledger.Look()
	}
}

// openCall tells the ledger of a call that goes ahead. A hook for one rule may never hear of its end.
func (e *Engine) openCall(ctx context.Context, scopes []*scope, verdict event.Verdict) {
	if event.PhaseOf(e.event.Name) != event.BeforeTool || !e.mayChangeAnything() || verdict.Decision() == event.Deny || e.Only != "" {
		return
	}
	for _, s := range scopes {
		if s.Memory != nil {
			s.Ledger(ctx, s.Branch()).OpenCall(e.callID())
		}
	}
}

// mayChangeAnything reports whether the tool can change files that its input does not name.
func (e *Engine) mayChangeAnything() bool {
	return e.event.Tool == event.Bash || strings.HasPrefix(strings.ToLower(e.event.HostTool), "mcp")
}

// callID is the same before and after a call. Not every host gives calls an id.
func (e *Engine) callID() string {
	return strings.Join([]string{e.event.Session, e.event.Agent, e.event.Tool, e.event.Command}, "\n")
}
