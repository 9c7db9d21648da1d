// Package event holds what flows through planhooks, in no host's terms: the
// event that comes in and the verdict that goes out.
package event

import "strings"

// The kinds of tool that rules tell apart. Other tools keep their host's name.
const (
	Bash  = "Bash"
	Write = "Write"
	Edit  = "Edit"
	Read  = "Read"
)

// Event is one call of the hook. Its Name is empty if planhooks does not know the host's event.
type Event struct {
	Name    string
	Host    string
	Session string
	Agent   string // set in a subagent
	Dir     string // absolute

	Tool     string
	HostTool string // the host's own name for it
	Command  string
	Changes  []Change
	Reads    []string

	Prompt    string
	Source    string // of SessionStart: startup, resume, compact, clear
	Reason    string // of SessionEnd
	Continued bool   // at a stop: a hook has already kept this turn going

	ContextLimit int                // how many characters of reminders the host takes
	Turns        func() (int, bool) // counts the person's prompts; may be nil
	Raw          string             // the host's payload, as JSON
}

// Change is what a file tool does to one file. With neither Content nor
// Replacements nor Remove, the result is not known.
type Change struct {
	Path         string // absolute, or from the event's Dir
	Content      *string
	Replacements []Replacement
	Remove       bool
}

// Replacement swaps the first occurrence of Old, or all of them.
type Replacement struct {
	Old, New string
	All      bool
}

// Apply gives a text, which has LF line ends, as the change would leave it.
func (c Change) Apply(text string) (result string, known bool) {
	lf := strings.NewReplacer("\r\n", "\n").Replace
	if c.Remove {
		return "", true
	}
	if c.Content != nil {
		return lf(*c.Content), true
	}
	for _, replacement := range c.Replacements {
		old, count := lf(replacement.Old), 1
		if !strings.Contains(text, old) {
			return "", false
		}
		if replacement.All {
			count = -1
		}
		text = strings.Replace(text, old, lf(replacement.New), count)
	}
	return text, len(c.Replacements) > 0
}
