package plan

import (
	"fmt"
	"slices"
	"strings"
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
