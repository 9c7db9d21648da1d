package planpage

import (
	"strconv"
	"strings"

	"github.com/yuin/goldmark/v2/ast"
	gfm "github.com/yuin/goldmark/v2/extension/ast"
	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"planhooks/stdlib/markdown"
)

// A writer turns parsed Markdown into HTML. Each block hands a copy, with what it knows, to its content.
type writer struct {
	*prose
	document *document // nil for text that the overview repeats, which gets no ids

	margin          int // the column at which the paragraph starts
	inLink, inTable bool
}

func (w writer) blocks(parent ast.Node) (nodes g.Group) {
	for node := range parent.Children() {
		nodes = append(nodes, line(w.block(node)))
	}
	return nodes
}

func (w writer) block(node ast.Node) g.Node {
	switch n := node.(type) {
	case *ast.Paragraph:
		return w.paragraph(n)
	case *ast.Heading:
		return w.heading(n)
	case *ast.List:
		if n.IsOrdered() {
			return h.Ol(direction(n), w.blocks(n))
		}
		return h.Ul(direction(n), g.If(n.Marker == '+', h.Class("plus")), w.blocks(n))
	case *ast.ListItem:
		return h.Li(direction(n), w.number(n), w.blocks(n))
	case *ast.Blockquote:
		return h.BlockQuote(direction(n), w.blocks(n))
	case *gfm.Table:
		return w.table(n)
	case *ast.CodeBlock:
		return w.codeBlock(n)
	case *ast.HTMLBlock: // a comment: the agent reads it, so the reviewer should too
		return h.P(h.Class("comment"), h.Dir("auto"), g.Text(strings.TrimSpace(n.Value.Str(w.source))))
	case *ast.LinkReferenceDefinition:
		label := n.Label.Str(w.source)
		return h.P(h.Class("definition"), h.Dir("auto"), g.Text("["+label+"]: "+n.Destination.Str(w.source)), linkTitle(n.Title.Str(w.source)))
	}
	return h.Hr()
}

// direction lets a block's own text set its direction. A browser finds a list's or quote's direction only
// in text that has none of its own, so the first block inside one shares it.
func direction(block ast.Node) g.Node {
	return g.If(block.PreviousSibling() != nil || block.Parent().Parent() == nil, h.Dir("auto"))
}

// anchors marks the tasks up to the line that holds an offset.
func (w writer) anchors(offset int) g.Node {
	if w.document == nil {
		return nil
	}
	return w.document.anchors(w.lineAt(offset))
}

func (w writer) paragraph(n *ast.Paragraph) g.Node {
	start := n.Source()[0].Start
	w.margin = start - w.starts[w.indexAt(start)]
	anchors := w.anchors(start)
	box, width := w.checkbox(n)
	w.margin += width
	return h.P(direction(n), anchors, box, w.inlinesFrom(n, start+width))
}

// checkbox reads the box at the start of a list item. Any mark but x is shown as it is, since tools differ on what it means.
func (w writer) checkbox(n *ast.Paragraph) (box g.Node, width int) {
	text := n.Source()[0].Str(w.source)
	if n.Parent().Kind() != ast.KindListItem || n.PreviousSibling() != nil || n.FirstChild().Kind() != ast.KindText ||
		len(text) < len("[x] a") || text[0] != '[' || text[2:4] != "] " {
		return nil, 0
	}
	class, label, mark := "box", "marked "+text[1:2], text[1:2]
	switch mark {
	case "x", "X":
		class, label, mark = "box good", "ticked", "✓"
	case " ":
		label, mark = "not ticked", ""
	case "-", "~", "/", ">", "!", "?":
	default:
		return nil, 0
	}
	return h.Span(h.Class(class), h.Role("img"), h.Aria("label", label), h.Dir("ltr"), g.Text(mark)), len("[x] ")
}

func (w writer) heading(n *ast.Heading) g.Node {
	content := g.Group{h.Dir("auto")}
	if d := w.document; d != nil {
		if task := d.nextTask(w.lineAt(n.Pos())); task != nil && task.Line == w.lineAt(n.Pos()) {
			content = append(content, h.Class("task"), stateChip(task), g.Text(" "))
		}
		content = append(content, d.headingID(w.plainText(n), n.Level), w.anchors(n.Pos()))
	}
	return g.El("h"+strconv.Itoa(n.Level), content, w.inlines(n))
}

// number keeps the number that an item was given, since the text may refer to it.
func (w writer) number(item *ast.ListItem) g.Node {
	start := item.Pos()
	end := start
	for end < len(w.source) && markdown.IsDigit(w.source[end]) {
		end++
	}
	return g.If(end > start, h.Value(string(w.source[start:end])))
}

func (w writer) codeBlock(n *ast.CodeBlock) g.Node {
	info := n.Info.Str(w.source)
	var anchors g.Node
	if lines := n.Value.Segments(); len(lines) > 0 {
		anchors = w.anchors(lines[len(lines)-1].Start)
	}
	return h.Figure(h.Dir("ltr"), anchors,
		g.If(info != "", line(h.FigCaption(g.Text(info)))),
		h.Pre(h.TabIndex("0"), h.Code(g.Text(strings.TrimSuffix(n.Value.Str(w.source), "\n")))),
	)
}
