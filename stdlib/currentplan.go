package stdlib

import (
	"context"
	"slices"
	"strconv"

	lua "github.com/yuin/gopher-lua"

	"planhooks/stdlib/plan"
	"planhooks/stdlib/progress"
	"planhooks/stdlib/secret"
	"planhooks/stdlib/spelling"
)

// maxTitle keeps a title that runs on from filling a message.
const maxTitle = 120

func currentPlan(c *Call) any {
	settings, tracker := c.settings(1, "with", "guess"), c.Engine.Progress()
	with, valid := lua.LVAsString(settings.RawGetString("with")), []string{"work", "ticks", "scope"}
	if with != "" && !slices.Contains(valid, with) {
		c.Check(spelling.Unknown("value of with", with, valid))
	}
	// Finding the branch's plan may start git, so first see whether it could matter.
	if with == "work" && !tracker.HasActed() || with == "ticks" && !tracker.HasJustTicked() {
		return nil
	}
	work := tracker.Current(c.Context(), c.specFinder(), progress.Filter{Guess: lua.LVAsBool(settings.RawGetString("guess")), Scope: with == "scope"})
	if c.Check(c.Context().Err()); work == nil {
		return nil
	}
	return describeWork(tracker, work)
}

func describeWork(tracker *progress.Tracker, work *progress.Work) Record {
	code := func(list func(context.Context) ([]string, error)) Lazy {
		return func(c *Call) any { return work.Code(c.paths(list(c.Context()))) }
	}
	tasks := func(tasks []progress.Task) []Record {
		return mapped(tasks, func(task progress.Task) Record { return describePlanTask(work, task) })
	}
	session := work.SessionPlan()
	record := Record{
		{"title", shortTitle(work.Title())},
		{"paths", work.Paths()},
		{"session", session != nil},
		{"turn", strconv.FormatInt(tracker.Turn(), 10)},
		{"commands", Lazy(func(*Call) any { return work.Commands() })},
		{"tasks", Lazy(func(*Call) any { return tasks(work.Tasks()) })},
		{"next_task", Lazy(func(*Call) any {
			if task := work.Next(); task != nil {
				return describePlanTask(work, *task)
			}
			return nil
		})},
		{"just_ticked", Lazy(func(*Call) any { return tasks(work.JustTicked()) })},
		{"ticked", Lazy(func(c *Call) any { return tasks(work.TickedInTurn(c.Context())) })},
		{"changed", code(work.Changed)},
		{"changed_in_turn", code(work.ChangedInTurn)},
		{"uncommitted", code(work.Uncommitted)},
		{"unchecked", code(work.Unchecked)},
		{"due", Lazy(func(c *Call) any { return c.paths(work.Due(c.Context())) })},
		{"planned", Lazy(func(*Call) any { return work.Planned() })},
		{"untouched", Lazy(func(c *Call) any { return c.paths(work.Untouched(c.Context())) })},
		{"checks", Lazy(func(c *Call) any { return c.describeChecks(work.Checks(c.Context())) })},
		{"outside", Lazy(func(*Call) any {
			return Function{"plan.outside", func(c *Call) any {
				outside, maybe := work.Outside(c.texts(1))
				return results{outside, maybe}
			}}
		})},
		{"finish", Lazy(func(*Call) any {
			return Function{"plan.finish", func(*Call) any { tracker.Finish(); return nil }}
		})},
	}
	if session != nil {
		record = append(record, Field{"file", session.File})
	}
	return record
}

// shortTitle masks first, since a secret that is cut short would no longer be known for one.
func shortTitle(title string) lua.LString {
	return lua.LString(progress.Clip(secret.Mask(title), maxTitle))
}

func describePlanTask(work *progress.Work, task progress.Task) Record {
	return Record{
		{"id", task.ID},
		{"title", Lazy(func(*Call) any { return shortTitle(task.Title) })},
		{"label", Lazy(func(*Call) any { return shortTitle(plan.Label(task.ID, task.Title)) })},
		{"path", task.Plan.Path},
		{"line", task.Line},
		{"files", task.Files},
		{"declares_files", task.DeclaresFiles},
		{"commands", task.Checks},
		{"state", Lazy(func(c *Call) any {
			state, err := work.StateOf(c.Context(), task)
			c.Check(err)
			return string(state)
		})},
		{"commands_due", Lazy(func(c *Call) any { return c.paths(work.ChecksDue(c.Context(), task)) })},
		{"untouched", Lazy(func(c *Call) any { return c.paths(work.UntouchedOf(c.Context(), task)) })},
	}
}

func listChecks(c *Call) any { return c.describeChecks(c.Engine.Progress().RanChecks(c.Context())) }

func (c *Call) describeChecks(ran []progress.Check, err error) []Record {
	c.Check(err)
	return mapped(ran, func(check progress.Check) Record {
		return Record{
			{"command", check.Command},
			{"result", string(check.Result)},
			{"time", seconds(check.At)},
			{"changed_since", Lazy(func(*Call) any { return check.Outdated })},
		}
	})
}
