// Package planpage renders a plan as one self-contained HTML page, and holds the look that the board shares.
package planpage

import (
	"bytes"
	"cmp"
	_ "embed"
	"html/template"
	"math"
	"slices"
	"strconv"
	"sync"

	"planhooks/stdlib/files"
	"planhooks/stdlib/plan"
)

// Look is the style sheet that all pages start from: colours for light and dark, type, panels and chips.
//
//go:embed look.css
var Look string

//go:embed plan.css
var style string

//go:embed plan.html
var markup string

var layout = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("plan").Parse(markup))
})

type page struct {
	*plan.Plan
	Title     string
	Lane      plan.Lane
	Style     template.CSS
	Waves     []wave
	WaveCount int
	Contents  []heading
	Body      template.HTML
}

type wave struct {
	Name  string
	Done  int
	Cards []card
}

type card struct {
	*plan.Task
	Action, Verify, Acceptance template.HTML
}

// Render gives the page of a plan, the same bytes for the same input. The lane is that of the plan's spec.
// Markdown past a limit is refused with a *files.Error.
func Render(p *plan.Plan, lane plan.Lane) ([]byte, error) {
	md := newMarkdown()
	view := page{Plan: p, Title: cmp.Or(p.Title, p.Path), Lane: lane, Style: template.CSS(Look + style)}
	view.Body, view.Contents = md.document(p.Prose)
	view.Waves = waves(p, md)
	if md.err != nil {
		return nil, &files.Error{Path: p.Path, Text: "cannot be rendered: " + md.err.Error()}
	}
	for _, w := range view.Waves {
		if w.Name != "" {
			view.WaveCount++
		}
	}
	var out bytes.Buffer
	if err := layout().Execute(&out, view); err != nil {
		return nil, err
	}
	return out.Bytes(), nil
}

// waves groups the tasks in the order in which they run. Those without a wave come last.
func waves(p *plan.Plan, md *markdown) []wave {
	field := md.fragment
	if p.Format == plan.LaneXML {
		field = verbatim
	}
	var all []wave
	index := map[string]int{}
	for i := range p.Tasks {
		task := &p.Tasks[i]
		if _, seen := index[task.Wave]; !seen {
			index[task.Wave] = len(all)
			all = append(all, wave{Name: task.Wave})
		}
		w := &all[index[task.Wave]]
		w.Cards = append(w.Cards, card{task, md.fragment(task.Action), field(task.Verify), md.fragment(task.Acceptance)})
		if task.Done {
			w.Done++
		}
	}
	slices.SortStableFunc(all, func(a, b wave) int { return cmp.Compare(a.order(), b.order()) })
	return all
}

func (w wave) order() float64 {
	if w.Name == "" {
		return math.Inf(1)
	}
	if number, err := strconv.ParseFloat(w.Name, 64); err == nil {
		return number
	}
	return math.MaxFloat64
}

// verbatim shows a bare shell command, whose * and _ are not Markdown.
func verbatim(command string) template.HTML {
	if command == "" {
		return ""
	}
	return template.HTML("<pre><code>" + template.HTMLEscapeString(command) + "</code></pre>")
}
