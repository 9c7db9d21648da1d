package planpage

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"planhooks/stdlib/plan"
)

// facts lists what is known of the plan as a whole, and leaves out what is not.
func facts(p *plan.Plan, lane plan.Lane) g.Node {
	var items g.Group
	add := func(known bool, class, text string) {
		items = append(items, g.If(known, line(h.Li(h.Class("chip "+class), g.Text(text)))))
	}
	add(p.Status != "", "status "+string(p.Status), string(p.Status))
	add(lane != "", "lane "+string(lane), string(lane)+" lane")
	add(len(p.Files) > 0 && p.DeclaresFiles, "", count(len(p.Files), "file"))
	add(!p.Format.IsLane(), "", string(p.Format))
	return h.Ul(h.Class("facts plain"), items)
}

func count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return strconv.Itoa(n) + " " + noun
}

// overview gives the purpose and the tasks. It needs the anchors that rendering the document has set.
func (d *document) overview() g.Node {
	purpose := d.purpose()
	return h.Section(h.Class("overview panel"), h.ID(overviewID), h.Aria("label", "Overview"),
		g.If(purpose != nil, g.Group{h.H2(h.Class("label"), g.Text("Purpose")), line(h.Div(h.Class("purpose"), h.Lang(""), purpose))}),
		line(h.Header(h.H2(h.Class("label"), g.Text("Tasks")), progress(d.plan), h.A(h.Href("#"+documentID), g.Text("Read the plan ↓")))),
		g.If(len(d.taskIDs) > 0, h.Ol(h.Class("tasks plain"), h.Lang(""), d.taskRows())),
		g.If(len(d.plan.Tasks) > maxTasks, h.P(h.Class("note"), g.Textf("Only the first %d tasks are listed here. All are in the plan below.", maxTasks))),
	)
}

func progress(p *plan.Plan) g.Node {
	total, done, unknown := len(p.Tasks), p.DoneCount(), p.UnknownCount()
	text := fmt.Sprintf("%d of %d done", done, total)
	switch {
	case total == 0:
		return h.Span(g.Text("None found"))
	case unknown == total:
		return h.Span(g.Text(count(total, "task") + ", state unknown"))
	case unknown > 0:
		text += fmt.Sprintf(", %d unknown", unknown)
	}
	return g.Group{h.Span(g.Text(text)), h.Progress(h.Max(strconv.Itoa(total)), h.Value(strconv.Itoa(done)), h.Aria("label", "Tasks done"))}
}

func (d *document) taskRows() (rows g.Group) {
	for i, id := range d.taskIDs {
		task := &d.plan.Tasks[i]
		title, _ := Title(task.Title)
		name := g.If(task.ID != plan.Unnumbered, g.Group{h.Span(h.Class("id"), h.Dir("ltr"), g.Text(shorten(task.ID))), g.Text(" ")})
		if task.Title == "" {
			name = h.Span(h.Class("id"), g.Text("Task "+shorten(task.ID)))
		}
		rows = append(rows, line(h.Li(
			stateChip(task),
			h.Div(h.A(h.Href("#"+id), h.Dir("auto"), name, title), taskFiles(task)),
			g.If(task.Wave != "", h.Span(h.Class("note"), g.Text("wave "+shorten(task.Wave)))),
		)))
	}
	return rows
}

// taskFiles lists a task's files, but not those that were only picked out of its title.
func taskFiles(task *plan.Task) g.Node {
	title := shorten(task.Title)
	files := slices.DeleteFunc(slices.Clone(task.Files), func(file string) bool { return !task.DeclaresFiles && strings.Contains(title, file) })
	items := g.Map(files[:min(len(files), maxTaskFiles)], func(file string) g.Node { return line(h.Code(g.Text(shorten(file)))) })
	if more := len(files) - maxTaskFiles; more > 0 {
		items = append(items, h.Span(g.Textf("and %d more", more)))
	}
	return g.If(len(items) > 0, h.P(h.Class("files"), items))
}

func stateChip(task *plan.Task) g.Node {
	class, state := "chip state", "open"
	switch {
	case task.Done:
		class, state = class+" good", "done"
	case task.Unknown:
		class, state = class+" warn", "unknown"
	case task.Optional:
		state = "optional"
	}
	return h.Span(h.Class(class), h.Dir("ltr"), g.Text(state))
}
