package engine

import (
	"context"
	"slices"
	"strings"

	"planhooks/rules"
	"planhooks/runtime/config"
	"planhooks/runtime/event"
	"planhooks/runtime/store"
	"planhooks/stdlib/git"
	"planhooks/stdlib/risk"
)

// rememberDecisions gives the checkout a store for its ledger, if a rule that is on relies on decisions.
func (w *Workspace) rememberDecisions(dryRun bool) {
	w.Memory = nil
	if slices.ContainsFunc(w.Config.Rules, func(rule *config.Rule) bool {
		builtin := rules.Find(rule.Name)
		return builtin != nil && builtin.TracksDecisions && rule.Mode != config.Off
	}) {
		w.Memory = store.OpenLasting("decisions", w.Root, dryRun)
	}
}

// watchDecisions has the ledger look at the escalations before any rule runs.
func (e *Engine) watchDecisions(ctx context.Context, s *scope) {
	if s.rememberDecisions(e.NoWrites); s.Memory == nil {
		return
	}
	switch ledger, name := s.Ledger(ctx, s.Branch()), e.event.Name; {
	case event.FollowsTool(name) && e.mayChangeAnything():
		ledger.CloseCall(e.callID())
	case e.event.Agent == "" && slices.Contains([]string{event.UserPromptSubmit, event.Stop, event.SessionStart, event.SessionEnd}, name):
		ledger.CloseAll()
	case e.mayChangeAnything() || len(e.event.Changes) > 0:
		ledger.Look()
	}
}

// openCall tells the ledger of a call that goes ahead. A hook for one rule may never hear of its end.
func (e *Engine) openCall(ctx context.Context, scopes []*scope, verdict event.Verdict) {
	if e.event.Name != event.PreToolUse || !e.mayChangeAnything() || verdict.Decision() == event.Deny || e.Only != "" {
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

// WorkHits gives the hard gates that the branch's work trips, committed or not.
func (w *Workspace) WorkHits(ctx context.Context) ([]risk.Hit, error) {
	work, err := w.Git.Work(ctx)
	if err != nil {
		return nil, err
	}
	return w.scan(ctx, git.NewCommit(w.Git, work.Changes), true)
}
