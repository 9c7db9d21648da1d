package engine

import (
	"context"
	"strings"

	"planhooks/runtime/event"
	"planhooks/stdlib/ledger"
)

// watchDecisions has the ledger look at the escalations before any rule runs.
func (e *Engine) watchDecisions(ctx context.Context, s *scope) {
	if s.TrackDecisions(e.NoWrites); s.Memory == nil {
		return
	} else if event.HasTool(e.event.Name) && !e.mayChangeAnything() && len(e.event.Changes) == 0 {
		return // a call that only reads has no bearing on who wrote a decision
	}
	switch ledger, name := s.Ledger(ctx, s.Branch()), e.event.Name; {
	case event.PhaseOf(name) == event.AfterTool && e.mayChangeAnything():
		ledger.CloseCall(e.call())
	case event.TypeOf(name).BetweenCalls:
		s.EndTurn(ctx, e.event.Session, e.event.Agent)
	case e.mayChangeAnything() || len(e.event.Changes) > 0:
		ledger.Look()
	}
}

// openCall tells the ledger that a tool call is about to run. It does not under `hook --rule`,
// since that hook may not be registered for the event that ends the call.
func (e *Engine) openCall(ctx context.Context, scopes []*scope, verdict event.Verdict) {
	if event.PhaseOf(e.event.Name) != event.BeforeTool || !e.mayChangeAnything() || verdict.Decision() == event.Deny || e.Only != "" {
		return
	}
	for _, s := range scopes {
		if s.Memory != nil {
			s.Ledger(ctx, s.Branch()).OpenCall(e.call())
		}
	}
}

// mayChangeAnything reports whether the tool can change files that its input does not name.
func (e *Engine) mayChangeAnything() bool {
	return (e.event.Tool == event.Bash && !e.onlyReads) || strings.HasPrefix(strings.ToLower(e.event.HostTool), "mcp")
}

// call identifies the tool call by its input, since not every host gives calls an id.
func (e *Engine) call() ledger.Call {
	return ledger.Call{Session: e.event.Session, Agent: e.event.Agent, Input: e.event.Tool + "\n" + e.event.Command}
}
