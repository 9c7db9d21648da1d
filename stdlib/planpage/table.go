package planpage

import (
	"bytes"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/yuin/goldmark/v2/ast"
	gfm "github.com/yuin/goldmark/v2/extension/ast"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/text"
	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"
)

// tableFinder stands in for GitHub's tables, which end a cell at the | in `a | b` and drop the cells past the header's last.
type tableFinder struct{}

func (tableFinder) Transform(paragraph *ast.Paragraph, reader text.Reader, _ parser.Context) {
	source, lines := reader.Source(), paragraph.Source()
	ruleAt := slices.IndexFunc(lines, func(l text.Segment) bool { return isTableRule(l.Bytes(source)) })
	if ruleAt < 1 || slices.ContainsFunc(lines[ruleAt-1:], func(l text.Segment) bool { return isTooLong(source, l) }) {
		return
	}
	table, rule := gfm.NewTable(), cells(source, lines[ruleAt])
	table.SetPos(lines[ruleAt-1].Start)
	for _, l := range slices.Concat(lines[ruleAt-1:ruleAt], lines[ruleAt+1:]) {
		row := gfm.NewTableRow()
		for i, content := range cells(source, l) {
			cell := gfm.NewTableCell(gfm.AlignNone)
			if i < len(rule) {
				cell.Alignment = alignment(rule[i].Bytes(source))
			}
			cell.AppendSource(content)
			row.AppendChild(cell)
		}
		table.AppendChild(row)
	}
	paragraph.Parent().InsertAfter(paragraph, table)
	if paragraph.SetSource(lines[:ruleAt-1]); ruleAt == 1 {
		paragraph.Parent().RemoveChild(paragraph)
	}
}

func isTableRule(line []byte) bool {
	return len(bytes.Trim(line, "|-: \t\n")) == 0 && bytes.Contains(line, []byte("|")) && bytes.Contains(line, []byte("-"))
}

func alignment(rule []byte) gfm.Alignment {
	switch {
	case !bytes.HasSuffix(rule, []byte(":")):
		return gfm.AlignNone
	case rule[0] == ':':
		return gfm.AlignCenter
	}
	return gfm.AlignRight
}

// cells cuts a row at each | that is neither escaped nor in a code span.
func cells(source []byte, row text.Segment) (found []text.Segment) {
	row = row.TrimRightSpace(source)
	start, inCode := row.Start, false
	add := func(stop int) {
		found = append(found, text.NewSegment(start, stop).TrimLeftSpace(source).TrimRightSpace(source))
	}
	ticksPair := bytes.Count(row.Bytes(source), []byte("`"))%2 == 0
	for i := row.Start; i < row.Stop; i++ {
		switch {
		case source[i] == '`':
			inCode = ticksPair && !inCode
		case source[i] == '|' && i == row.Start:
			start++
		case source[i] == '|' && !inCode && source[i-1] != '\\':
			add(i)
			start = i + 1
		}
	}
	if start < row.Stop {
		add(row.Stop)
	}
	return found
}

func (w writer) table(table ast.Node) g.Node {
	w.inTable = true
	var names []string
	var header g.Node
	var rows g.Group
	tooWide := w.isTooWideToPrint(table)
	for row := range table.Children() {
		var cells g.Group
		for cell := range row.Children() {
			content := g.Group{w.inlines(cell)}
			if align := cell.(*gfm.TableCell).Alignment; align != gfm.AlignNone {
				content = append(content, h.Class(align.String()))
			}
			if column := len(cells); header == nil {
				cells, names = append(cells, h.Th(content)), append(names, shorten(w.plainText(cell)))
				continue
			} else if tooWide && column < len(names) {
				content = append(content, h.Data("column", names[column]))
			}
			cells = append(cells, h.Td(h.Dir("auto"), content))
		}
		if header == nil {
			header = h.THead(line(h.Tr(cells)))
		} else {
			rows = append(rows, line(h.Tr(cells)))
		}
	}
	return h.Div(h.Class("table"), h.TabIndex("0"), h.Table(g.If(tooWide, h.Class("wide")), header, h.TBody(rows)))
}

// isTooWideToPrint reports whether a table would run off the paper unless its words were broken. It is printed as a list then.
func (w writer) isTooWideToPrint(table ast.Node) bool {
	const paperWidth, padding = 100, 3 // in characters
	var longest []int
	for row := range table.Children() {
		column := 0
		for cell := range row.Children() {
			if column == len(longest) {
				longest = append(longest, 0)
			}
			for word := range strings.FieldsFuncSeq(w.plainText(cell), func(r rune) bool { return r == ' ' || r >= '\u2e80' }) { // CJK breaks anywhere
				longest[column] = max(longest[column], utf8.RuneCountInString(word))
			}
			column++
		}
	}
	width := 0
	for _, runes := range longest {
		width += runes + padding
	}
	return width > paperWidth
}
