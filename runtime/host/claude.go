package host

import (
	"slices"
	"time"

	"planhooks/runtime/event"
)

// claude follows Claude Code 2.1.358, whose names for events are planhooks' own.
var claude = Host{
	Name: "claude", Title: "Claude Code",
	Can: Abilities{Ask: true, ContextBeforeTool: true, ContextLimit: 10_000, ReasonLimit: 30_000},
	Setup: Setup{
		ProjectFile: ".claude/settings.json", UserFile: ".claude/settings.json",
		Events: []Registration{
			{"SessionStart", event.SessionStart},
			{"UserPromptSubmit", event.UserPromptSubmit},
			{"PreToolUse", event.PreToolUse},
			{"PermissionRequest", event.PermissionRequest},
			{"PostToolUse", event.PostToolUse},
			{"PostToolUseFailure", event.PostToolUseFailure},
			{"SubagentStart", event.SubagentStart},
			{"SubagentStop", event.SubagentStop},
			{"Stop", event.Stop},
			{"PreCompact", event.PreCompact},
			{"Notification", event.Notification},
			{"SessionEnd", event.SessionEnd},
		},
		Entry: claudeEntry,
	},
	decode: decodeClaude,
	encode: encodeClaude,
}

// claudeEntry has no matcher, so that a change to the manifest needs no new install.
func claudeEntry(command string, limit time.Duration) any {
	type hook struct {
		Type    string `json:"type"`
		Command string `json:"command"`
		Timeout int    `json:"timeout"`
	}
	return map[string][]hook{"hooks": {{"command", command, int(limit.Seconds())}}}
}

func decodeClaude(payload Payload) (event.Event, error) {
	ev := event.Event{
		Session: payload.text("session_id"), Agent: payload.text("agent_id"), Dir: payload.text("cwd"),
		Prompt: payload.text("prompt"), Source: payload.text("source"), Reason: payload.text("reason"),
		Continued: payload.flag("stop_hook_active"),
		Turns:     func() (int, bool) { return countTurns(payload.text("transcript_path"), opensClaudeTurn) },
	}
	if name := payload.text("hook_event_name"); slices.Contains(event.Names, name) && !event.IsGate(name) {
		ev.Name = name
	}
	ev.HostTool = payload.text("tool_name")
	switch input := payload.object("tool_input"); ev.HostTool {
	case "Bash", "Monitor", "PowerShell":
		runs(&ev, input.text("command"))
	case "Write":
		writes(&ev, input.text("file_path"), input.optionalText("content"))
	case "Edit":
		edits(&ev, input.text("file_path"),
			event.Replacement{Old: input.text("old_string"), New: input.text("new_string"), All: input.flag("replace_all")})
	case "NotebookEdit":
		edits(&ev, input.text("notebook_path"))
	case "Read":
		reads(&ev, input.text("file_path"))
	default:
		ev.Tool = ev.HostTool
	}
	return ev, nil
}

// A null or empty field voids the whole answer, hence omitempty.
type claudeAnswer struct {
	Decision      string         `json:"decision,omitempty"`
	Reason        string         `json:"reason,omitempty"`
	SystemMessage string         `json:"systemMessage,omitempty"`
	Specific      claudeSpecific `json:"hookSpecificOutput,omitzero"`
}

type claudeSpecific struct {
	Event      string         `json:"hookEventName"`
	Permission event.Kind     `json:"permissionDecision,omitempty"`
	Reason     string         `json:"permissionDecisionReason,omitempty"`
	Decision   claudeDecision `json:"decision,omitzero"`
	Context    string         `json:"additionalContext,omitempty"`
}

type claudeDecision struct {
	Behavior event.Kind `json:"behavior"`
	Message  string     `json:"message,omitempty"`
}

func encodeClaude(ev event.Event, answer Answer) any {
	out := claudeAnswer{SystemMessage: answer.Notice, Specific: claudeSpecific{Context: answer.Context}}
	switch {
	case answer.Decision == "":
	case ev.Name == event.PreToolUse:
		out.Specific.Permission, out.Specific.Reason = answer.Decision, answer.Reason
	case ev.Name == event.PermissionRequest && answer.Decision == event.Allow:
		out.Specific.Decision.Behavior = event.Allow
	case ev.Name == event.PermissionRequest:
		out.Specific.Decision = claudeDecision{event.Deny, answer.Reason}
	default:
		out.Decision, out.Reason = "block", answer.Reason
	}
	if out.Specific != (claudeSpecific{}) {
		out.Specific.Event = ev.Name
	}
	if out == (claudeAnswer{}) {
		return nil
	}
	return out
}
