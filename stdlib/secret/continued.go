package secret

import (
	"strings"

	"planhooks/stdlib/anyof"
)

// maxHead is how much of the end of a line can hold a name and its assignment.
const maxHead = maxNameLength + maxTypeLength

// scanBelow returns the secrets on a line, and a value on it whose name is on the line above.
func scanBelow(path, above, line string) []Finding {
	found := scan(path, line)
	if len(line) < minPasswordLength || !holdsNameStem(above[max(0, len(above)-maxHead):]) {
		return found
	}
	head, from, ok := joinLines(above, line)
	if !ok {
		return found
	}
	for _, f := range scan(path, head+line[from:]) {
		f.Start, f.End = f.Start-len(head)+from, f.End-len(head)+from
		if f.Kind == kindNamed && f.Start >= from && standsAlone(line, f) {
			found = append(found, f)
		}
	}
	return merge(found)
}

// joinLines tells how a statement that goes on from one line to the next would
// read on one: as head, then line[from:]. It fails if the first line is complete.
func joinLines(above, line string) (head string, from int, ok bool) {
	head = strings.TrimSpace(withoutComment(above[max(0, len(above)-maxHead):]))
	from = skip(line, 0, isBlank)
	last := byteAt(head, len(head)-1)
	if _, labelled := skipValueLabel(line, from); labelled {
		return head + " ", from, true
	}
	if opener := blockOpener(head); opener != "" {
		return strings.TrimSuffix(head, opener), from, true
	}
	switch {
	case strings.HasPrefix(head, "- --") && strings.HasPrefix(line[from:], "- "): // a flag in a YAML list
		return strings.ReplaceAll(head, `"`, "") + " ", from + len("- "), true
	case last == ',' && isNameArgument(head[:len(head)-1]): // one argument a line
		return "(" + head, from, true
	case last == '(' || last == '>' && !strings.HasSuffix(head, "=>"):
		return head, from, true
	case isOneOf(last, "=:>,|?") || anyof.Prefix(line[from:], "= ", "|| ", "?? ", "or "):
		return head + " ", from, true
	}
	return "", 0, false
}

// isNameArgument reports whether a text is the quoted name of a flag or an environment variable.
func isNameArgument(text string) bool {
	name := strings.Trim(text, `"'`)
	return name != text && all(name, isWord) && (strings.HasPrefix(name, "--") || name == strings.ToUpper(name))
}

// blockOpener returns the end of a line that only says that the value follows.
func blockOpener(head string) string {
	for _, opener := range [...]string{"|", "|-", "|+", ">", ">-", ">+", "(", `"""`, "'''"} {
		if before, ok := strings.CutSuffix(head, " "+opener); ok && anyof.Suffix(before, ":", "=") {
			return opener
		}
	}
	if strings.HasSuffix(head, `\`) {
		return `\`
	}
	return ""
}

func withoutComment(line string) string {
	for _, sign := range [...]string{" # ", " // "} {
		if code, _, ok := strings.Cut(line, sign); ok && strings.TrimSpace(code) != "" {
			line = code
		}
	}
	return line
}

// standsAlone tells a value from the start of the next entry, which follows a name whose value is empty or nested.
func standsAlone(line string, f Finding) bool {
	rest := strings.TrimSpace(withoutComment(line[f.End-1:])[1:])
	if isQuote(byteAt(line, f.Start-1)) {
		return !isOneOf(byteAt(line, skip(line, f.End+1, isBlank)), ":=")
	}
	value := strings.TrimRight(line[f.Start:f.End], "=")
	endsLine := strings.Trim(rest, `\,;)} `) == "" || strings.HasPrefix(rest, "</")
	return endsLine && !strings.ContainsAny(value, "=<(") && !strings.HasSuffix(value, ":")
}
