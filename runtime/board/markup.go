package board

import (
	"fmt"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"planhooks/stdlib/planpage"
	"planhooks/stdlib/secret"
)

// text escapes words, and masks any secret in them.
func text(words string) g.Node { return g.Text(secret.Mask(words)) }

func textf(format string, args ...any) g.Node { return text(fmt.Sprintf(format, args...)) }

// title is text for the title of a plan or a task, which may have code and emphasis.
func title(words string) g.Node {
	node, _ := planpage.Title(secret.Mask(words))
	return node
}

func code(words string) g.Node { return h.Code(text(words)) }

func note(content ...g.Node) g.Node { return h.P(h.Class("note"), g.Group(content)) }

func chip(tone, words string) g.Node { return h.Span(h.Class("chip "+tone), text(words)) }

// stateChip takes its colour from the state.
func stateChip(state string) g.Node {
	return h.Span(h.Class("chip"), h.Data("state", state), text(state))
}

func button(content ...g.Node) g.Node { return h.Button(h.Type("button"), g.Group(content)) }

// spaced keeps a space between inline nodes, for those who read or copy the text without its layout.
func spaced(nodes ...g.Node) (line g.Group) {
	for _, node := range nodes {
		if node != nil {
			line = append(line, node, g.Raw(" "))
		}
	}
	return line
}

func heading(name string, remark ...g.Node) g.Node {
	return h.Div(h.Class("heading"), h.H2(text(name)), note(remark...))
}

// table shows the start of a list, and says how much is left out.
func table[T any](columns []string, items []T, row func(T) g.Node) g.Node {
	shown, more := excerpt(items)
	return h.Div(h.Class("panel"), h.Table(
		h.THead(h.Tr(g.Map(columns, func(name string) g.Node { return h.Th(h.Scope("col"), g.Text(name)) }))),
		h.TBody(g.Map(shown, row), g.If(more > 0, h.Tr(h.Td(h.ColSpan(fmt.Sprint(len(columns))), textf("and %d more", more))))),
	))
}

func rowHead(content ...g.Node) g.Node { return h.Th(h.Scope("row"), g.Group(content)) }

// list is like table.
func list[T any](items []T, item func(T) g.Node, attributes ...g.Node) g.Node {
	shown, more := excerpt(items)
	return h.Ul(g.Group(attributes),
		g.Map(shown, func(each T) g.Node { return h.Li(item(each)) }), g.If(more > 0, h.Li(h.Class("note"), textf("and %d more", more))))
}

// maxListed bounds each list, so that a vast change keeps the page light.
const maxListed = 100

func excerpt[T any](all []T) (shown []T, more int) {
	shown = all[:min(len(all), maxListed)]
	return shown, len(all) - len(shown)
}

func faultsPanel(all faults) g.Node {
	return g.If(len(all) > 0, h.Section(h.Class("faults panel"),
		h.H2(h.Class("label"), g.Text("! Could not be read")), list(all, code, h.Class("plain"))))
}
