// Package planpage renders a plan as one self-contained HTML page, and holds the look that the board shares.
//
// The page shows the document itself, whole and in its own order. The plan's tasks serve only for the overview above it.
package planpage

import (
	"cmp"
	_ "embed"
	"net/url"
	"path"
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"planhooks/stdlib/plan"
)

// Mark stands near the start of every page, and tells it from a file that someone else wrote.
const Mark = `<meta name="generator" content="planhooks"`

// Look is the style sheet that all pages start from: colours for light and dark, type, panels and chips.
//
//go:embed look.css
var Look string

//go:embed plan.css
var style string

// Render gives the page of a plan, the same bytes for the same input. The lane is that of the plan's spec,
// and the fault is what kept the plan from being read in full. The page states that, and any limit that the plan is past.
func Render(p *plan.Plan, lane plan.Lane, fault error) string {
	if !hasTooManyMarks(p.Lines) {
		var out cappedPage
		if err := render(newDocument(p, split(p)), lane, fault).Render(&out); err == nil {
			return out.text.String()
		}
	}
	d := newDocument(p, []*part{{kind: plainPart, lines: p.Lines}})
	d.pastLimit = "It is too long to format, so all of it is shown as plain text. Split it into smaller plans."
	return render(d, lane, fault).String()
}

// Missing gives the page that takes the place of a plan's page once the file holds no plan.
func Missing(name string) string {
	return page(name, name, notice("bad", "This plan is gone", name+" was moved or deleted, or no longer holds a plan. This page can be deleted.")).String()
}

// Shows reports whether a page is that of the named plan.
func Shows(page, name string) bool { return strings.Contains(page, source(name).String()) }

func source(name string) g.Group {
	return g.Group{h.Span(h.Class("brand"), g.Text("planhooks")), h.Code(g.Text(name))}
}

func render(d *document, lane plan.Lane, fault error) g.Group {
	p := d.plan
	if len(p.Lines) == 0 && fault != nil {
		return page(p.Path, p.Path, notice("bad", "This plan could not be read", fault.Error()))
	}
	body := d.render() // first, since it collects the contents
	title, words := Title(cmp.Or(p.Title, p.Path, "Plan"))
	return page(words, p.Path,
		h.Header(h.Class("title"), h.H1(h.Dir("auto"), title), facts(p, lane), g.If(p.Path != "", sourceNote(p.Path))),
		g.Iff(fault != nil, func() g.Node {
			return notice("bad", "This plan could be read only in part", fault.Error()+". All of its text is below, but the overview may be wrong.")
		}),
		g.If(d.pastLimit != "", notice("warn", "This plan is past a limit", d.pastLimit)),
		h.Div(h.Class("reading"),
			d.overview(),
			d.tableOfContents(),
			h.Article(h.Class("document panel"), h.ID(documentID), h.Lang(""), body),
		),
	)
}

func page(title, name string, content ...g.Node) g.Group {
	return line(h.Doctype(h.HTML(h.Lang("en"),
		h.Head(
			h.Meta(h.Charset("utf-8")),
			h.Meta(h.Name("generator"), h.Content("planhooks")), // this is Mark
			h.Meta(h.Name("viewport"), h.Content("width=device-width, initial-scale=1")),
			h.Meta(g.Attr("http-equiv", "Content-Security-Policy"), h.Content("default-src 'none'; style-src 'unsafe-inline'")),
			h.Meta(g.Attr("http-equiv", "X-DNS-Prefetch-Control"), h.Content("off")),
			line(h.TitleEl(g.Text(title+" · plan"))),
			line(h.StyleEl(g.Raw(Look+style))),
		),
		h.Body(h.Div(h.Class("page"),
			line(h.Header(h.Class("masthead"), source(name))),
			h.Main(content...),
		)),
	)))
}

// sourceNote admits what a file cannot find out by itself: whether the plan has changed since.
func sourceNote(name string) g.Node {
	file := path.Base(name)
	return line(h.P(h.Class("note"), g.Text("A copy of "), h.A(h.Href("./"+url.PathEscape(file)), g.Text(file)),
		g.Text(" as of the agent's last edit. Later changes by a person or a merge are not in it.")))
}

func notice(tone, title, text string) g.Node {
	return line(h.Section(h.Class("notice "+tone), h.Role("alert"), h.H2(g.Text(title)), h.P(g.Text(text))))
}

// line ends a line of the page's source, so that diffs and the secret scan see it in pieces like the plan's own.
func line(node g.Node) g.Group { return g.Group{node, g.Raw("\n")} }
