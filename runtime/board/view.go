package board

import (
	"fmt"
	"net/url"
	"slices"
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"planhooks/runtime/engine"
	"planhooks/stdlib/risk"
	"planhooks/stdlib/secret"
)

// view is the frame that all changes share. The script puts the selected one into its slots.
func (b *board) view() g.Group {
	return g.Group{
		h.A(h.Class("skip"), h.Href("#change"), h.ID("skip"), g.Text("Skip to the selected change")),
		b.masthead(),
		h.P(h.Class("faults panel"), h.ID("stale"), h.Role("alert"), g.Attr("hidden")),
		faultsPanel(b.Faults),
		h.Div(h.Class("layout"),
			g.If(len(b.Changes) > 0, b.changeList()),
			h.Main(h.ID("change"), h.TabIndex("-1"),
				g.If(len(b.Changes) == 0, firstSteps()),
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
		h.Span(h.Class("note"), h.ID("written")),
		b.verdict(),
	)
}

// verdict is green only if all could be read.
func (b *board) verdict() g.Node {
	if waiting := b.count((*change).Waits); waiting > 0 {
		return button(h.Class("chip bad"), h.ID("waiting"), textf("▲ %d waiting for a person", waiting))
	} else if unowned := b.count(func(c *change) bool { return c.Unowned }); unowned > 0 {
		return button(h.Class("chip warn"), h.ID("waiting"), textf("! Hard gate tripped with no spec: %d", unowned))
	} else if len(b.Faults)+b.count(func(c *change) bool { return len(c.Faults) > 0 }) > 0 {
		return chip("warn", "! Not all could be read")
	}
	return h.Span(h.Class("chip good"), h.ID("all-clear"), g.Text("✓ Nothing waits for a person"))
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
	facts := []string{c.Kind, c.Status, c.Branch}
	if c.Here {
		facts[2] = "current"
	}
	facts = slices.DeleteFunc(facts, func(fact string) bool { return fact == "" || fact == c.Name })
	var flag g.Node
	switch {
	case c.Waits():
		flag = chip("bad", "▲ waits")
	case c.Unowned:
		flag = chip("warn", "! gate")
	case len(c.Faults) > 0:
		flag = chip("warn", "! unreadable")
	case c.rejection() != "":
		flag = chip("warn", "✕ rejected")
	}
	return button(h.Class("spec"), elementID("spec", c.Key), h.TabIndex("-1"),
		h.Data("words", secret.Mask(c.Title+" "+c.Branch)), g.If(c.Here, g.Attr("data-here")),
		spaced(h.Strong(h.Dir("auto"), text(c.Name)), h.Span(h.Class("note"), text(strings.Join(facts, " · "))), flag),
	)
}

// elementID lets the script find an element again in a newer board.
func elementID(kind, name string) g.Node {
	return h.ID(kind + ":" + url.QueryEscape(secret.Mask(name)))
}

func firstSteps() g.Node {
	return h.Section(h.Class("empty panel"),
		h.H1(g.Text("No plans yet")),
		h.P(g.Text("Each plan appears here with its tasks, its files and its checks. Any of these will do:")),
		h.Ul(
			h.Li(g.Text("Approve a plan in your agent's plan mode, or name a plan file in a prompt.")),
			h.Li(g.Text("Plan with a tool such as spec-kit, Kiro or OpenSpec.")),
			h.Li(g.Text("To follow a change along a lane, start the branch "), code("feat/my-change"),
				g.Text(" and put "), code("Lane: normal"), g.Text(" in "), code("specs/my-change/SUMMARY.md"), g.Text(".")),
		),
		h.P(code("planhooks demo"), g.Text(" makes a worked example.")),
	)
}

func pipeline() g.Node {
	legend := []string{"✓ passed", "◐ underway", "○ not yet", "? unknown", "Pick a lane or a gate to try a what-if."}
	return h.Section(h.Class("pipeline panel"), h.ID("pipeline"), g.Attr("hidden"), h.Aria("label", "Lanes"),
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
	remark := "A hit calls for the high-risk lane, and only a person can lower it."
	if !b.Enforced {
		remark = "No enabled rule acts on these. Turn on " + strings.Join(engine.BuiltinGateRules(), " or ") + "."
	}
	return h.Section(h.ID("gates"), g.Attr("hidden"), h.Aria("label", "Hard gates"), g.If(b.Enforced, g.Attr("data-enforced")),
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
