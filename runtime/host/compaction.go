package host

import "planhooks/runtime/event"

// StartAfterCompaction makes up for a host that raises no SessionStart after a compaction.
// It gives that event once, at the first prompt or tool result that can take its reminders to the model.
func (h *Host) StartAfterCompaction(payload Payload, ev event.Event, session Session) (start event.Event, due bool) {
	key := "compacted " + ev.Agent
	switch phase := event.PhaseOf(ev.Name); {
	case h.Can.StartAfterCompact:
	case ev.Name == event.PreCompact:
		session.Remember(key, "true")
	case phase == event.AfterTool || (phase == event.AtPrompt && h.Can.ContextAtPrompt):
		if due = session.Recall(key) != ""; due {
			session.Remember(key, "")
		}
		due = (h.compacted != nil && h.compacted(payload, session)) || due
	}
	return event.Event{
		Name: event.SessionStart, Source: "compact", Host: ev.Host, Session: ev.Session, Dir: ev.Dir,
		Agent: ev.Agent, AgentKind: ev.AgentKind, ContextLimit: ev.ContextLimit, Turns: ev.Turns,
	}, due
}
