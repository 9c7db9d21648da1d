package host

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"planhooks/runtime/event"
	"planhooks/stdlib/agents"
)

// copilot follows GitHub Copilot CLI 1.0.102, which denies a call on any status but 0.
var copilot = Host{
	Name: "copilot", Title: "Copilot CLI", Borrows: &claude,
	Can: Abilities{
		Ask: true, Allow: true, ContextBeforeTool: true, ContextAtPrompt: true, DenyAfterTool: true, DenyStop: true, EchoesStop: true,
		Rewrite: true, Replace: true, ContextLimit: contextLimit, ReasonLimit: reasonLimit,
	},
	Setup: Setup{
		Files:        &agents.Copilot,
		Signs:        []string{".github/copilot-instructions.md", ".github/copilot", ".github/instructions", ".github/hooks/planhooks.json"},
		UserHooksRun: true,
		Trust: "Copilot CLI skips a project's hooks in silence until you trust the folder. " +
			"Start `copilot` here and choose to trust it for future sessions.",
		Events: []Registration{
			{"SessionStart", event.SessionStart},
			{"UserPromptSubmit", event.UserPromptSubmit},
			{"PreToolUse", event.PreToolUse},
			{"PostToolUse", event.PostToolUse},
			{"PostToolUseFailure", event.PostToolUseFailure},
			{"SubagentStop", event.SubagentStop},
			{"Stop", event.Stop},
			{"PreCompact", event.PreCompact},
			{"SessionEnd", event.SessionEnd},
		},
		Format: Format{
			Versioned:  true,
			TimeoutKey: "timeoutSec", TimeoutUnit: time.Second, DefaultTimeout: 30 * time.Second, Switch: disableAllHooks,
		},
		Switches:  copilotSwitches,
		Entry:     copilotEntry,
		OnFailure: "exit 0",
	},
	variable: "COPILOT_CLI", recognizes: recognizesCopilot, hostEvent: copilotHostEvent,
	decode: decodeCopilot, input: copilotInput, narrow: narrowCopilot, output: copilotOutput, result: copilotResult, encode: encodeCopilot,
}

func copilotEntry(launch Launch) any {
	return struct {
		Type       string `json:"type"`
		Bash       string `json:"bash"`
		PowerShell string `json:"powershell"`
		Timeout    int    `json:"timeoutSec"`
	}{"command", launch.Shell, launch.PowerShell, int(launch.Limit.Seconds())}
}

// recognizesCopilot relies on the timestamp, which Claude Code does not send.
func recognizesCopilot(payload Payload) bool {
	return payload.has("timestamp") && !recognizesGemini(payload) &&
		(!payload.has("transcript_path") || payload.has("stop_reason") || os.Getenv("COPILOT_CLI") != "")
}

// copilotHostEvent tells by its fields the event of a camelCase payload, which does not name it.
func copilotHostEvent(payload Payload) string {
	switch {
	case !payload.has("sessionId") || payload.text("hook_event_name", "hookName") != "":
		return payload.text("hook_event_name", "hookName")
	case payload.has("toolResult"):
		return event.PostToolUse
	case payload.has("toolName") && payload.has("error"):
		return event.PostToolUseFailure
	case payload.has("toolArgs"):
		return event.PreToolUse
	case payload.has("prompt"):
		return event.UserPromptSubmit
	case payload.has("source"):
		return event.SessionStart
	case payload.has("stopReason"):
		return event.Stop
	case payload.has("trigger"):
		return event.PreCompact
	case payload.has("reason"):
		return event.SessionEnd
	}
	return ""
}

