package planpage

import (
	"fmt"
	"io"
	"strings"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/text"

	"planhooks/stdlib/markdown"
)

// Past these limits, time or memory would grow faster than the plan. The text is then shown without formatting.
const (
	maxNesting    = 100      // of quotes and lists
	maxBlockMarks = 2000     // in a paragraph, a heading or a table's row
	maxBlockBytes = 64 << 10 // of the same
	maxMarks      = 100_000  // in the plan, with its line ends
	maxPageBytes  = 8 << 20  // of a formatted page
	maxLinkBytes  = 512      // of a link definition, which each use repeats

	maxChildren     = 50 // of an element
	maxUnclosedTags = 10 // before a child
)

// The overview lists this much. The document below it has the rest.
const (
	maxTasks      = 1000
	maxTaskFiles  = 8
	maxTitleRunes = 240
)

// countMarks counts the characters that may each give rise to an element of the page.
func countMarks[T string | []byte](text T) (count int) {
	for i := range len(text) {
		switch text[i] {
		case '*', '_', '~', '`', '[', '<', '>', '|':
			count++
		case '/': // in an address
			if i > 0 && text[i-1] == ':' {
				count++
			}
		case ' ', '\t': // after a list's marker
			if i > 0 && strings.IndexByte("-+.)", text[i-1]) >= 0 {
				count++
			}
		}
	}
	return count
}

func hasTooManyMarks(lines []markdown.Line) bool {
	count := len(lines)
	for _, l := range lines {
		count += countMarks(l.Raw)
	}
	return count > maxMarks
}

func isTooLong(source []byte, lines ...text.Segment) bool {
	block := source[lines[0].Start:lines[len(lines)-1].Stop]
	return len(block) > maxBlockBytes || countMarks(block) > maxBlockMarks
}

// limiter keeps the parser within the limits, and reports each place that is past one.
type limiter func(offset int, what string)

// Transform turns a paragraph that is too long into a block of plain text.
func (report limiter) Transform(paragraph *ast.Paragraph, reader text.Reader, _ parser.Context) {
	if lines := paragraph.Source(); isTooLong(reader.Source(), lines...) {
		report(lines[0].Start, fmt.Sprintf("A paragraph has more than %d KB, or %d marks such as * and [", maxBlockBytes>>10, maxBlockMarks))
		plain := ast.NewCodeBlock(ast.CodeBlockKindIndented, text.NewLinesFromSegments(lines))
		plain.SetPos(lines[0].Start)
		paragraph.Parent().ReplaceChild(paragraph, plain)
	}
}

// containers limits how deep a parser of quotes or lists goes.
func (report limiter) containers(p parser.BlockParser) parser.BlockParser {
	return onlyIf{p, func(parent ast.Node, reader text.Reader) bool {
		depth := 0
		for ; parent != nil; parent = parent.Parent() {
			if parent.Kind() == ast.KindList || parent.Kind() == ast.KindBlockquote {
				depth++
			}
		}
		if _, position := reader.Position(); depth >= maxNesting {
			report(position.Start, fmt.Sprintf("Quotes or lists are more than %d levels deep", maxNesting))
		}
		return depth < maxNesting
	}}
}

// headings leaves a heading that is too long to be taken for a paragraph.
func headings(p parser.BlockParser) parser.BlockParser {
	return onlyIf{p, func(_ ast.Node, reader text.Reader) bool {
		_, rest := reader.PeekLine()
		return !isTooLong(reader.Source(), rest)
	}}
}

// A cappedPage refuses to grow past maxPageBytes, which stops the rendering.
type cappedPage struct{ text strings.Builder }

func (p *cappedPage) Write(data []byte) (int, error) { return p.WriteString(string(data)) }

func (p *cappedPage) WriteString(text string) (int, error) {
	if p.text.Len()+len(text) > maxPageBytes {
		return 0, io.ErrShortWrite
	}
	return p.text.WriteString(text)
}

// shorten cuts a text that the page repeats from the document.
func shorten(text string) string {
	count := 0
	for i := range text {
		if count++; count > maxTitleRunes {
			return text[:i] + "…"
		}
	}
	return text
}
