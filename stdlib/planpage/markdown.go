package planpage

import (
	"html/template"
	"net/url"
	"strconv"
	"strings"
	"unicode"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/extension"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/renderer/html"
	"github.com/yuin/goldmark/v2/text"
	"github.com/yuin/goldmark/v2/util"
)

// markdown renders the texts of one plan, and keeps the first error.
type markdown struct {
	parser   parser.Parser
	renderer html.Renderer
	err      error
}

// heading is an entry in the table of contents.
type heading struct {
	ID, Text string
	Minor    bool
}

// newMarkdown leaves out CommonMark's two HTML parsers, so that tags are plain text.
func newMarkdown() *markdown {
	return &markdown{
		parser: parser.New(
			parser.WithDefaultParsers(false),
			parser.WithBlockParsers(
				util.Prioritized(parser.NewSetextHeadingParser(), 100),
				util.Prioritized(parser.NewThematicBreakParser(), 200),
				util.Prioritized(parser.NewListParser(), 300),
				util.Prioritized(parser.NewListItemParser(), 400),
				util.Prioritized(parser.NewCodeBlockParser(), 500),
				util.Prioritized(parser.NewATXHeadingParser(), 600),
				util.Prioritized(parser.NewFencedCodeBlockParser(), 700),
				util.Prioritized(parser.NewBlockquoteParser(), 800),
				util.Prioritized(parser.NewParagraphParser(), 1000),
			),
			parser.WithInlineParsers(
				util.Prioritized(parser.NewCodeSpanParser(), 100),
				util.Prioritized(parser.NewLinkParser(), 200),
				util.Prioritized(parser.NewAutoLinkParser(), 300),
				util.Prioritized(parser.NewEmphasisParser(), 500),
			),
			parser.WithParagraphTransformers(util.Prioritized(parser.LinkReferenceParagraphTransformer, 100)),
			parser.WithExtensions(extension.NewTableParser(), extension.NewTaskListItemParser(), extension.NewStrikethroughParser()),
		),
		renderer: html.New(html.WithExtensions(extension.NewGFMHTMLRenderer())),
	}
}

// fragment renders a task's field.
func (m *markdown) fragment(prose string) template.HTML {
	if prose == "" {
		return ""
	}
	return m.render(m.parse(prose))
}

// document renders a plan's prose without its title, and lists its headings.
func (m *markdown) document(prose string) (template.HTML, []heading) {
	doc, source := m.parse(prose)
	if title, ok := doc.FirstChild().(*ast.Heading); ok && title.Level == 1 {
		doc.RemoveChild(title)
	}
	var contents []heading
	uses := map[string]int{}
	for node := range doc.Children() {
		h, ok := node.(*ast.Heading)
		if !ok {
			continue
		}
		words := plainText(h, source)
		id := anchor(words)
		if uses[id]++; uses[id] > 1 || id == "" {
			id += "." + strconv.Itoa(uses[id])
		}
		h.SetAttribute("id", text.NewMultiLineValue(id, text.IdentityDecoder))
		if h.Level <= 3 && words != "" {
			contents = append(contents, heading{ID: id, Text: words, Minor: h.Level == 3})
		}
	}
	return m.render(doc, source), contents
}

func (m *markdown) parse(prose string) (ast.Node, []byte) {
	if m.err == nil {
		m.err = checkLimits(prose)
	}
	if m.err != nil {
		return ast.NewDocument(), nil
	}
	source := []byte(prose)
	doc := m.parser.Parse(source)
	disarm(doc, source)
	return doc, source
}

func (m *markdown) render(doc ast.Node, source []byte) template.HTML {
	var out strings.Builder
	if err := m.renderer.Render(&out, source, doc); err != nil {
		m.err = err
	}
	// Only a task list gives an input, and a screen reader needs a name for it.
	return template.HTML(strings.ReplaceAll(out.String(), "<input ", `<input aria-label="Done" `))
}

// disarm turns each image into a link, so that nothing is fetched, and each unsafe link into its text.
func disarm(parent ast.Node, source []byte) {
	for node := parent.FirstChild(); node != nil; {
		next := node.NextSibling()
		disarm(node, source)
		switch n := node.(type) {
		case *ast.Image:
			link := ast.NewLink(n.Destination)
			parent.ReplaceChild(n, link)
			ast.N(link, "Image: "+plainText(n, source))
			unlinkUnsafe(link, n.Destination.Value(source), source)
		case *ast.Link:
			unlinkUnsafe(n, n.Destination.Value(source), source)
		case *ast.AutoLink:
			unlinkUnsafe(n, n.Destination.Value(source), source)
		}
		node = next
	}
}

func unlinkUnsafe(link ast.Node, destination string, source []byte) {
	if u, err := url.Parse(destination); err == nil {
		switch u.Scheme {
		case "", "http", "https", "mailto":
			return
		}
	}
	link.Parent().ReplaceChild(link, ast.NewText(text.NewSingleLineValue(plainText(link, source), text.IdentityDecoder)))
}

func plainText(node ast.Node, source []byte) string {
	switch n := node.(type) {
	case *ast.Text:
		return n.Value.Value(source)
	case *ast.CodeSpan:
		return n.Value.Value(source)
	case *ast.AutoLink:
		return n.Label.Value(source)
	}
	var words strings.Builder
	for child := range node.Children() {
		words.WriteString(plainText(child, source))
	}
	return words.String()
}

// anchor names a heading as GitHub does, so that a plan's own links to it work.
func anchor(words string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == ' ':
			return '-'
		case r == '-' || r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r):
			return unicode.ToLower(r)
		}
		return -1
	}, words)
}
