package escalation

import (
	"slices"
	"strings"

	"planhooks/stdlib/markdown"
)

// Typed is a decision as a person gives it in the chat.
type Typed struct{ ID, Choice, Spec, Note string }

// ParseTyped reads a prompt that is nothing but a decision: "approve E001", "E001: B", or a whole
// `planhooks decide` command. A question or a condition around those words is no decision.
func ParseTyped(prompt string) (typed Typed, ok bool) {
	const longest = 1000
	prompt = strings.Trim(prompt, "`\r\n"+markdown.Spaces)
	if len(prompt) > longest || strings.Contains(prompt, "\n") {
		return typed, false
	}
	prompt, note, _ := strings.Cut(prompt, " --note ")
	note, spec, _ := strings.Cut(note, " --spec ")
	words := strings.Fields(strings.TrimRight(prompt, ".!"))
	if at := slices.Index(words, "--spec"); at >= 0 && at == len(words)-2 {
		words, spec = words[:at], words[at+1]
	}
	for _, lead := range []string{"planhooks", "decide"} {
		if len(words) > 0 && strings.EqualFold(words[0], lead) {
			words = words[1:]
		}
	}
	if len(words) != 2 {
		return typed, false
	}
	id, choice := strings.TrimSuffix(words[0], ":"), words[1]
	if !IsID(id) {
		id, choice = words[1], words[0]
	}
	if decision := leadingDecision(choice); decision != "" && !strings.ContainsFunc(choice, func(r rune) bool { return !markdown.IsWordRune(r) }) {
		choice = string(decision)
	} else if len(choice) != 1 || !markdown.IsLetter(choice[0]) {
		return typed, false
	}
	return Typed{id, choice, strings.TrimSpace(spec), strings.Trim(note, `"'`+markdown.Spaces)}, IsID(id)
}
