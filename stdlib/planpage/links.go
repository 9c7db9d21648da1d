package planpage

import (
	"strings"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/text"
	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"planhooks/stdlib/anyof"
)

// link renders a link or an image. One that must not be followed is shown as it was written.
func (w writer) link(n ast.Node, destination text.SingleLineValue, title text.MultiLineValue, reference *ast.ReferenceLink) g.Node {
	inner := w
	inner.inLink = true
	label := inner.inlines(n)
	if !n.HasChildren() {
		label = g.Text(shorten(destination.Str(w.source)))
	}
	address := destination.Value(w.source)
	follows := w.mayLinkTo(address)
	switch {
	case reference == nil && follows:
		return g.Group{h.A(h.Href(address), label), linkTitle(title.Str(w.source))}
	case reference == nil && w.document == nil && w.inLink: // in a title of the overview
		return label
	case reference == nil:
		return g.Group{g.Text("["), inner.inlines(n), g.Text("](" + destination.Str(w.source)), linkTitle(title.Str(w.source)), g.Text(")")}
	case reference.ReferenceLinkKind == ast.ReferenceLinkKindFull:
		label = g.Group{g.Text("["), label, g.Text("][" + reference.Value.Str(w.source) + "]")}
	default:
		label = g.Group{g.Text("["), label, g.Text("]")}
	}
	// The brackets stay, since rows[i][id] may be code that happens to match a definition. A footnote's text is no address.
	if follows && !strings.HasPrefix(reference.Value.Str(w.source), "^") {
		return h.A(h.Href(address), label)
	}
	return label
}

// mayLinkTo admits the web, mail, and paths that name no other host.
func (w writer) mayLinkTo(address string) bool {
	if w.inLink || address == "" || strings.ContainsFunc(address, func(r rune) bool { return r <= ' ' || r == '\\' }) {
		return false
	}
	scheme, _, hasScheme := strings.Cut(address, ":")
	if hasScheme && !strings.ContainsAny(scheme, "/?#") {
		return anyof.Word(strings.ToLower(scheme), "http https mailto")
	}
	return !strings.HasPrefix(address, "//")
}

func linkTitle(title string) g.Node {
	return g.If(title != "", h.Span(h.Class("note"), g.Text(" “"+title+"”")))
}

// cutAddress finds the first web address in a text, without the punctuation after it.
func cutAddress(text string) (before, address, after string) {
	for start := 0; ; {
		at := strings.Index(text[start:], "http")
		if at < 0 {
			return text, "", ""
		}
		start += at
		if address = text[start:]; !strings.HasPrefix(address, "http://") && !strings.HasPrefix(address, "https://") {
			start += len("http")
			continue
		}
		if end := strings.IndexFunc(address, func(r rune) bool { return r <= ' ' || r > '~' || strings.ContainsRune(`<>"`, r) }); end >= 0 {
			address = address[:end]
		}
		address = strings.TrimRight(address, ".,;:!?)]'*")
		return text[:start], address, text[start+len(address):]
	}
}
