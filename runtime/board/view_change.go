package board

import (
	"cmp"
	"encoding/json"
	"fmt"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"
)

// view has a part for each of the frame's slots.
func (c *change) view() g.Node {
	reading, _ := json.Marshal(c.Reading()) // it is plain data, and has no "<" left
	var alarms g.Group
	for i, q := range c.Questions {
		alarms = append(alarms, q.view(i))
	}
	return g.Group{
		h.Script(h.Type("application/json"), g.Raw(string(reading))),
		h.Div(h.Data("for", "top"), c.header(), faultsPanel(c.Faults), alarms, h.Div(h.Class("gauges"), g.Map(c.Gauges, gauge.view))),
		h.Div(h.Data("for", "evidence"), evidenceSection(c.Hits), logSection(c.Gauges[len(c.Gauges)-1].Log)),
	}
}

func (c *change) header() g.Node {
	return h.Header(h.Class("title"),
		h.P(h.Class("facts"), spaced(
			g.If(c.Slug != "", code(c.Slug)),
			g.If(c.Lane != "", chip("lane-chip", string(c.Lane)+" lane")),
			g.If(c.Lane != c.Declared, chip("warn", "raised by an approved gate")),
			g.If(c.Status != "", chip("", c.Status)),
			g.If(c.Progress != "", h.Span(text(c.Progress))),
			g.If(c.Branch != "", h.Span(g.Text("on "), code(c.Branch))),
			g.If(c.Worktree != "", h.Span(g.Text("in "), code(c.Worktree))),
			g.If(c.Guessed, h.Span(g.Text("(a guess from its active plan)"))),
		)),
		h.H1(h.Dir("auto"), text(c.Title)),
		g.If(c.Reason != "", h.P(h.Class("reason"), h.Dir("auto"), text(c.Reason))),
	)
}

func (q question) view(number int) g.Node {
	remark := func(words string) g.Node { return note(text(words)) }
	return h.Section(h.Class("alarm panel bad"),
		h.Div(
			h.P(h.Class("label"), text("▲ "+q.Kind), g.If(q.ID != "", text(" · "+q.ID))),
			h.H2(h.Dir("auto"), text(cmp.Or(q.Text, "The entry asks no question."))),
			g.Map(q.Details, remark), g.Map(q.Notes, remark), g.If(q.Place != "", note(code(q.Place))),
		),
		g.If(len(q.Commands) > 0, list(q.Commands, func(c command) g.Node {
			return g.Group{
				h.Span(code(c.Line), h.Span(h.Class("note"), text(c.Effect))),
				button(h.Class("action copy"), h.ID(fmt.Sprintf("copy:%d:%s", number, c.Decision)),
					h.Aria("label", fmt.Sprintf("Copy the command to answer %s with %s", q.ID, c.Decision)), g.Text("Copy")),
			}
		}, h.Class("plain"))),
	)
}

func (dial gauge) view() g.Node {
	return h.Section(h.Class("gauge panel "+dial.Tone),
		h.Span(h.Class("dial"), h.Style(fmt.Sprintf("--fill:%d;--alert:%d", dial.Fill, dial.Alert)), h.Aria("hidden", "true"), g.Text(cmp.Or(dial.Value, "?"))),
		h.Div(h.H2(h.Class("label"), g.Text(dial.Name)), h.Strong(g.Text(dial.Reading)), note(text(dial.Caption))),
		g.If(len(dial.Tags) > 0, list(dial.Tags, func(tag string) g.Node { return chip("", tag) }, h.Class("extra plain tags"))),
		g.If(len(dial.Outside) > 0, list(dial.Outside, code,
			h.Class("extra plain outside"), h.ID("outside"), h.TabIndex("0"), h.Aria("label", "Files outside the plan"))),
	)
}

func evidenceSection(hits []hit) g.Node {
	if len(hits) == 0 {
		return nil
	}
	return h.Section(h.ID("evidence"),
		heading("Gates tripped", g.Text("In the branch against its base, committed or not.")),
		table([]string{"Gate", "Where", "What", "Decision"}, hits, func(found hit) g.Node {
			return h.Tr(rowHead(text(found.Gate)), h.Td(code(found.Place)), h.Td(text(found.Evidence)), h.Td(spaced(stateChip(found.State), text(found.Entry))))
		}),
	)
}

func logSection(lines []logLine) g.Node {
	if len(lines) == 0 {
		return nil
	}
	return h.Section(h.ID("log"),
		heading("What the rules said", g.Text("On its branch, newest first. "), code("planhooks log"), g.Text(" has it all.")),
		table([]string{"Rule", "Verdict", "Message", "UTC"}, lines, func(line logLine) g.Node {
			return h.Tr(rowHead(text(line.Rule)), h.Td(stateChip(line.Verdict)), h.Td(text(line.Message)), h.Td(h.Class("note time"), g.Text(line.Time)))
		}),
	)
}
