package plan

import (
	"strings"
	"unicode/utf8"

	"planhooks/stdlib/anyof"
	"planhooks/stdlib/internal/pathlist"
	"planhooks/stdlib/lists"
	"planhooks/stdlib/markdown"
)

// hasWord reports whether a lower-case text holds any word of a list that is separated by spaces.
func hasWord(text, list string) bool {
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return !markdown.IsWordRune(r) }) {
		if anyof.Word(word, list) {
			return true
		}
	}
	return false
}

// cutAnyField is markdown.CutField for a label in any language. The label is as it was written.
func cutAnyField(text string) (label, value string, ok bool) {
	const maxLabelBytes = 48
	text, _ = markdown.CutBullet(text)
	colon := strings.IndexAny(text[:min(len(text), maxLabelBytes)], ":：")
	if colon < 0 || strings.ContainsAny(text[:colon], "`/.") {
		return "", "", false
	}
	_, size := utf8.DecodeRuneInString(text[colon:])
	return markdown.TrimMarks(text[:colon]), strings.TrimSpace(strings.TrimPrefix(text[colon+size:], "**")), true
}

// titleAt returns the text of a heading, or of a line that serves as one: "**Files to modify:**".
func (r *reader) titleAt(i int) (title string, ok bool) {
	l := r.Lines[i]
	if level, title := l.Heading(); level > 0 || l.Kind != markdown.Visible {
		return title, level > 0
	}
	if _, bulleted := markdown.CutBullet(l.Text); bulleted || l.Indent > 1 {
		return "", false
	}
	if label, value, ok := cutAnyField(l.Text); ok {
		return label, value == "" || strings.HasPrefix(l.Text, "**")
	}
	inner, bold := strings.CutPrefix(l.Text, "**")
	return markdown.TrimMarks(inner), bold && strings.HasSuffix(inner, "**")
}

// endOfTitled returns where the part under a titleAt line ends.
func (r *reader) endOfTitled(start int) int {
	if level, _ := r.Lines[start].Heading(); level > 0 {
		return r.SectionEnd(start, nil)
	}
	for i := start + 1; i < len(r.Lines); i++ {
		if _, isTitle := r.titleAt(i); isTitle {
			return i
		}
	}
	return len(r.Lines)
}

// mentionedIn picks the paths out of the lines that a reader would see.
func mentionedIn(lines []markdown.Line) (paths []string) {
	for _, l := range lines {
		if l.Kind == markdown.Visible {
			paths = append(paths, pathlist.Mentioned(l.Text)...)
		}
	}
	return lists.Unique(paths)
}

func rawText(lines []markdown.Line) string {
	var text strings.Builder
	for _, l := range lines {
		text.WriteString(l.Raw)
		text.WriteByte('\n')
	}
	return strings.TrimSpace(text.String())
}
