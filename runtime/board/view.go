package board

import (
	"cmp"
	"fmt"
	"net/url"
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"planhooks/stdlib/risk"
	"planhooks/stdlib/secret"
)

// view is the frame that all changes share. The script puts the selected one into its slots.
func (b *board) view() g.Group {
	return g.Group{
		h.A(h.Class("skip"), h.Href("#change"), h.ID("skip"), g.Text("Skip to the selected change")),
		b.masthead(),
		faultsPanel(b.Faults),
		h.Div(h.Class("layout"),
			g.If(len(b.Changes) > 0, b.changeList()),
			h.Main(h.ID("change"), h.TabIndex("-1"),
				g.Iff(b.Session != nil, b.sessionPlan),
				g.If(b.Specs == 0, firstSteps()),
				h.Div(h.Data("slot", "top")),
				pipeline(),
				b.gatesSection(),
				h.Div(h.Data("slot", "evidence")),
				b.rulesSection(),
			),
		),
		whatIfBar(),
	}
}

func (b *board) masthead() g.Node {
	return h.Header(h.Class("masthead"),
		h.Span(h.Class("brand"), g.Text("planhooks")),
		h.Span(h.Class("where"), h.Strong(text(b.Repo)), g.If(b.Branch != "", g.Group{g.Text(" on "), code(b.Branch)})),
		g.If(b.Waiting > 0, button(h.Class("chip bad"), h.ID("waiting"), textf("▲ %d waiting for a person", b.Waiting))),
		g.If(b.Waiting == 0 && b.Specs > 0, chip("good", "✓ Nothing waits for a person")),
		g.If(b.Key != "", chip("", "Follows board --watch")),
	)
}

func (b *board) sessionPlan() g.Node {
	s := b.Session
	return h.Section(h.Class("empty panel"), h.H2(text(s.Title)), g.Raw("\n"), note(
		g.If(s.Session && !s.Finished, g.Text("From plan mode, under way. ")),
		g.If(len(s.Paths) > 0, text(s.Progress()+". ")),
		g.Iff(len(s.Checks) > 0, func() g.Node {
			return g.Group{g.Text("Last check: "), code(s.Checks[0].Command), text(", " + s.Checks[0].Outcome())}
		})))
}

func (b *board) changeList() g.Node {
	return h.Nav(h.Class("specs panel"), h.Aria("label", "Changes"),
		h.Div(h.Class("finder"),
			h.Label(h.Class("label"), h.For("search"), g.Text("Changes "), h.Span(h.ID("count"), h.Role("status"))),
			h.Input(h.ID("search"), h.Type("search"), h.Placeholder("Search  /"), h.AutoComplete("off"), g.Attr("spellcheck", "false")),
		),
		h.Ul(h.Class("plain"), h.ID("specs"), g.Map(b.Changes, func(c *change) g.Node {
			return g.Group{h.Li(c.row(), h.Template(c.view())), g.Raw("\n")}
		})),
	)
}

func (c *change) row() g.Node {
	facts := []string{cmp.Or(string(c.Lane), "no lane")}
	if c.Status != "" {
		facts = append(facts, c.Status)
	}
	if c.Here {
		facts = append(facts, "current")
	}
	return button(h.Class("spec"), elementID("spec", c.Slug), h.TabIndex("-1"),
		h.Data("words", secret.Mask(c.Title+" "+c.Branch)), g.If(c.Here, g.Attr("data-here")),
		spaced(
			h.Strong(text(cmp.Or(c.Slug, c.Title))), h.Span(h.Class("note"), text(strings.Join(facts, " · "))),
			g.If(c.Waits(), chip("bad", "▲ waits")), g.If(!c.Waits() && len(c.Faults) > 0, chip("warn", "! unreadable")),
		),
	)
}

// elementID lets the script find an element again in a newer board.
func elementID(kind, name string) g.Node {
	return h.ID(kind + ":" + url.QueryEscape(secret.Mask(name)))
}

func firstSteps() g.Node {
	return h.Section(h.Class("empty panel"),
		h.H1(g.Text("No specs yet")),
		h.P(g.Text("A spec is a folder that says how risky a change is.")),
		h.P(g.Text("See a worked example with "), code("planhooks demo"), g.Text(".")),
	)
}

