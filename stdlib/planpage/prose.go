package planpage

import (
	"bytes"
	"fmt"
	"sort"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/text"
	"github.com/yuin/goldmark/v2/util"

	"planhooks/stdlib/markdown"
)

// prose is lines of Markdown, and their parse.
type prose struct {
	lines  []markdown.Line
	starts []int // of each line in source
	source []byte
	root   ast.Node
}

func newProse(lines []markdown.Line) *prose {
	p, offset := &prose{lines: lines, source: []byte(rawText(lines))}, 0
	for _, l := range lines {
		p.starts, offset = append(p.starts, offset), offset+len(l.Raw)+1
	}
	return p
}

// indexAt returns the index of the line that holds an offset in the source.
func (p *prose) indexAt(offset int) int { return max(0, sort.SearchInts(p.starts, offset+1)-1) }

// lineAt returns that line's number in the plan.
func (p *prose) lineAt(offset int) int { return p.lines[p.indexAt(offset)].Number }

// raw returns the source of a paragraph or heading.
func (p *prose) raw(block ast.Node) string {
	return text.NewLinesFromSegments(block.(ast.BlockNode).Source()).Str(p.source)
}

// parseProse parses the parts that are Markdown. They share their link definitions.
func (d *document) parseProse() {
	var current *prose
	markdownParser := newParser(func(offset int, what string) {
		if d.pastLimit == "" {
			d.pastLimit = fmt.Sprintf("Line %d: %s. Such text is shown whole, but without formatting.", current.lineAt(offset), what)
		}
	})
	// A link may be defined below its use, so the definitions are collected first.
	definitions, shared := parser.NewContext(), parser.NewContext()
	for _, p := range d.parts {
		if p.kind == prosePart {
			p.prose = newProse(p.lines)
		}
		if current = p.prose; current != nil && bytes.Contains(current.source, []byte("]:")) {
			markdownParser.Parse(current.source, parser.WithContext(definitions))
		}
	}
	for _, found := range definitions.LinkDefinitions() { // copied, as each points into the source of its own part
		if len(found.Destination())+len(found.Title()) <= maxLinkBytes {
			shared.AddLinkDefinition(parser.NewLinkDefinition(found.Label(), found.Destination(), found.Title()))
		} else {
			shared.AddLinkDefinition(parser.NewLinkDefinition(found.Label(), nil, nil))
		}
	}
	for _, p := range d.parts {
		if current = p.prose; current != nil {
			current.root = markdownParser.Parse(current.source, parser.WithContext(shared))
		}
	}
}

// newParser reads CommonMark with tables and strikethrough. Of HTML it knows only comments, so that tags stay text.
func newParser(limits limiter) parser.Parser {
	comments := onlyIf{parser.NewHTMLBlockParser(), func(_ ast.Node, reader text.Reader) bool {
		line, _ := reader.PeekLine()
		return bytes.HasPrefix(bytes.TrimSpace(line), []byte("<!--"))
	}}
	return parser.New(
		parser.WithDefaultParsers(false),
		parser.WithBlockParsers(inOrder(
			parser.NewSetextHeadingParser(),
			parser.NewThematicBreakParser(),
			limits.containers(parser.NewListParser()),
			parser.NewListItemParser(),
			parser.NewCodeBlockParser(),
			headings(parser.NewATXHeadingParser()),
			parser.NewFencedCodeBlockParser(),
			limits.containers(parser.NewBlockquoteParser()),
			parser.BlockParser(comments),
			parser.NewParagraphParser(),
		)...),
		parser.WithParagraphTransformers(inOrder[parser.ParagraphTransformer](tableFinder{}, limits, parser.LinkReferenceParagraphTransformer)...),
		inlineParsers(),
	)
}

func inlineParsers() parser.Option {
	return parser.WithInlineParsers(inOrder[parser.InlineParser](
		parser.NewCodeSpanParser(), parser.NewLinkParser(), parser.NewAutoLinkParser(), emphasisParser{},
	)...)
}

func inOrder[T comparable](values ...T) (ranked []util.PrioritizedValue[T]) {
	for i, value := range values {
		ranked = append(ranked, util.Prioritized(value, i))
	}
	return ranked
}

// onlyIf lets a parser open a block only where a test holds.
type onlyIf struct {
	parser.BlockParser
	holds func(parent ast.Node, reader text.Reader) bool
}

func (o onlyIf) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	if !o.holds(parent, reader) {
		return nil, parser.NoChildren
	}
	return o.BlockParser.Open(parent, reader, pc)
}
