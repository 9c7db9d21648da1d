// Package event holds what flows through planhooks, in no host's terms: the
// event that comes in and the verdict that goes out.
package event

import (
	"strings"
	"time"
)

// The kinds of tool that rules tell apart. Other tools keep their host's name.
const (
	Bash  = "Bash"
	Write = "Write"
	Edit  = "Edit"
	Read  = "Read"
)

// Event is one call of the hook. Its Name is empty if planhooks does not know the host's event.
type Event struct {
	Name      string
	Host      string
	HostEvent string // the host's own name for it
	Session   string
	Dir       string // absolute

	Agent     string // the id of a subagent, in its events
	AgentKind string // such as "Explore", where the host tells it

	Tool     string
	HostTool string // the host's own name for it
	// ByName is set if only its name tells what the tool does, as with an MCP server's.
	// That is reason enough to stop a call, but not to approve it.
	ByName  bool
	Changes []Change
	Reads   []string

	Command    string
	PowerShell bool          // Command is for PowerShell, not for a POSIX shell
	Result     func() Result // nil except after a shell call; it decodes the output, so ask only when needed

	// Rewritten gives the call with the fields of a Rewrite in its input. It is nil except before a tool.
	Rewritten func(fields map[string]any) Event
	// DeniesRewrites is set if the host can only hand the new form to the model, which then makes that call itself.
	DeniesRewrites bool
	// Output gives the text that a Replace would stand for. It is nil except after a tool.
	Output func() string

	// Original gives what the file of a Write or Edit held before, where the host tells it after the tool. It may be nil.
	Original func() *string

	// ApprovedPlan is the text of the plan that the person has approved in the agent's plan
	// mode just now. It comes with the PostToolUse or the prompt that tells of the approval.
	ApprovedPlan string
	PlanFile     string // where the host keeps that plan, if it says

	Prompt    string
	Automatic bool   // the prompt is a notification or the echo of a hook, which nobody typed
	Source    string // of SessionStart: startup, resume, compact, clear, fork
	Reason    string // of SessionEnd
	Continued bool   // at a stop: a hook has already kept this turn going

	// LastAnswer is when the conversation that is resumed or forked was last answered. It is zero if the host does not say.
	LastAnswer time.Time

	ContextLimit int                // how many characters of reminders the host takes
	Turns        func() (int, bool) // counts the person's prompts; may be nil
	Raw          string             // the host's payload, as JSON
}

// IsPersonsPrompt reports whether the event is a prompt that the person gave.
func (e *Event) IsPersonsPrompt() bool {
	return e.Name == UserPromptSubmit && e.Agent == "" && !e.Automatic
}

// Result is how a call ended.
type Result struct {
	Status      *int   // the exit status; nil if the host does not tell it, or the command has not run to its end
	Output      string // stdout and stderr, without the host's own additions
	Interrupted bool   // by the person or a time limit
	Background  bool   // it is still running
}

// Change is what a file tool does to one file. With neither Content nor
// Replacements nor Remove, the result is not known.
type Change struct {
	Path         string // absolute, or from the event's Dir
	Content      *string
	Replacements []Replacement
	Remove       bool
	// Excerpts are what it is known to replace, where the file's whole new text cannot be told.
	Excerpts []Replacement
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
