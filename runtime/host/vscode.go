package host

import (
	"strings"

	"planhooks/runtime/event"
)

// vsCode is the agent of Visual Studio Code, after its documentation. It has no settings of its own: it runs
// the hooks of Claude Code and of Copilot CLI, with the events and answers of the first and its own tools.
func vsCode() *Host {
	setup := copilot.Setup
	setup.Events = claude.Setup.Events
	return &Host{
		Name: "vscode", Title: "VS Code", Setup: setup,
		Can: Abilities{
			Ask: true, Allow: true, Notify: true, ContextBeforeTool: true, DenyAfterTool: true, DenyStop: true, DenyByStatus: true,
			ContextLimit: contextLimit, ReasonLimit: reasonLimit,
		},
		decode: decodeVSCode, output: codexOutput, result: codexResult, encode: encodeVSCode,
	}
}

// recognizesVSCode goes by a timestamp, which Claude Code does not send, beside what Copilot CLI does not.
func recognizesVSCode(payload Payload) bool {
	inEditor := strings.Contains(strings.ToLower(payload.text("transcript_path")), "github.copilot-chat")
	return payload.has("timestamp") && (inEditor || payload.has("tool_use_id"))
}

func decodeVSCode(payload Payload, ev *event.Event) {
	decodeCommon(payload, ev, opensCopilotTurn)
	if ev.Source == "new" {
		ev.Source = "startup"
	}
	describeByName(ev, payload.object("tool_input"))
	ev.ByName = ev.ByName && strings.HasPrefix(ev.HostTool, "mcp")
}

func encodeVSCode(ev event.Event, answer Answer) any {
	switch {
	case answer.Decision != event.Deny:
	case ev.Name == event.Stop:
		return object{"hookSpecificOutput": object{"hookEventName": ev.Name, "decision": "block", "reason": answer.Reason}}
	case ev.Name == event.UserPromptSubmit:
		return object{"continue": false, "stopReason": answer.Reason}
	}
	return claudeAnswerTo(ev, answer)
}
