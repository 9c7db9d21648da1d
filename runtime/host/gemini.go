package host

import (
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"planhooks/runtime/event"
	"planhooks/stdlib/agents"
)

// gemini follows Gemini CLI 0.72.0. Its ask hangs a headless run, which a hook
// cannot tell from any other, so it counts as unable to ask.
var gemini = Host{
	Name: "gemini", Title: "Gemini CLI",
	Can: Abilities{
		Notify: true, ContextAtPrompt: true, DenyAfterTool: true, DenyStop: true, DenyByStatus: true, EchoesStop: true,
		ContextLimit: contextLimit, ReasonLimit: reasonLimit,
	},
	Setup: Setup{
		Files:        &agents.Gemini,
		Signs:        []string{".gemini", "GEMINI.md"},
		UserHooksRun: true, RunsDuplicatesOnce: true,
		Trust: "Gemini CLI skips a project's hooks in silence unless you trust the folder and start it in the repo's root. " +
			"Start `gemini` there and choose to trust the folder; --skip-trust is not enough.",
		// PreCompress is left out: it fires before every turn of the model.
		Events: []Registration{
			{"SessionStart", event.SessionStart},
			{"BeforeAgent", event.UserPromptSubmit},
			{"BeforeTool", event.PreToolUse},
			{"AfterTool", event.PostToolUse},
			{"AfterAgent", event.Stop},
			{"Notification", event.Notification},
			{"SessionEnd", event.SessionEnd},
		},
		Format: Format{
			Grouped: true, Comments: true,
			TimeoutKey: "timeout", TimeoutUnit: time.Millisecond, DefaultTimeout: time.Minute, Switch: geminiSwitch,
		},
		Entry: geminiEntry,
		// Any status above 1 denies.
		OnFailure: "exit $(($? == 2 ? 2 : 1))",
	},
	failStatus: 1, recognizes: recognizesGemini, decode: decodeGemini, encode: encodeGemini,
}

func geminiEntry(launch Launch) any {
	return group(commandHook{Name: "planhooks", Type: "command", Command: launch.Shell, Timeout: int(launch.Limit.Milliseconds())})
}

func geminiSwitch(settings gjson.Result) string {
	switch {
	case settings.Get("hooksConfig.enabled").Type == gjson.False:
		return `"enabled": false in "hooksConfig"`
	case strings.Contains(settings.Get("hooksConfig.disabled").Raw, "planhooks"):
		return `planhooks in "hooksConfig.disabled"`
	}
	return ""
}

func recognizesGemini(payload Payload) bool {
	switch payload.text("hook_event_name") {
	case "BeforeAgent", "BeforeTool", "AfterTool", "AfterAgent":
		return true
	}
	return payload.keptIn(".gemini")
}

func decodeGemini(payload Payload, ev *event.Event) {
	decodeCommon(payload, ev, opensGeminiTurn)
	ev.Prompt = withoutHookContext(ev.Prompt)
	if ev.Name == event.PostToolUse && payload.object("tool_response").field("error").Type != gjson.Null {
		ev.Name = event.PostToolUseFailure
	}
	switch input := payload.object("tool_input"); ev.HostTool {
	case "run_shell_command":
		runs(ev, input.text("command"), input.text("dir_path"))
	case "write_file":
		writes(ev, input.text("file_path"), input.optionalText("content"))
	case "replace":
		edits(ev, input.text("file_path"), input.replacement("old_string", "new_string", "allow_multiple")...)
	case "read_file":
		reads(ev, input.text("file_path"))
	}
}

// withoutHookContext leaves what the person typed.
func withoutHookContext(prompt string) string {
	for strings.HasPrefix(prompt, "<hook_context>") {
		_, rest, closed := strings.Cut(prompt, "</hook_context>")
		if !closed {
			break
		}
		prompt = strings.TrimLeft(rest, "\r\n")
	}
	return prompt
}

// opensGeminiTurn passes over tool results and the client's own preamble, which are the user's rows too.
func opensGeminiTurn(r row) bool {
	if !r.is("type", "user") {
		return false
	}
	text := gjson.GetBytes(r, "content.0.text")
	return text.Exists() && !strings.HasPrefix(text.Str, "<session_context>") && !namesRule(text.Str)
}

func encodeGemini(ev event.Event, answer Answer) any {
	out := claudeAnswer{Decision: string(answer.Decision), Reason: answer.Reason, SystemMessage: answer.Notice}
	if answer.Decision == event.Deny && ev.Name == event.PreToolUse {
		out.SystemMessage = strings.TrimSpace(answer.Reason + event.Separator + answer.Notice) // the person does not see the reason
	}
	if answer.Context != "" {
		out.Specific = claudeSpecific{Event: "AfterTool", Context: answer.Context}
		switch ev.Name {
		case event.SessionStart:
			out.Specific.Event = "SessionStart"
		case event.UserPromptSubmit:
			out.Specific.Event = "BeforeAgent"
		}
	}
	return unlessZero(out)
}
