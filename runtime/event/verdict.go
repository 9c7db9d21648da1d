package event

import "slices"

// Kind is a way in which a rule speaks, named as in Lua's output module.
type Kind string

// The kinds of finding.
const (
	Notify  Kind = "notify"
	Context Kind = "context"
	Allow   Kind = "allow"
	Ask     Kind = "ask"
	Deny    Kind = "deny"
)

// Finding is one thing that a rule said.
type Finding struct {
	Rule string
	Kind Kind
	Text string
}

// String names the rule before its words.
func (f Finding) String() string { return "[" + f.Rule + "] " + f.Text }

// Verdict is all that the rules said about an event, in manifest order.
type Verdict struct {
	Findings []Finding
	// ByStatus asks for a denial by exit status, as the strict switch promises.
	ByStatus bool
}

// Decision is Deny, Ask or Allow, in that precedence, or "" for none.
func (v Verdict) Decision() Kind {
	for _, kind := range []Kind{Deny, Ask, Allow} {
		if slices.ContainsFunc(v.Findings, func(f Finding) bool { return f.Kind == kind }) {
			return kind
		}
	}
	return ""
}

// Stops reports whether the action may not simply go ahead.
func (v Verdict) Stops() bool {
	decision := v.Decision()
	return decision == Deny || decision == Ask
}

// Messages lists the findings of the given kinds.
func (v Verdict) Messages(kinds ...Kind) []string {
	var messages []string
	for _, finding := range v.Findings {
		if slices.Contains(kinds, finding.Kind) {
			messages = append(messages, finding.String())
		}
	}
	return messages
}
