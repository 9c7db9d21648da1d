package engine

import (
	"slices"
	"time"

	"planhooks/runtime/event"
	"planhooks/stdlib"
	"planhooks/stdlib/shell"
)

// describeEvent gives the event as the rule sees it. What costs a git call or a
// parse is worked out only if the rule reads it.
func (r *run) describeEvent() stdlib.Record {
	ev, t := &r.engine.event, r.trigger
	paths := func(c *stdlib.Call) []string {
		paths, err := r.paths(c.Context())
		c.Check(err)
		return paths
	}
	record := stdlib.Record{
		{Name: "name", Value: t.name},
		{Name: "host", Value: ev.Host},
		{Name: "session", Value: ev.Session},
		{Name: "agent", Value: ev.Agent},
		{Name: "agent_kind", Value: ev.AgentKind},
		{Name: "tool", Value: ev.Tool},
		{Name: "command", Value: ev.Command + r.engine.planCommands},
		{Name: "prompt", Value: ev.Prompt},
		{Name: "source", Value: ev.Source},
		{Name: "reason", Value: ev.Reason},
		lazy("output", func(*stdlib.Call) any { return r.toolOutput() }),
		lazy("paths", func(c *stdlib.Call) any { return paths(c) }),
		lazy("path", func(c *stdlib.Call) any {
			if all := paths(c); len(all) > 0 {
				return all[0]
			}
			return nil
		}),
		lazy("restored", func(c *stdlib.Call) any {
			return slices.DeleteFunc(slices.Clone(paths(c)), func(path string) bool { return !t.restores(path) })
		}),
		lazy("commands", func(c *stdlib.Call) any {
			unmatched := func(command shell.Command) bool { return !r.matchesCommand(command) }
			return c.DescribeCommands(slices.DeleteFunc(slices.Clone(r.commands()), unmatched))
		}),
		lazy("covered", func(*stdlib.Call) any { return r.covers() }),
		lazy("context_limit", func(*stdlib.Call) any { return ev.ContextLimit }),
		lazy("time", func(*stdlib.Call) any { return r.engine.started.Unix() }),
		lazy("date", func(*stdlib.Call) any { return r.engine.started.UTC().Format(time.RFC3339) }),
		lazy("session_start", func(*stdlib.Call) any { return r.sessionStart() }),
		lazy("may_hold", func(*stdlib.Call) any { return r.mayHold() }),
		lazy("turns", func(*stdlib.Call) any { return turnsOf(ev) }),
		lazy("raw", func(c *stdlib.Call) any {
			if ev.Raw == "" {
				return stdlib.Record{}
			}
			return c.DecodeJSON(ev.Raw)
		}),
	}
	if t.commit != nil {
		record = append(record, stdlib.Field{Name: "message", Value: t.commit.Message})
	}
	if t.rangePlace != nil {
		place := stdlib.Record{{Name: "commit", Value: t.commit.Hash}, {Name: "last", Value: t.rangePlace.Last}}
		record = append(record, stdlib.Field{Name: "range", Value: place})
	}
	return record
}

func lazy(name string, work stdlib.Lazy) stdlib.Field { return stdlib.Field{Name: name, Value: work} }

func (r *run) sessionStart() any {
	if at, began := r.session.Began(); began {
		return float64(at.UnixMicro()) / 1e6
	}
	return nil
}

func turnsOf(ev *event.Event) any {
	if ev.Turns != nil {
		if turns, known := ev.Turns(); known {
			return turns
		}
	}
	return nil
}