func pipeline() g.Node {
	legend := []string{"✓ passed", "◐ underway", "○ not yet", "? unknown", "Pick a lane or a gate to try a what-if."}
	return h.Section(h.Class("pipeline panel"), h.ID("pipeline"), h.Aria("label", "Lanes"),
		h.Header(
			h.Div(h.H2(g.Text("Lanes "), chip("trial", "What-if")), note(h.ID("position"))),
			h.Div(h.Class("risk"),
				h.Span(h.Class("label"), g.Text("Risk")),
				h.Span(h.Class("meter"), h.ID("meter"), h.Role("meter"), h.Aria("label", "Risk"),
					h.Aria("valuemin", "0"), h.Aria("valuemax", fmt.Sprint(riskFlags)), h.Aria("valuenow", "0")),
				h.Strong(h.ID("risk")),
			),
		),
		g.Map(lanes(), lane.view),
		h.Footer(h.Class("note"), g.Map(legend, func(words string) g.Node { return h.Span(g.Text(words)) })),
	)
}

func (l lane) view() g.Node {
	name := string(l.Name)
	return h.Div(h.Class("lane"), h.Data("lane", name),
		button(elementID("lane", name), h.Aria("pressed", "false"), spaced(h.Strong(g.Text(name)), h.Span(h.Class("note"), g.Text(l.When)))),
		h.Ol(h.Class("track plain"), g.Map(l.Stages, func(s stage) g.Node {
			return h.Li(h.Class("stage"), h.Data("stage", s.Key), h.Style(fmt.Sprintf("--column: %d", s.Column)),
				h.Span(h.Class("node"), h.Aria("hidden", "true")), h.Span(h.Class("name"), g.Text(s.Name)), h.Span(h.Class("proof")))
		})),
	)
}

func (b *board) gatesSection() g.Node {
	remark := "No enabled rule acts on these. Turn on risk-corroboration or escalation-gate."
	if b.Enforced {
		remark = "A hit calls for the high-risk lane, and only a person can lower it."
	}
	return h.Section(h.ID("gates"), h.Aria("label", "Hard gates"), g.If(b.Enforced, g.Attr("data-enforced")),
		heading("Hard gates", g.Text(remark)),
		h.Div(h.Class("gates"), g.Map(b.Gates, func(gate risk.Gate) g.Node {
			return button(h.Class("gate panel"), elementID("gate", gate.Name),
				h.Data("gate", gate.Name), h.Data("mode", gate.Mode), h.Aria("pressed", "false"),
				spaced(h.Strong(text(gate.Name)), chip("", ""),
					h.Span(h.Class("note"), spaced(text(gate.Description), g.If(gate.Mode == risk.Warn, h.Em(g.Text("Only warns.")))))))
		})),
	)
}

func (b *board) rulesSection() g.Node {
	const title = "Enabled rules"
	if len(b.Rules) == 0 {
		return heading(title, g.Text("None. Run "), code("planhooks init"), g.Text(" to pick a preset."))
	}
	return h.Section(h.Class("rules"), h.Aria("label", title),
		heading(title, g.Text("Those in force, from your own manifest and the repo's.")),
		table([]string{"Rule", "When it fires", "What it does"}, b.Rules, rule.view),
	)
}

func (r rule) view() g.Node {
	var conditions g.Node = g.Map(r.Conditions, func(c condition) g.Node { return note(g.Text(c.Kind+" "), code(c.Value)) })
	if r.Folded() {
		conditions = h.Details(elementID("rule", r.Name), h.Summary(h.Class("note"), elementID("conditions", r.Name), g.Text("Conditions")), conditions)
	}
	return h.Tr(
		rowHead(spaced(text(r.Name), g.If(r.Mode != "", chip("", r.Mode)), g.If(r.Untrusted, chip("warn", "untrusted")))),
		h.Td(text(strings.Join(r.On, ", ")), conditions),
		h.Td(text(r.Does), g.If(r.Untrusted, note(g.Text("It cannot run programs, write files or approve before "), code("planhooks trust"), g.Text(".")))),
	)
}

func whatIfBar() g.Node {
	return h.Aside(h.Class("what-if panel"), h.ID("what-if"), h.Aria("label", "What-if"), g.Attr("hidden"),
		chip("trial", "What-if"), h.Span(h.Class("meter"), h.Aria("hidden", "true")),
		h.P(spaced(h.Strong(h.ID("outcome")), h.Span(h.Class("note"), g.Text("A simulation: nothing in the repo changes.")))),
		button(h.Class("action"), h.ID("leave"), g.Text("Back to the real state")),
	)
}
