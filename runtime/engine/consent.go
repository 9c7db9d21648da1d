package engine

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"time"
	"unicode"

	"planhooks/runtime/event"
	"planhooks/runtime/jsonline"
	"planhooks/runtime/store"
	"planhooks/stdlib/anyof"
)

// A host that cannot ask gets a denial with a short code. When the person
// types that code, the same call passes the same questions, once.

const (
	codeLength = 4
	// With no vowels a code spells no word, and none of these characters looks like another.
	codeDigits, codeLetters = "23456789", "BCDFGHJKMNPQRSTVWXZ"
	consentLasts            = 30 * time.Minute

	// agreeing are the words that may stand beside a code.
	agreeing = "yes y yep yeah ok okay sure allow approve approved confirm agree i go ahead proceed do run it that this and code please thanks"

	askInChat = "A person must agree to this, and they cannot be asked from here, so it is denied for now. Put the question to them. " +
		"If they agree, they must type `yes %s` in the chat; then repeat this call unchanged."
	mayRepeat = "The person has typed the code %s. Repeat the call that was denied with it, unchanged; it will pass once."
	notTaken  = "The code %[1]s has allowed nothing. To allow that call, type `yes %[1]s` on a line of its own."
)

// AskInChat stands in for the host's own question. The input is the tool's, as the host sent it.
// entry is the hook's arguments, so that each of several hooks on one call can use the same consent once.
func (e *Engine) AskInChat(report *Report, input, entry string) {
	switch {
	case e.event.Session == "":
	case e.event.IsPersonsPrompt():
		e.takeCodes(report)
	case event.PhaseOf(e.event.Name) == event.BeforeTool && report.Verdict().Decision() == event.Ask:
		e.settleQuestions(report, input, entry)
	}
}

func (e *Engine) settleQuestions(report *Report, input, entry string) {
	ev := &e.event
	if ev.Command != "" || len(ev.Changes)+len(ev.Reads) > 0 {
		input = "" // the rest, such as a description, is worded anew each time
	}
	described, _ := jsonline.Marshal([]any{ev.Dir, ev.Tool, ev.Command, ev.Changes, ev.Reads, input, report.Verdict().Messages(event.Ask)})
	call := store.Digest(string(described))
	if !e.useConsent(call, entry) {
		code := e.Session.Ensure("code for "+call, newCode())
		e.Session.Remember("call of "+code, call)
		e.addOwnFinding(report, event.Deny, fmt.Sprintf(askInChat, code))
		return
	}
	for _, outcome := range report.Outcomes {
		outcome.Findings = slices.DeleteFunc(outcome.Findings, func(f event.Finding) bool { return f.Kind == event.Ask })
	}
	report.dropApprovals()
}

func (e *Engine) useConsent(call, entry string) bool {
	given := e.Session.Recall("consent to " + call)
	at, err := time.Parse(time.RFC3339Nano, given)
	// Of parallel calls, only one gets its own token back.
	token := fmt.Sprint(rand.Uint64())
	return err == nil && time.Since(at).Abs() < consentLasts && e.Session.Ensure("used "+given+call+entry, token) == token
}

func newCode() string {
	code := make([]byte, codeLength)
	for i := range code {
		alphabet := [...]string{codeDigits, codeLetters, codeLetters}[i%3]
		code[i] = alphabet[rand.IntN(len(alphabet))]
	}
	return string(code)
}

// takeCodes counts a code that follows "yes" at the start of a line, or has only words of agreement beside it.
// So a denial that is pasted, or a question about its code, allows nothing.
func (e *Engine) takeCodes(report *Report) {
	for line := range strings.Lines(e.event.Prompt) {
		words := strings.FieldsFunc(strings.ToLower(line), func(c rune) bool { return !unicode.IsLetter(c) && !unicode.IsDigit(c) })
		callOf := func(word string) string {
			if len(word) != codeLength || !strings.Contains(codeDigits, word[:1]) {
				return ""
			}
			return e.Session.Recall("call of " + strings.ToUpper(word))
		}
		agrees := !slices.ContainsFunc(words, func(word string) bool { return !anyof.Word(word, agreeing) && callOf(word) == "" })
		for i, word := range words {
			switch call, code := callOf(word), strings.ToUpper(word); {
			case call == "":
			case (agrees || i == 1 && words[0] == "yes") && !strings.Contains(line, "?"):
				e.Session.Remember("consent to "+call, time.Now().Format(time.RFC3339Nano))
				e.Session.Remember("call of "+code, "")
				e.Session.Remember("code for "+call, "")
				e.addOwnFinding(report, event.Context, fmt.Sprintf(mayRepeat, code))
			default:
				e.addOwnFinding(report, event.Notify, fmt.Sprintf(notTaken, code))
			}
		}
	}
}
