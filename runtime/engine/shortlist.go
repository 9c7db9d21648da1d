package engine

import (
	"context"
	"slices"

	"planhooks/runtime/event"
	"planhooks/runtime/store"
	"planhooks/stdlib/plan"
	"planhooks/stdlib/progress"
	"planhooks/stdlib/shell"
)

// This file keeps a code edit as cheap among 500 specs as among 5. The first edit finds the few
// that matter, and later ones look only at those. Any event that may change a spec drops the list.

const shortlistKey = "shortlist"

// shortlists opens the store of the list. It is shared by the sessions in a checkout, since each may change a spec.
func (e *Engine) shortlists(s *scope) *store.Values {
	return store.OpenValues("specs "+s.Root, e.NoWrites)
}

func (e *Engine) useShortlist(ctx context.Context, s *scope) {
	isEdit := e.editsOnlyCode(s)
	if !isEdit && !e.mayChangeSpecs() {
		return
	}
	saved := e.shortlists(s)
	if list := saved.Get(shortlistKey); list != "" && isEdit {
		s.UseShortlist(ctx, list)
	} else if list != "" {
		_ = saved.Update(shortlistKey, func(string) string { return "" })
	}
}

func (e *Engine) saveShortlist(ctx context.Context, s *scope) {
	if !e.editsOnlyCode(s) {
		return
	}
	if list := s.Shortlist(ctx); list != "" {
		_ = e.shortlists(s).Update(shortlistKey, func(string) string { return list }) // without it, edits are only slower
	}
}

func (e *Engine) editsOnlyCode(s *scope) bool {
	return len(e.event.Changes) > 0 && !slices.ContainsFunc(e.written(s), func(path string) bool {
		return progress.MayBePlan(path) || plan.IsToolState(path)
	})
}

// mayChangeSpecs holds for the events between tool calls too, since that is when the person edits.
func (e *Engine) mayChangeSpecs() bool {
	if !event.HasTool(e.event.Name) || len(e.event.Changes) > 0 {
		return true
	}
	return event.PhaseOf(e.event.Name) == event.AfterTool && e.mayChangeAnything() &&
		(e.line == nil || e.lineErr != nil || slices.ContainsFunc(e.line.Commands, func(c shell.Command) bool {
			return !seemsReadOnly(c) && (!isCheck(c) || len(c.Writes) > 0)
		}))
}
