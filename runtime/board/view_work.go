package board

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"planhooks/runtime/report"
	"planhooks/stdlib/plan"
)

// view leaves out what cannot be known.
func (w *work) view() g.Node {
	return h.Div(h.Class("work"),
		h.Div(h.Class("stack"), g.Iff(w.Plan != nil && len(w.Plan.Tasks) > 0, w.tasksCard), g.Iff(w.HasChecks, w.checksCard)),
		g.Iff(w.HasDiff || len(w.Files) > 0, w.filesCard),
	)
}

func card(id, title, summary string, content ...g.Node) g.Node {
	return h.Section(h.Class("card panel"), h.ID(id), h.H2(h.Class("label"), g.Text(title)), h.P(h.Strong(text(summary))), g.Group(content))
}

func (w *work) tasksCard() g.Node {
	return card("tasks", "Tasks", cmp.Or(w.progress(), "Steps, which are not ticked off"),
		g.If(w.Plan.File != "", note(code(w.Plan.File))),
		g.Map(w.Plan.Paths, func(path string) g.Node { return note(code(path)) }),
		list(w.Plan.Tasks, func(task report.Task) g.Node {
			return spaced(
				h.Span(h.Dir("auto"), spaced(g.If(task.ID != plan.Unnumbered, h.Span(h.Class("note"), text(task.ID))), title(task.Title))),
				g.If(task.Path != "" && !w.Shipped, stateChip(string(task.State))),
			)
		}, h.Class("plain")),
	)
}

func (w *work) filesCard() g.Node {
	var counts []string
	if w.HasDiff {
		counts = append(counts, fmt.Sprintf("%d changed", len(w.paths(changed, notCode, outside, maybeOutside))))
	}
	for _, state := range []string{outside, maybeOutside, untouched, mentioned, planned} {
		if count := len(w.paths(state)); count > 0 {
			counts = append(counts, fmt.Sprintf("%d %s", count, state))
		}
	}
	return card("files", "Files", strings.Join(counts, " · "),
		g.If(!w.HasDiff, note(g.Text("No open branch shows what changed."))),
		list(w.Files, func(f file) g.Node { return spaced(code(f.Path), g.If(w.HasDiff, stateChip(f.State))) }, h.Class("plain")),
	)
}

func (w *work) checksCard() g.Node {
	if len(w.Checks) == 0 {
		return card("checks", "Checks", "None is on record")
	}
	return card("checks", "Checks", "Latest: "+w.Checks[0].Outcome(),
		list(w.Checks, func(check report.Check) g.Node {
			return spaced(
				h.Span(code(check.Command), note(g.Text(check.Time.UTC().Format(time.DateTime)+" UTC"))),
				stateChip(check.Outcome()),
			)
		}, h.Class("plain")),
	)
}
