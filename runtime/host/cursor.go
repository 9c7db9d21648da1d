package host

import (
	"cmp"
	"os"
	"time"

	"planhooks/runtime/event"
	"planhooks/stdlib/agents"
	"planhooks/stdlib/files"
)

// cursor follows Cursor's documentation, and has not been tried with the client.
var cursor = Host{
	Name: "cursor", Title: "Cursor", Borrows: &claude,
	Can: Abilities{DenyStop: true, EchoesStop: true, ContextLimit: contextLimit, ReasonLimit: reasonLimit},
	Setup: Setup{
		Files:        &agents.Cursor,
		Signs:        []string{".cursor", ".cursorrules"},
		UserHooksRun: true, RunsDuplicatesOnce: true,
		Trust: "Cursor runs a project's hooks only in a workspace that you have trusted.",
		// beforeShellExecution is left out: a command fires preToolUse too.
		Events: []Registration{
			{"sessionStart", event.SessionStart},
			{"beforeSubmitPrompt", event.UserPromptSubmit},
			{"preToolUse", event.PreToolUse},
			{"postToolUse", event.PostToolUse},
			{"postToolUseFailure", event.PostToolUseFailure},
			{"stop", event.Stop},
			{"preCompact", event.PreCompact},
			{"sessionEnd", event.SessionEnd},
		},
		Format: Format{Versioned: true, NoSymlink: true, TimeoutKey: "timeout", TimeoutUnit: time.Second, DefaultTimeout: time.Minute},
		Entry:  cursorEntry,
	},
	variable: "CURSOR_VERSION", failStatus: 1, silence: "{}\n", recognizes: recognizesCursor,
	decode: decodeCursor, output: cursorOutput, result: cursorResult, encode: encodeCursor,
}

// cursorEntry is one plain command, since Cursor puts a pipe before it on Windows, and a here-document after it elsewhere.
func cursorEntry(launch Launch) any {
	return commandHook{Command: launch.Plain, Timeout: int(launch.Limit.Seconds())}
}

func recognizesCursor(payload Payload) bool {
	return payload.has("cursor_version") || payload.has("workspace_roots")
}

func decodeCursor(payload Payload, ev *event.Event) {
	ev.Session = payload.text("conversation_id", "session_id")
	ev.Dir = cmp.Or(payload.text("cwd"), payload.field("workspace_roots").Get("0").Str)
	ev.Prompt, ev.Reason = payload.text("prompt"), payload.text("reason")
	// After an abort or an error, a follow-up would overrule the person.
	ev.Continued = payload.field("loop_count").Num > 0 || cmp.Or(payload.text("status"), "completed") != "completed"
	if ev.Name == event.SessionStart {
		ev.Source = "startup"
	}
	uses(ev, payload.text("tool_name"))
	input := payload.object("tool_input")
	if payload.text("hook_event_name") == "beforeShellExecution" {
		ev.Name, ev.HostTool, input = event.PreToolUse, "Shell", payload
	}
	switch path := input.text("file_path", "path"); ev.HostTool {
	case "Shell":
		runs(ev, input.text("command"), input.text("working_directory"))
	case "Write":
		// An edit has this name too, and holds the whole file.
		writes(ev, path, input.optionalText("content"))
		if _, err := os.Stat(files.Absolute(ev.Dir, path)); err == nil {
			ev.Tool = event.Edit
		}
	case "Delete":
		changes(ev, event.Edit, event.Change{Path: path, Remove: true})
	case "Read":
		addRead(ev, path)
	case "Grep":
		if cmp.Or(input.text("output_mode"), "content") == "content" {
			searches(ev, input.text("glob"), path)
		}
	default:
		describeByName(ev, payload.embedded("tool_input"))
	}
}

func cursorOutput(payload Payload) string { return payload.text("tool_output", "error_message") }

func cursorResult(payload Payload) event.Result {
	output := payload.embedded("tool_output")
	return event.Result{
		Status:      output.number("exitCode"),
		Output:      cmp.Or(joinStreams(output.text("stdout", "output"), output.text("stderr")), payload.text("error_message")),
		Interrupted: payload.flag("is_interrupt") || payload.text("failure_type") == "timeout",
	}
}

type cursorAnswer struct {
	Permission   event.Kind `json:"permission,omitempty"`
	Continue     *bool      `json:"continue,omitempty"`
	UserMessage  string     `json:"user_message,omitempty"`
	AgentMessage string     `json:"agent_message,omitempty"`
	Followup     string     `json:"followup_message,omitempty"`
	Context      string     `json:"additional_context,omitempty"`
}

func encodeCursor(ev event.Event, answer Answer) any {
	switch {
	case answer.Decision != event.Deny:
		return unlessZero(cursorAnswer{Context: answer.Context})
	case ev.Name == event.PreToolUse:
		return cursorAnswer{Permission: event.Deny, UserMessage: answer.Reason, AgentMessage: answer.Reason}
	case ev.Name == event.UserPromptSubmit:
		return cursorAnswer{Continue: new(false), UserMessage: answer.Reason}
	}
	return cursorAnswer{Followup: answer.Reason}
}
