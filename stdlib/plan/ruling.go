package plan

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// Ruling is what the escalations say about one gate and file. It is zero if none speaks of them.
type Ruling struct {
	Decision Decision
	Entry    *Escalation
}

// rulingOf lets each later entry override the earlier ones.
func rulingOf(escalations []Escalation, gate, file string) Ruling {
	var ruling Ruling
	holdsFile := func(entry string) bool { return entry == file || covers(entry, cleanFile(file)) }
	for i := range escalations {
		e := &escalations[i]
		paths, speaks := e.filesFor(gate)
		switch {
		case !speaks:
		case e.Decision != Narrow || slices.ContainsFunc(paths, holdsFile):
			ruling = Ruling{Decision: e.Decision, Entry: e}
		case ruling.Decision == Approve: // narrowed since, to other files
			ruling = Ruling{}
		}
	}
	return ruling
}

// IsHardGate reports whether a hard gate raised the entry.
func (e *Escalation) IsHardGate() bool {
	return len(e.Gates) > 0 || names(e.Trigger, "hard-gate")
}

// filesFor returns the files that the entry lists for a gate, and whether it speaks of that gate at all.
func (e *Escalation) filesFor(gate string) (paths []string, speaks bool) {
	if len(e.Gates) == 0 {
		return e.Files, e.IsHardGate() && names(e.Trigger+"\n"+e.Question+"\n"+e.Context, gate)
	}
	for _, g := range e.Gates {
		if strings.EqualFold(g.Name, gate) {
			paths, speaks = append(paths, g.Files...), true
		}
	}
	return paths, speaks
}

// names reports whether text holds name as a word of its own: "auth" is in neither "authorization" nor "src/auth.py".
func names(text, name string) bool {
	text, name = strings.ToLower(text), strings.ToLower(name)
	joins := func(r rune) bool { return isWordRune(r) || strings.ContainsRune("-_/", r) }
	for _, spelling := range []string{name, strings.ReplaceAll(name, "-", " "), strings.ReplaceAll(name, "-", "_")} {
		for rest := text; spelling != ""; {
			before, after, found := strings.Cut(rest, spelling)
			if !found {
				break
			}
			previous, _ := utf8.DecodeLastRuneInString(text[:len(text)-len(rest)+len(before)])
			next, _ := utf8.DecodeRuneInString(strings.TrimPrefix(after, "."))
			if !joins(previous) && !joins(next) {
				return true
			}
			rest = after
		}
	}
	return false
}
