package board

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"planhooks/runtime/journal"
	"planhooks/stdlib/escalation"
)

// view has a part for each of the frame's slots. The lanes stand between the two.
func (c *change) view() g.Node {
	reading, _ := json.Marshal(c.Reading) // it is plain data, and has no "<" left
	questions, more := excerpt(c.Questions)
	var alarms g.Group
	for i, q := range questions {
		alarms = append(alarms, q.view(i))
	}
	gates := g.Group{evidenceSection(c.Hits), decisionsSection(c.Decisions)}
	below := g.Group{c.Work.view(), gates}
	if c.Lane != "" { // they follow on from the gates
		below = g.Group{gates, c.Work.view()}
	}
	return g.Group{
		h.Script(h.Type("application/json"), g.Raw(string(reading))),
		h.Div(h.Data("for", "top"),
			c.header(), faultsPanel(c.Faults), alarms, g.If(more > 0, note(textf("%d more wait.", more))), c.cautions(),
			g.If(c.Lane != "", h.Div(h.Class("gauges"), g.Map(c.Gauges, gauge.view))),
		),
		h.Div(h.Data("for", "evidence"), below, logSection(c.Log)),
	}
}

func (c *change) cautions() g.Node {
	caution := func(words string) g.Node { return h.P(h.Class("faults panel caution"), text(words)) }
	return g.Group{
		g.If(c.Unowned, caution("This work trips a hard gate and has no spec. The rules let it pass, so no person is asked.")),
		g.Map(c.HeldOn, func(branch string) g.Node {
			return caution("An entry that is decided here is still pending on " + branch + ", and holds the work there until the decision is merged.")
		}),
	}
}

func (c *change) header() g.Node {
	return h.Header(h.Class("title"),
		h.P(h.Class("facts"), spaced(
			g.If(c.Name != c.Title && c.Name != c.Branch && c.Kind != sessionKind, code(c.Name)),
			g.If(c.Lane != "", chip("lane-chip", string(c.Lane)+" lane")),
			g.If(c.Lane == "", chip("lane-chip", c.Kind)),
			g.If(c.Lane != c.Declared, chip("warn", "raised by an approved gate")),
			g.If(c.Status != "", chip("", c.Status)),
			g.If(c.rejection() != "", chip("bad", c.rejection()+" rejected")),
			g.If(c.Lane != "" && c.Work.progress() != "", h.Span(text(c.Work.progress()))),
			g.Iff(c.MergedIn != "", func() g.Node { return h.Span(g.Text("its code arrived in "), code(shortHash(c.MergedIn))) }),
			g.If(c.Branch != "", h.Span(g.Text("on "), code(c.Branch))),
			g.If(c.Worktree != "", h.Span(g.Text("in "), code(c.Worktree))),
			g.If(c.Guessed, h.Span(g.Text("(a guess from its active plan)"))),
		)),
		h.H1(h.Dir("auto"), title(c.Title)),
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
				h.Div(
					h.P(h.Dir("auto"), h.Strong(text(c.Choice)), text(" · "+c.Effect)),
					h.Code(text(c.Prefix), h.Span(h.Class("line"), text(c.Line))),
				),
				button(h.Class("action copy"), h.ID(fmt.Sprintf("copy:%d:%s", number, c.Choice)),
					h.Aria("label", fmt.Sprintf("Copy the command to answer %s with %s", q.ID, c.Choice)), g.Text("Copy")),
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
		table([]string{"Gate", "Where", "What", "State"}, hits, func(found hit) g.Node {
			return h.Tr(rowHead(text(found.Gate)), h.Td(code(found.Place)), h.Td(text(found.Evidence)), h.Td(spaced(stateChip(found.State), text(found.Entry))))
		}),
	)
}

func decisionsSection(entries []escalation.Entry) g.Node {
	if len(entries) == 0 {
		return nil
	}
	return h.Section(h.ID("decisions"),
		heading("Decisions", code(entries[0].Path)),
		table([]string{"Entry", "Question", "Decision", "By"}, entries, func(e escalation.Entry) g.Node {
			return h.Tr(
				rowHead(text(e.ID)),
				h.Td(text(e.Question), g.Map(firstOf(e.Evidence), func(line string) g.Node { return note(text(line)) })),
				h.Td(h.Class("answer"), spaced(stateChip(string(e.Decision)), text(e.Answer)), g.If(e.Note != "", note(text(e.Note)))),
				h.Td(h.Class("note"), spaced(text(e.DecidedBy), h.Span(h.Class("time"), text(e.DecidedAt)))),
			)
		}),
	)
}

// recentEntries is how much of the log a change shows.
const recentEntries = 8

func logSection(log []journal.Entry) g.Node {
	if len(log) == 0 {
		return nil
	}
	recent := slices.Clone(log[max(0, len(log)-recentEntries):])
	slices.Reverse(recent)
	return h.Section(h.ID("log"),
		heading("What the rules said", g.Text("On its branch, newest first. "), code("planhooks log"), g.Text(" has it all.")),
		table([]string{"Rule", "Verdict", "Message", "UTC"}, recent, func(e journal.Entry) g.Node {
			message := strings.TrimSuffix(e.Message, ":") // the log keeps a first line, without the list that it leads to
			return h.Tr(rowHead(text(e.Rule)), h.Td(stateChip(e.Verdict)), h.Td(text(message)),
				h.Td(h.Class("note time"), g.Text(e.Time.UTC().Format(time.DateTime))))
		}),
	)
}
