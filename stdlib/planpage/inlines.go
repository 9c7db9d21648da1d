package planpage

import (
	"strings"
	"unicode/utf8"

	"github.com/yuin/goldmark/v2/ast"
	gfm "github.com/yuin/goldmark/v2/extension/ast"
	"github.com/yuin/goldmark/v2/text"
	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"planhooks/stdlib/markdown"
)

func (w writer) inlines(parent ast.Node) g.Node { return w.inlinesFrom(parent, 0) }

// inlinesFrom leaves out the text before an offset.
func (w writer) inlinesFrom(parent ast.Node, offset int) g.Node {
	var nodes g.Group
	var run strings.Builder // the parser cuts text at each mark, but escapes and addresses are judged by whole words
	flush := func() {
		nodes = append(nodes, w.text(run.String()))
		run.Reset()
	}
	for node := range parent.Children() {
		t, isText := node.(*ast.Text)
		if !isText {
			flush()
			nodes = append(nodes, w.inline(node))
			continue
		}
		span := t.Value.Index()
		run.Write(w.source[min(max(span.Start, offset), span.Stop):span.Stop])
		if (t.SoftLineBreak() || t.HardLineBreak()) && (t.NextSibling() != nil || parent.Kind() != ast.KindParagraph) {
			flush()
			nodes = append(nodes, w.lineBreak(t))
		}
	}
	flush()
	return nodes
}

func (w writer) inline(node ast.Node) g.Node {
	switch n := node.(type) {
	case *ast.CodeSpan:
		code := n.Value.Value(w.source)
		if w.inTable {
			code = strings.ReplaceAll(code, `\|`, "|")
		}
		return h.Code(h.Dir("ltr"), g.Text(code))
	case *ast.Emphasis:
		return h.Em(w.inlines(n))
	case *ast.Strong:
		return h.Strong(w.inlines(n))
	case *gfm.Strikethrough:
		return h.Del(w.inlines(n))
	case *ast.Link:
		return w.link(n, n.Destination, n.Title, n.Reference)
	case *ast.Image: // as a link, so that nothing is fetched
		return g.Group{h.Span(h.Class("note"), g.Text("Image: ")), w.link(n, n.Destination, n.Title, n.Reference)}
	case *ast.AutoLink:
		if address := n.Destination.Value(w.source); w.mayLinkTo(address) {
			return h.A(h.Href(address), g.Text(n.Label.Str(w.source)))
		}
		return g.Text("<" + n.Label.Str(w.source) + ">")
	}
	return w.inlines(node)
}

// lineBreak joins lines that were only wrapped to a width. Any other break stays, and so does a line's extra indentation.
func (w writer) lineBreak(last *ast.Text) g.Node {
	const wrapWidth = 70
	end := last.Value.Index().Stop
	i := w.indexAt(end)
	if i+1 == len(w.lines) {
		return nil
	}
	this, next := w.lines[i], w.lines[i+1]
	indent := max(0, next.Indent-w.margin)
	wrapped := utf8.RuneCountInString(this.Raw) >= wrapWidth && !markdown.StartsWithAny(next.Text, "@$<") && !startsLabel(next.Text)
	separator := "\n" + strings.Repeat(" ", indent)
	if wrapped && indent == 0 && !last.HardLineBreak() {
		separator = " "
	} else if w.source[end] == '\\' { // it may continue a command
		separator = `\` + separator
	}
	return g.Group{g.Text(separator), w.anchors(w.starts[i+1])}
}

// startsLabel reports whether a line starts like "**Goal:** text".
func startsLabel(line string) bool {
	rest, bold := strings.CutPrefix(strings.TrimLeft(line, "> "), "**")
	label, after, _ := strings.Cut(rest, "**")
	return bold && (strings.HasSuffix(label, ":") || strings.HasSuffix(label, "：") || markdown.StartsWithAny(after, ":："))
}

// text shows a run of Markdown's plain text, with links for the addresses in it.
func (w writer) text(raw string) (nodes g.Group) {
	rest := w.decode(raw)
	for !w.inLink {
		before, address, after := cutAddress(rest)
		if address == "" {
			break
		}
		nodes, rest = append(nodes, g.Text(before), h.A(h.Href(address), h.Dir("ltr"), g.Text(address))), after
	}
	return append(nodes, g.Text(rest))
}

// decode undoes entities and escapes. A backslash stays unless Markdown needs it, as it may belong to a path or a pattern.
func (w writer) decode(raw string) string {
	if w.inTable {
		raw = strings.ReplaceAll(raw, `\|`, "|")
		for _, lineBreak := range []string{"<br>", "<br/>", "<br />"} {
			raw = strings.ReplaceAll(raw, lineBreak, "\n")
		}
	}
	if !strings.ContainsAny(raw, `\&`) {
		return raw
	}
	var escaped []byte
	for word := range strings.SplitAfterSeq(raw, " ") {
		escapes := 0
		for _, mark := range []string{`\*`, `\_`, `\~`, "\\`"} {
			escapes += strings.Count(word, mark)
		}
		if escapes < strings.Count(word, `\`) || strings.Contains(word, `\*.`) {
			word = strings.ReplaceAll(word, `\`, `\\`)
		}
		escaped = append(escaped, word...)
	}
	return string(text.NewDecoder().Decode(escaped))
}

// plainText returns the words of a block or an inline without their formatting.
func (w writer) plainText(node ast.Node) string {
	var words strings.Builder
	for child := range node.Children() {
		switch n := child.(type) {
		case *ast.Text:
			words.WriteString(w.decode(n.Value.Str(w.source)))
			if n.SoftLineBreak() {
				words.WriteByte(' ')
			}
		case *ast.CodeSpan:
			words.WriteString(n.Value.Value(w.source))
		case *ast.AutoLink:
			words.WriteString(n.Label.Str(w.source))
		default:
			words.WriteString(w.plainText(n))
		}
	}
	return words.String()
}
