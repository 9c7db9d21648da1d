package plan

import (
	"strings"
	"unicode/utf8"
)

// unadorned trims emphasis, code marks and quotes.
func unadorned(s string) string { return strings.Trim(s, "*_`\"'“”‘’"+spaces) }

// isPlaceholder reports whether s is wholly a template's blank, such as <name>.
func isPlaceholder(s string) bool {
	s = unadorned(s)
	return strings.HasPrefix(s, "<") && strings.IndexByte(s, '>') == len(s)-1 ||
		strings.HasPrefix(s, "{{") && strings.HasSuffix(s, "}}") || s == "..." || s == "…"
}

// filled returns s, or "" for a placeholder.
func filled(s string) string {
	if isPlaceholder(s) {
		return ""
	}
	return s
}

// choose reads which of the choices a value starts with; a note may follow.
// An unfilled template gives "" and true. Anything else, two choices included, gives false.
func choose(value string, choices ...string) (choice string, ok bool) {
	value = unadorned(value)
	if value == "" || value[0] == '<' || value[0] == '#' || isPlaceholder(value) {
		return "", true
	}
	named := 0
	for rest := strings.TrimPrefix(value, "["); ; named++ {
		next, after := cutChoice(rest, choices)
		if next == "" {
			break
		}
		if named == 0 {
			choice = next
		}
		rest = strings.TrimLeft(after, "*_`\"'"+spaces)
		if after, or := cutWord(rest, "or"); or {
			rest = after
		} else if !startsWithAny(rest, "|/,→") && !strings.HasPrefix(rest, "->") {
			rest = ""
		}
		rest = strings.TrimLeft(rest, "|/,→->*_`\"'"+spaces)
	}
	if named == 1 {
		return choice, true
	}
	return "", named >= 3
}

func cutChoice(value string, choices []string) (choice, rest string) {
	for _, choice := range choices {
		rest := value
		ok := true
		for part := range strings.SplitSeq(choice, "-") {
			if ok = ok && hasPrefixFold(rest, part); ok {
				rest = rest[len(part):]
				if !strings.HasSuffix(choice, part) {
					rest = strings.TrimLeft(rest, "_‑"+dashes+spaces)
				}
			}
		}
		next, _ := utf8.DecodeRuneInString(strings.TrimPrefix(rest, "-"))
		if ok && !isWordRune(next) && next != '?' {
			return choice, rest
		}
	}
	return "", ""
}
