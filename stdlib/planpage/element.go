package planpage

import (
	"math"
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"planhooks/stdlib/anyof"
	"planhooks/stdlib/markdown"
	"planhooks/stdlib/plan"
)

// element shows a <task> with each of its children, known or not, under the child's name. Their text is not Markdown.
func (d *document) element(lines []markdown.Line) g.Node {
	name, attributes, content := cutTag(strings.TrimSpace(rawText(lines)))
	if name == "" { // its tag is broken
		return d.renderPart(&part{kind: plainPart, lines: lines})
	}
	if end := len(content) - len("</task>"); end >= 0 && strings.EqualFold(content[end:], "</task>") {
		content = content[:end]
	}
	var state g.Node
	if task := d.nextTask(lines[0].Number); task != nil {
		state = stateChip(task)
	}
	return line(h.Section(h.Class("element"),
		line(h.Header(d.anchors(lines[0].Number), h.Span(h.Class("label"), g.Text(name)), g.Text(" "), h.Code(g.Text(attributes)), state)),
		children(content, true),
	))
}

// children lists the tags in a text. What stands between them is listed without a name.
func children(text string, mayNest bool) g.Node {
	var rows g.Group
	for range maxChildren {
		loose, name, attributes, content, rest := cutChild(text)
		if name == "" {
			break
		}
		indent := len(loose) - strings.LastIndexByte(loose, '\n') - 1
		value := literal(content, indent)
		if first, _, _ := cutTag(strings.TrimSpace(content)); first != "" && mayNest && !strings.EqualFold(name, "action") {
			value = children(content, false)
		}
		class := ""
		if known := strings.ToLower(name); known == "name" {
			class = "name"
		} else if anyof.Word(known, "files verify automated") {
			class = "code"
		}
		rows = append(rows, looseRow(loose), row(class, strings.TrimSpace(name+" "+attributes), value))
		text = rest
	}
	return h.Dl(rows, looseRow(text))
}

func row(class, name string, value g.Node) g.Node {
	return line(h.Div(h.Dt(g.Text(name)), h.Dd(g.If(class != "", h.Class(class)), value)))
}

func looseRow(text string) g.Node {
	return g.If(strings.TrimSpace(text) != "", row("", "", literal(text, 0)))
}

// cutChild finds the first tag that starts a line, or the text, and is closed. The name is "" if there is none.
func cutChild(text string) (before, name, attributes, content, after string) {
	offset, tries := 0, 0
	for l := range strings.Lines(text) {
		start := offset + len(l) - len(strings.TrimLeft(l, markdown.Spaces))
		offset += len(l)
		name, attributes, restOfLine := cutTag(text[start:offset])
		if name == "" {
			continue
		}
		rest, end := text[offset-len(restOfLine):], "</"+name+">"
		at := strings.Index(rest, end)
		if strings.EqualFold(name, "action") { // it may quote a whole task
			at = strings.LastIndex(rest, end)
		}
		if at >= 0 {
			return text[:start], name, attributes, rest[:at], rest[at+len(end):]
		}
		if tries++; tries == maxUnclosedTags {
			break
		}
	}
	return "", "", "", "", text
}

// cutTag reads the opening tag at the start of a text. The name is "" if there is none.
func cutTag(text string) (name, attributes, rest string) {
	if len(text) < 2 || text[0] != '<' || !markdown.IsLetter(text[1]) {
		return "", "", text
	}
	quoted := false
	end := strings.IndexFunc(text, func(r rune) bool {
		quoted = quoted != (r == '"')
		return r == '>' && !quoted
	})
	if end < 0 {
		return "", "", text
	}
	tag, rest := text[1:end], text[end+1:]
	attributes = strings.TrimLeftFunc(tag, func(r rune) bool { return markdown.IsWordRune(r) || r == '-' || r == '_' })
	if attributes != "" && !markdown.StartsWithAny(attributes, "\n"+markdown.Spaces) {
		return "", "", text
	}
	return tag[:len(tag)-len(attributes)], strings.TrimSpace(attributes), rest
}

// literal shows every character of an element's text but its margin. Only the typeface tells code from words.
func literal(text string, tagIndent int) g.Node {
	// Beside a bare & or <, an entity is no escape but what the writer talks about.
	if unescaped := plan.Unescape(text); !strings.Contains(text, "<") && strings.Count(text, "&") <= strings.Count(text, ";")-strings.Count(unescaped, ";") {
		text = unescaped
	}
	lines := strings.Split(strings.TrimRight(text, "\n"+markdown.Spaces), "\n")
	first, margin := strings.TrimSpace(lines[0]), commonIndent(lines[1:])
	if first != "" { // the rest may be indented under the first line, as the body of a function is
		margin = min(margin, tagIndent)
	}
	lines = strings.Split(strings.Trim(first+"\n"+withoutMargin(lines[1:], margin), "\n"), "\n")

	var nodes g.Group
	for len(lines) > 0 {
		fence := fenceOpenedBy(lines[0])
		end := 1
		for end < len(lines) && !endsBlock(lines, end, fence) {
			end++
		}
		if block := strings.Trim(strings.Join(lines[:end], "\n"), "\n"); fence != "" {
			nodes = append(nodes, line(h.Pre(h.Code(g.Text(block)))))
		} else if block != "" {
			nodes = append(nodes, line(h.P(h.Dir("auto"), g.If(strings.Contains(block, "\n"), h.Class("lines")), highlighted(block))))
		}
		lines = lines[end:]
	}
	return nodes
}

// endsBlock reports whether a fence, or a paragraph if fence is "", ends above lines[i].
func endsBlock(lines []string, i int, fence string) bool {
	if fence == "" {
		return strings.TrimSpace(lines[i]) == "" || fenceOpenedBy(lines[i]) != ""
	}
	return i > 1 && strings.TrimSpace(lines[i-1]) == fence
}

func fenceOpenedBy(line string) (marker string) {
	if line = strings.TrimSpace(line); markdown.OpensFence(line) {
		marker, _ = markdown.CutFence(line)
	}
	return marker
}

// highlighted sets in bold what a line starts with between ** marks, which stay.
func highlighted(text string) (nodes g.Group) {
	for l := range strings.Lines(text) {
		if rest, marked := strings.CutPrefix(strings.TrimLeft(l, " "), "**"); marked && strings.Contains(rest, "**") {
			end := len(l) - len(rest) + strings.Index(rest, "**") + len("**")
			nodes, l = append(nodes, h.Strong(withCodeSpans(l[:end]))), l[end:]
		}
		nodes = append(nodes, withCodeSpans(l))
	}
	return nodes
}

// withCodeSpans keeps the backticks, which in a shell command mean something.
func withCodeSpans(text string) (nodes g.Group) {
	for {
		before, rest, _ := strings.Cut(text, "`")
		code, after, closed := strings.Cut(rest, "`")
		if !closed {
			return append(nodes, g.Text(text))
		}
		nodes, text = append(nodes, g.Text(before), h.Code(h.Dir("ltr"), g.Text("`"+code+"`"))), after
	}
}

// commonIndent counts the spaces and tabs that all lines with text start with.
func commonIndent(lines []string) int {
	least := math.MaxInt
	for _, l := range lines {
		if text := strings.TrimLeft(l, " \t"); text != "" {
			least = min(least, len(l)-len(text))
		}
	}
	return least
}

func withoutMargin(lines []string, margin int) string {
	var text strings.Builder
	for i, l := range lines {
		if i > 0 {
			text.WriteByte('\n')
		}
		text.WriteString(l[min(margin, len(l)):])
	}
	return text.String()
}
