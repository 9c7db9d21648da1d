// Package event holds what flows through planhooks, in no host's terms: the
// event that comes in and the verdict that goes out.
package event

import "strings"

// Events go by Claude Code's names on every host. PreCommit and PrePush are
// planhooks' own.
const (
	SessionStart       = "SessionStart"
	UserPromptSubmit   = "UserPromptSubmit"
	PreToolUse         = "PreToolUse"
	PermissionRequest  = "PermissionRequest"
	PostToolUse        = "PostToolUse"
	PostToolUseFailure = "PostToolUseFailure"
	SubagentStart      = "SubagentStart"
	SubagentStop       = "SubagentStop"
	Stop               = "Stop"
	PreCompact         = "PreCompact"
	Notification       = "Notification"
	SessionEnd         = "SessionEnd"
	PreCommit          = "PreCommit"
	PrePush            = "PrePush"
)

// Names lists every event.
var Names = []string{
	SessionStart, UserPromptSubmit, PreToolUse, PermissionRequest, PostToolUse, PostToolUseFailure,
	SubagentStart, SubagentStop, Stop, PreCompact, Notification, SessionEnd, PreCommit, PrePush,
}

// The kinds of tool that rules tell apart. Other tools keep their host's name.
const (
	Bash  = "Bash"
	Write = "Write"
	Edit  = "Edit"
	Read  = "Read"
)

// HasTool reports whether the named event is about a tool call.
func HasTool(name string) bool {
	return name == PreToolUse || name == PermissionRequest || FollowsTool(name)
}

// HasFiles reports whether the named event is about files or commands.
func HasFiles(name string) bool { return HasTool(name) || IsGate(name) }

// FollowsTool reports whether the named event comes after a tool call.
func FollowsTool(name string) bool { return name == PostToolUse || name == PostToolUseFailure }

// IsGate reports whether the named event guards a commit or a push.
func IsGate(name string) bool { return name == PreCommit || name == PrePush }

// IsStop reports whether the named event ends a turn, which any word to the
// model would prolong.
func IsStop(name string) bool { return name == Stop || name == SubagentStop }

// InformsModel reports whether the named event can tell the model something
// and have no other effect.
func InformsModel(name string) bool {
	return !IsStop(name) && name != PreCompact && name != Notification && name != SessionEnd
}

// Event is one moment in an agent's session. An empty Name is a moment that
// planhooks does not know.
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
