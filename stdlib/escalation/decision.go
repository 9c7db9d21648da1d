package escalation

import (
	"fmt"
	"slices"
	"strings"

	"planhooks/stdlib/markdown"
)

// readDecision reads what a person typed. If it does not count, the entry stays pending and Unreadable says why.
func (e *Entry) readDecision() {
	plain := markdown.TrimMarks(e.DecisionText)
	if _, ok := markdown.CutWord(plain, string(Pending)); ok {
		return
	}
	const advice = "start it with approve, narrow, reject or the letter of one of the entry's options"
	if decision := leadingDecision(plain); decision != "" {
		e.Decision = decision
	} else if _, ok := markdown.CutWord(plain, string(Withdrawn)); ok {
		e.Decision = Withdrawn
	} else if option, ok := e.Option(leadingLetter(plain)); ok {
		e.Decision, e.Answer = option.Decision(), option.String()
	} else if plain == "" {
		e.Unreadable = "the decision is empty; " + advice
	} else {
		e.Unreadable = fmt.Sprintf("%q is not a decision; %s", e.DecisionText, advice)
	}
}

// leadingDecision returns approve, narrow or reject if the text starts with just one of them, or else "".
func leadingDecision(text string) Decision {
	word, _ := markdown.OneOf(text, "approve", "approved", "narrow", "narrowed", "reject", "rejected")
	for _, decision := range []Decision{Approve, Narrow, Reject} {
		if strings.HasPrefix(word, string(decision)) {
			return decision
		}
	}
	return ""
}

// leadingLetter returns the letter of "A", "A — why", "**A**" or "B)", but not of "a bit unsure" or "A or B".
func leadingLetter(text string) string {
	text = strings.TrimLeft(text, "*_`([")
	if text == "" || !markdown.IsLetter(text[0]) {
		return ""
	}
	rest := strings.TrimLeft(text[1:], "*_`")
	after := strings.TrimLeft(rest, markdown.Spaces)
	marked := markdown.StartsWithAny(rest, ".:,;") && (len(rest) == 1 || markdown.StartsWithAny(rest[1:], "*"+markdown.Spaces))
	if after == "" || marked || markdown.StartsWithAny(after, ")](–—") || strings.HasPrefix(after, "- ") || strings.HasPrefix(after, "--") {
		return strings.ToUpper(text[:1])
	}
	return ""
}

func optionLetter(option string) string {
	option, _ = markdown.CutBullet(option)
	return leadingLetter(option)
}

// Option is an answer that an entry offers under a letter.
type Option struct{ Letter, Text string }

func (o Option) String() string { return strings.TrimSpace(o.Letter + ") " + o.Text) }

// Decision is approve, narrow or reject if the option says so, and otherwise Answered.
func (o Option) Decision() Decision {
	if decision := leadingDecision(o.Text); decision != "" {
		return decision
	}
	return Answered
}

// LetteredOptions lists the options that have a letter, also where they share a line: "A) keep B) drop".
func (e *Entry) LetteredOptions() (options []Option) {
	for _, text := range e.Options {
		letter := optionLetter(text)
		if letter == "" {
			continue
		}
		text = strings.TrimLeft(strings.TrimLeft(text, "*_`([")[1:], "*_`)].:,;"+markdown.Dashes+markdown.Spaces)
		for more := true; more; letter = string(letter[0] + 1) {
			var own string
			own, text, more = strings.Cut(text, " "+string(letter[0]+1)+") ")
			options = append(options, Option{letter, strings.TrimRight(own, ",;"+markdown.Spaces)})
		}
	}
	return options
}

// Option finds an option by its letter. Where none has a letter, A is the first,
// and no other letter counts: it may be meant as a refusal.
func (e *Entry) Option(letter string) (Option, bool) {
	options := e.LetteredOptions()
	if options == nil {
		options = []Option{{"A", append(slices.Clip(e.Options), "")[0]}}
	}
	at := slices.IndexFunc(options, func(o Option) bool { return strings.EqualFold(o.Letter, letter) })
	if at < 0 {
		return Option{}, false
	}
	return options[at], true
}

// Choices lists what a person can answer: the options' letters for a question, and for a hard gate the decisions.
func (e *Entry) Choices() (choices []string) {
	for _, option := range e.LetteredOptions() {
		choices = append(choices, option.Letter)
	}
	if e.IsHardGate() {
		return append(choices, string(Approve), string(Narrow), string(Reject))
	} else if choices == nil {
		return []string{string(Approve), string(Reject)}
	}
	return choices
}
