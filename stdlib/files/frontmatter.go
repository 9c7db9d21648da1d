package files

import (
	"errors"
	"fmt"
	"strings"

	"github.com/goccy/go-yaml"
)

// The YAML parser slows down sharply on deep nesting, which the size bounds.
const maxFrontMatter = 16 << 10

// FrontMatter splits a Markdown text into its YAML fields, with keys in lower
// case, and the rest. Without front matter the fields are nil. A fault is an
// *Error with a line and no path.
func FrontMatter(text string) (fields map[string]any, body string, err error) {
	trimmed := strings.TrimLeft(text, " \t\n")
	opening, rest, _ := strings.Cut(trimmed, "\n")
	if !isRule(opening) {
		return nil, text, nil
	}
	firstLine := 1 + strings.Count(text[:len(text)-len(trimmed)], "\n")
	size := 0
	for line := range strings.Lines(rest) {
		if isRule(line) {
			fields, err := parseFields(rest[:size], firstLine)
			return fields, rest[size+len(line):], err
		}
		size += len(line)
	}
	return nil, text, &Error{Line: firstLine, Text: "the front matter is never closed; end it with a line of ---"}
}

func isRule(line string) bool { return strings.TrimRight(line, " \t\n") == "---" }

func parseFields(source string, firstLine int) (map[string]any, error) {
	if len(source) > maxFrontMatter {
		return nil, &Error{Line: firstLine, Text: fmt.Sprintf("the front matter is larger than the limit of %d KB", maxFrontMatter>>10)}
	}
	var written map[string]any
	if err := yaml.Unmarshal([]byte(source), &written); err != nil {
		line, cause := firstLine, err.Error()
		if fault, ok := errors.AsType[yaml.Error](err); ok && fault.GetToken() != nil {
			line, cause = firstLine+fault.GetToken().Position.Line, fault.GetMessage()
		}
		return nil, &Error{Line: line, Text: "the front matter is not valid YAML: " + cause}
	}
	fields := make(map[string]any, len(written))
	for key, value := range written {
		fields[strings.ToLower(key)] = value
	}
	return fields, nil
}
