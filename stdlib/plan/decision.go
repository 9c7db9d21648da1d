package plan

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"
)

// readDecision reads what a person typed. If it does not count, the entry is pending and why says so.
func readDecision(text string, options []string) (decision Decision, why string) {
	plain := unadorned(text)
	if _, ok := cutWord(plain, string(Pending)); ok {
		return Pending, ""
	}
	word, _ := choose(plain, "approve", "approved", "narrow", "narrowed", "reject", "rejected")
	for _, decision := range []Decision{Approve, Narrow, Reject} {
		if strings.HasPrefix(word, string(decision)) {
			return decision, ""
		}
	}
	if letter := leadingLetter(plain); letter != "" && hasOption(options, letter) {
		return Approve, ""
	}
	const advice = "start it with approve, narrow, reject or the letter of one of the entry's options"
	if plain == "" {
		return Pending, "the decision is empty; " + advice
	}
	return Pending, fmt.Sprintf("%q is not a decision; %s", text, advice)
}

// leadingLetter returns the letter of "A", "A — why", "**A**" or "B)", but not of "a bit unsure" or "A or B".
func leadingLetter(text string) string {
	text = strings.TrimLeft(text, "*_`([")
	if text == "" || !isLetter(text[0]) {
		return ""
	}
	rest := strings.TrimLeft(text[1:], "*_`")
	after := strings.TrimLeft(rest, spaces)
	marked := startsWithAny(rest, ".:,;") && (len(rest) == 1 || startsWithAny(rest[1:], "*"+spaces))
	if after == "" || marked || startsWithAny(after, ")](–—") || strings.HasPrefix(after, "- ") || strings.HasPrefix(after, "--") {
		return strings.ToUpper(text[:1])
	}
	return ""
}

func optionLetter(option string) string {
	option, _ = cutBullet(option)
	return leadingLetter(option)
}

// hasOption also finds options that share a line: "A) keep B) drop". Where none has a letter,
// as in the entries that Open writes, only A counts: another letter may be meant as a refusal.
func hasOption(options []string, letter string) bool {
	if !slices.ContainsFunc(options, func(option string) bool { return optionLetter(option) != "" }) {
		return letter == "A"
	}
	return slices.ContainsFunc(options, func(option string) bool {
		first := optionLetter(option)
		return first == letter || first == "A" && strings.Contains(option, " "+letter+") ")
	})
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

// Ruling is what the escalations say about one gate and file. It is zero if none speaks of them.
type Ruling struct {
	Decision Decision
	Entry    *Escalation
}

// rule lets each later entry override the earlier ones.
func rule(escalations []Escalation, gate, file string) Ruling {
	var ruling Ruling
	for i := range escalations {
		e := &escalations[i]
		paths, speaks := e.filesFor(gate)
		switch {
		case !speaks:
		case e.Decision != Narrow || slices.ContainsFunc(paths, func(entry string) bool { return entry == file || covers(entry, cleanFile(file)) }):
			ruling = Ruling{Decision: e.Decision, Entry: e}
		case ruling.Decision == Approve: // narrowed since, to other files
			ruling = Ruling{}
		}
	}
	return ruling
}
