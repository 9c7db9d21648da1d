package stdlib

import (
	"path"

	lua "github.com/yuin/gopher-lua"

	"planhooks/stdlib/escalation"
	"planhooks/stdlib/plan"
	"planhooks/stdlib/spec"
)

// describeSpec reads each file only for a field that needs it, so that a fault
// in one file stops only the rules that depend on it.
func describeSpec(current *spec.Current) Record {
	first := current.Main()
	summary := func(field func(*plan.Summary) any) Lazy {
		return func(c *Call) any {
			summary, err := first.Summary()
			if c.Check(err); summary == nil {
				return nil
			}
			return field(summary)
		}
	}
	return Record{
		{"slug", first.Slug},
		{"guessed", current.Guessed},
		{"dir", Lazy(func(*Call) any { return path.Dir(first.EscalationsPath()) })},
		{"lane", Lazy(func(c *Call) any {
			lane, err := current.Lane()
			c.Check(err)
			return orNil(lane)
		})},
		{"confidence", summary(func(s *plan.Summary) any { return orNil(s.Confidence) })},
		{"flags", summary(func(s *plan.Summary) any { return s.Flags })},
		{"plans", fromPlans(current, func(p *plan.Plan) []string { return []string{p.Path} })},
		{"files", fromPlans(current, func(p *plan.Plan) []string { return p.Files })},
		{"tasks", fromPlans(current, func(p *plan.Plan) []Record { return mapped(p.Tasks, describeTask) })},
		{"next_task", Lazy(func(c *Call) any {
			for _, p := range c.activePlans(current) {
				if task := p.NextOpen(); task != nil {
					return describeTask(*task)
				}
			}
			return nil
		})},
		{"escalations", Lazy(func(c *Call) any {
			var all []Record
			for _, s := range current.Specs {
				entries, err := s.Escalations()
				c.Check(err)
				all = append(all, mapped(entries, describeEscalation)...)
			}
			return all
		})},
		{"pending", Lazy(func(c *Call) any {
			// An entry that does wait must hold, whatever else is wrong with the file.
			pending, err := current.Pending()
			if len(pending) == 0 {
				c.Check(err)
			}
			return mapped(pending, describeEscalation)
		})},
		{"escalations_fault", Lazy(func(*Call) any {
			if _, err := current.Pending(); err != nil {
				return err.Error()
			}
			return nil
		})},
		method("outside", func(c *Call) any { return c.paths(current.Outside(c.texts(1))) }),
		method("ruling", func(c *Call) any {
			entry, err := current.EscalationFor(escalation.Hit{Gate: c.text(1), Path: c.text(2)})
			c.Check(err)
			return describeIfAny(entry)
		}),
		method("escalate", func(c *Call) any { return escalate(c, first) }),
	}
}

func method(name string, run func(*Call) any) Field {
	return Field{name, Lazy(func(*Call) any { return Function{"spec." + name, run} })}
}

func (c *Call) activePlans(current *spec.Current) []*plan.Plan {
	plans, err := current.ActivePlans()
	c.Check(err)
	return plans
}

func fromPlans[T any](current *spec.Current, part func(*plan.Plan) []T) Lazy {
	return func(c *Call) any {
		var all []T
		for _, p := range c.activePlans(current) {
			all = append(all, part(p)...)
		}
		return all
	}
}

func describeTask(task plan.Task) Record {
	return Record{
		{"id", task.ID}, {"title", lua.LString(task.Title)}, {"wave", task.Wave}, {"files", task.Files}, {"done", task.Done},
	}
}
