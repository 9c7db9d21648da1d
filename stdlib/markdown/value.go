package markdown

import (
	"strings"
	"unicode/utf8"
)

// TrimMarks trims emphasis, code marks and quotes.
func TrimMarks(s string) string { return strings.Trim(s, "*_`\"'“”‘’"+Spaces) }

// IsPlaceholder reports whether s is wholly a template's blank, such as <name>.
func IsPlaceholder(s string) bool {
	s = TrimMarks(s)
	return strings.HasPrefix(s, "<") && strings.IndexByte(s, '>') == len(s)-1 ||
		strings.HasPrefix(s, "{{") && strings.HasSuffix(s, "}}") || s == "..." || s == "…"
}

// UnlessPlaceholder returns s, or "" for a placeholder.
func UnlessPlaceholder(s string) string {
	if IsPlaceholder(s) {
		return ""
	}
	return s
}

// OneOf reads which of the choices a value starts with; a note may follow.
// An unfilled template gives "" and true. Anything else, two choices included, gives false.
func OneOf(value string, choices ...string) (choice string, ok bool) {
	value = TrimMarks(value)
	if value == "" || value[0] == '<' || value[0] == '#' || IsPlaceholder(value) {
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
		rest = strings.TrimLeft(after, "*_`\"'"+Spaces)
		if after, or := CutWord(rest, "or"); or {
			rest = after
		} else if !StartsWithAny(rest, "|/,→") && !strings.HasPrefix(rest, "->") {
			rest = ""
		}
		rest = strings.TrimLeft(rest, "|/,→->*_`\"'"+Spaces)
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
			if ok = ok && HasPrefixFold(rest, part); ok {
				rest = rest[len(part):]
				if !strings.HasSuffix(choice, part) {
					rest = strings.TrimLeft(rest, "_‑"+Dashes+Spaces)
				}
			}
		}
		next, _ := utf8.DecodeRuneInString(strings.TrimPrefix(rest, "-"))
		if ok && !IsWordRune(next) && next != '?' {
			return choice, rest
		}
	}
	return "", ""
}
