package planpage

import (
	"strings"
	"sync"

	"github.com/yuin/goldmark/v2/parser"
	g "maragu.dev/gomponents"

	"planhooks/stdlib/markdown"
)

// titleParser reads text without blocks, so that a title may start with "1." or "#".
var titleParser = sync.OnceValue(func() parser.Parser {
	return parser.New(parser.WithDefaultParsers(false), parser.WithBlockParsers(inOrder(parser.NewParagraphParser())...), inlineParsers())
})

// Title renders the title of a plan or a task, with its code and emphasis but no links, and gives its bare words.
func Title(title string) (node g.Node, words string) {
	w := writer{prose: newProse([]markdown.Line{{Raw: strings.Join(strings.Fields(shorten(title)), " ")}}), inLink: true}
	paragraph := titleParser().Parse(w.source).FirstChild()
	if paragraph == nil {
		return nil, ""
	}
	return w.inlines(paragraph), w.plainText(paragraph)
}
