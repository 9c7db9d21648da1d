package planpage

import (
	"strings"

	"github.com/yuin/goldmark/v2/ast"
	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"planhooks/stdlib/anyof"
	"planhooks/stdlib/markdown"
	"planhooks/stdlib/plan"
)

// purpose repeats what the plan says it is for, or is nil. Best first, that is a description in the front matter,
// a labelled paragraph under the title, the start of a section such as Motivation, or the introduction.
func (d *document) purpose() g.Node {
	if text := describedAs(d.plan); text != "" {
		return h.P(h.Dir("auto"), withCodeSpans(text))
	}
	var introduction g.Node
	inIntroduction, inSection := true, false
	for _, p := range d.parts {
		if p.kind == sectionPart {
			name, _, _ := cutTag(p.lines[0].Text)
			inIntroduction, inSection = false, namesPurpose(name)
		}
		if p.prose == nil || p.generated {
			continue
		}
		w := writer{prose: p.prose}
		for block := range w.root.Children() {
			start := w.lineAt(startOf(block))
			beforeTasks := len(d.plan.Tasks) == 0 || start < d.plan.Tasks[0].Line
			switch n := block.(type) {
			case *ast.Heading:
				inSection = n.Level > 1 && (n.Level == 2 || beforeTasks) && namesPurpose(w.plainText(n))
				inIntroduction = inIntroduction && n.Level == 1
			case *ast.List:
				if inSection {
					return w.block(n)
				}
			case *ast.Paragraph:
				text := strings.TrimSpace(w.raw(n))
				label, _, _ := markdown.CutField(text)
				switch atTop := inIntroduction && beforeTasks; {
				case text == d.plan.Title:
				case inSection || atTop && namesPurpose(label):
					return w.withWhatItAnnounces(n)
				case atTop && introduction == nil && label == "":
					introduction = w.withWhatItAnnounces(n)
				}
			}
		}
	}
	return introduction
}

// describedAs returns the description in the front matter, if it is on one line.
func describedAs(p *plan.Plan) string {
	for _, l := range p.Lines {
		if l.Kind != markdown.FrontMatter && l.Text != "" {
			break
		}
		if key, value, _ := markdown.CutField(l.Text); startsKey(l) && namesPurpose(key) && !markdown.StartsWithAny(value, "|>") {
			return strings.Trim(value, `"'`)
		}
	}
	return ""
}

func namesPurpose(title string) bool {
	title = strings.ToLower(strings.TrimLeft(title, markdown.Digits+".) "))
	word := title[:len(title)-len(strings.TrimLeftFunc(title, markdown.IsWordRune))]
	return anyof.Word(word, "purpose motivation goal goals objective why intent problem description overview summary context story"+
		" objetivo objectif ziel цель 目的 目标 概要 概述 목표")
}

// withWhatItAnnounces adds the list or paragraph after a paragraph that ends in a colon.
func (w writer) withWhatItAnnounces(paragraph *ast.Paragraph) g.Node {
	next := paragraph.NextSibling()
	if next != nil && (next.Kind() == ast.KindList || next.Kind() == ast.KindParagraph) && strings.HasSuffix(strings.TrimRight(w.raw(paragraph), "*\n "), ":") {
		return g.Group{w.block(paragraph), w.block(next)}
	}
	return w.block(paragraph)
}

func startOf(block ast.Node) int {
	if paragraph, ok := block.(*ast.Paragraph); ok {
		return paragraph.Source()[0].Start
	}
	return block.Pos()
}
