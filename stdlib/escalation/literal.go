package escalation

import (
	"strconv"
	"strings"

	"planhooks/stdlib/markdown"
)

// code writes any text as one code span, so that neither Markdown nor this package reads anything into it.
// Text that a span cannot hold as it is becomes a Go string literal inside the span.
func code(text string) string {
	quoted := strconv.Quote(text)
	unprintable := strings.ContainsFunc(text, func(r rune) bool { return !strconv.IsPrint(r) || r == '`' || r == '\uFFFD' })
	if text == "" || unprintable || text[0] == '"' || text != strings.TrimSpace(text) {
		text = strings.ReplaceAll(quoted, "`", `\x60`)
	}
	return "`" + text + "`"
}

// encode leaves ordinary words as they are and writes anything else as code.
func encode(text string) string {
	special := strings.ContainsFunc(text, func(r rune) bool { return !markdown.IsWordRune(r) && !strings.ContainsRune(" .,;:?!'()/-@%+", r) })
	if special || text != strings.TrimSpace(text) || markdown.IsPlaceholder(text) {
		return code(text)
	}
	return text
}

// decode undoes code and encode.
func decode(text string) string {
	content, rest, ok := markdown.CutSpan(text)
	if !ok || rest != "" {
		return text
	}
	return unquote(content)
}

func decodeFilled(text string) string {
	if strings.HasPrefix(text, "`") {
		return decode(text)
	}
	return markdown.UnlessPlaceholder(text)
}

func unquote(content string) string {
	if unquoted, err := strconv.Unquote(content); err == nil && content[0] == '"' {
		return unquoted
	}
	return content
}

func codeList(items []string) string {
	spans := make([]string, len(items))
	for i, item := range items {
		spans[i] = code(item)
	}
	return strings.Join(spans, ", ")
}

// decodeList undoes codeList. A list in any other shape was typed by hand and goes to tolerant.
func decodeList(list string, tolerant func(string) []string) []string {
	var items []string
	for rest := list; rest != ""; rest = strings.TrimPrefix(rest, ", ") {
		content, after, ok := markdown.CutSpan(rest)
		if !ok {
			return tolerant(list)
		}
		items, rest = append(items, unquote(content)), after
	}
	return items
}
