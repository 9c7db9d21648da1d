package plan

import (
	"strconv"
	"strings"

	"planhooks/stdlib/markdown"
)

// headerList returns the lines of a top-level key's value in the front matter: the key's own if the value is on it.
func (r *reader) headerList(name string) (lines []markdown.Line) {
	for i, l := range r.Header {
		key, value, _ := markdown.CutField(l.Text)
		if key != name || l.Indent > r.Header[0].Indent {
			continue
		}
		if l.Text = strings.Trim(value, "[]"); l.Text != "" {
			lines = append(lines, l)
		}
		for _, next := range r.Header[i+1:] {
			if next.Text != "" && next.Indent <= l.Indent && next.Text[0] != '-' {
				break
			} else if next.Text != "" && next.Text[0] != '#' {
				lines = append(lines, next)
			}
		}
		break
	}
	return lines
}

func yamlText(value string) string {
	if text, err := strconv.Unquote(value); err == nil && value[0] == '"' {
		return text
	} else if len(value) > 1 && value[0] == '\'' && strings.HasSuffix(value, "'") {
		return strings.ReplaceAll(value[1:len(value)-1], "''", "'")
	}
	return value
}
