package event

import (
	"slices"

	"planhooks/stdlib/files"
)

// How the messages of one answer share a host's limit of size.
const (
	Separator = "\n\n"
	// LeastRoom is what each message counts for, since one that is cut shorter says too little.
	LeastRoom = 120
)

// Finding is one thing that a rule said.
type Finding struct {
	Rule string
	Kind Kind
	Text string // of a Replace, the whole new output
	// Fields are what a Rewrite sets in the input. On every host, command, file_path, content,
	// old_string and new_string go by these names. Any other goes by the host's own.
	Fields map[string]any
	// Places are what it is about, with paths from the repo's root. It may have none.
	Places []files.Place
}

// String names the rule before its words.
func (f Finding) String() string { return "[" + f.Rule + "] " + f.Text }

// Verdict is all that the rules said about an event, in manifest order.
type Verdict struct {
	Findings []Finding
	// ByStatus asks for a denial by exit status, as the strict switch promises.
	ByStatus bool
}

// With adds the findings of a later verdict.
func (v Verdict) With(later Verdict) Verdict {
	return Verdict{Findings: slices.Concat(v.Findings, later.Findings), ByStatus: v.ByStatus || later.ByStatus}
}

// AsReminders keeps the words of a verdict for another event to deliver, which they must not decide.
func (v Verdict) AsReminders() (reminders Verdict) {
	for _, finding := range v.Findings {
		if finding.Kind.Traits().Stops {
			finding.Kind = Context
		}
		if finding.Kind.Traits().IsReminder {
			reminders.Findings = append(reminders.Findings, finding)
		}
	}
	return reminders
}

// Decision is the kind that wins among the findings that decide, or "" if none does.
func (v Verdict) Decision() Kind {
	for _, row := range Kinds {
		if row.Decides && slices.ContainsFunc(v.Findings, func(f Finding) bool { return f.Kind == row.Kind }) {
			return row.Kind
		}
	}
	return ""
}

// Stops reports whether the action may not simply go ahead.
func (v Verdict) Stops() bool { return v.Decision().Traits().Stops }

// Last gives the last finding of a kind, or nil.
func (v Verdict) Last(kind Kind) *Finding {
	for _, finding := range slices.Backward(v.Findings) {
		if finding.Kind == kind {
			return &finding
		}
	}
	return nil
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