func decodeCopilot(payload Payload, ev *event.Event) {
	decodeCommon(payload, ev, nil)
	ev.Session = payload.text("session_id", "sessionId")
	if ev.Source == "new" {
		ev.Source = "startup"
	}
	ev.Turns = func() (int, bool) { return countTurns(copilotTranscript(payload), opensCopilotTurn) }
	// A subagent has its own session, prompt and stop.
	if parent := payload.text("parent_agent_id"); parent != "" {
		ev.Session = parent
		switch ev.Name {
		case event.UserPromptSubmit:
			ev.Name = event.SubagentStart
		case event.Stop:
			ev.Name = "" // the client ignores this answer, and a SubagentStop follows
		}
	}
	uses(ev, payload.text("tool_name", "toolName"))
	arguments := copilotInput(payload)[0]
	input := payload.embedded(arguments)
	switch path := input.text("path", "file_path"); ev.HostTool {
	case "Bash", "bash", "powershell", "PowerShell":
		runs(ev, input.text("command"), "")
		if ev.HostTool != "Bash" { // that name stands for both shells
			ev.PowerShell = ev.HostTool != "bash"
		}
	case "Write", "create":
		writes(ev, path, input.optionalText("file_text", "content"))
	case "Edit", "edit", "apply_patch":
		if path == "" {
			patches(ev, cmp.Or(input.text("input", "patch"), payload.text(arguments)))
		} else {
			edits(ev, path, input.replacement("old_str", "new_str", "replace_all")...)
		}
	case "Read", "view":
		addRead(ev, path)
	case "Grep", "grep", "rg":
		if input.text("output_mode") == "content" {
			searches(ev, input.text("glob"), append(input.list("paths"), input.list("path")...)...)
		}
	case "exit_plan_mode", "ExitPlanMode":
		if strings.HasPrefix(copilotOutput(payload), "Plan approved") {
			approvesPlan(ev, "", filepath.Join(filepath.Dir(copilotTranscript(payload)), "plan.md"))
		}
	default:
		describeByName(ev, input)
	}
}

func copilotInput(payload Payload) []string {
	if payload.has("tool_input") {
		return []string{"tool_input"}
	}
	return []string{"toolArgs"}
}

func narrowCopilot(ev event.Event, can *Abilities) { can.Replace = ev.Name == event.PostToolUse }

func copilotOutput(payload Payload) string {
	return cmp.Or(payload.object("tool_result").text("text_result_for_llm"),
		payload.object("toolResult").text("textResultForLlm"), payload.text("error"))
}

// copilotResult reads the note with which the client ends an output, such as <shellId: 0 completed with exit code 3>.
func copilotResult(payload Payload) event.Result {
	whole := copilotOutput(payload)
	output, note := cutLastLine(whole)
	if !strings.HasPrefix(note, "<") || !strings.Contains(note, "shellId: ") {
		return event.Result{Output: whole}
	}
	_, ending, _ := strings.Cut(note, " with exit code ")
	return event.Result{
		Output: output, Status: numberAfter("", ending),
		Background: ending == "" && (strings.Contains(note, "background") || strings.Contains(note, "still running")),
	}
}

func opensCopilotTurn(r row) bool {
	return r.is("type", "user.message") && !namesRule(gjson.GetBytes(r, "data.content").Str)
}

// copilotTranscript knows the usual place, since only a stop names it.
func copilotTranscript(payload Payload) string {
	home, _ := os.UserHomeDir()
	dir := cmp.Or(os.Getenv("COPILOT_HOME"), filepath.Join(home, ".copilot"))
	session := filepath.Base(payload.text("session_id", "sessionId"))
	return cmp.Or(payload.text("transcript_path", "transcriptPath"), filepath.Join(dir, "session-state", session, "events.jsonl"))
}

type copilotAnswer struct {
	Permission       event.Kind `json:"permissionDecision,omitempty"`
	PermissionReason string     `json:"permissionDecisionReason,omitempty"`
	Decision         string     `json:"decision,omitempty"`
	Reason           string     `json:"reason,omitempty"`
	Context          string     `json:"additionalContext,omitempty"`
	Input            *object    `json:"modifiedArgs,omitempty"`
	Result           *object    `json:"modifiedResult,omitempty"`
}

func encodeCopilot(ev event.Event, answer Answer) any {
	out := copilotAnswer{Context: answer.Context, Input: answer.Input}
	if answer.Output != nil {
		out.Result = &object{"resultType": "success", "textResultForLlm": *answer.Output}
	}
	if ev.Name == event.PreToolUse {
		out.Permission, out.PermissionReason = answer.Decision, answer.Reason
	} else if answer.Decision == event.Deny {
		out.Decision, out.Reason = "block", answer.Reason
	}
	return unlessZero(out)
}
