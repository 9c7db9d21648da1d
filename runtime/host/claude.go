package host

import (
	"cmp"
	"strings"
	"time"

	"planhooks/runtime/event"
	"planhooks/stdlib/agents"
)

// skillCommand is Claude Code's event before a shell command that is embedded in a skill.
const skillCommand = "PreSkillShellCommand"

// claude follows Claude Code 2.1.358, whose names for events are planhooks' own.
var claude = Host{
	Name: "claude", Title: "Claude Code",
	Can: Abilities{
		Ask: true, Allow: true, Notify: true, ContextBeforeTool: true, ContextAtPrompt: true, ContextAnywhere: true,
		DenyAfterTool: true, DenyStop: true, DenyByStatus: true, StartAfterCompact: true, Rewrite: true, Replace: true,
		ContextLimit: contextLimit, ReasonLimit: reasonLimit,
	},
	Setup: Setup{
		Files:              &agents.Claude,
		Signs:              []string{".claude", "CLAUDE.md"},
		RunsDuplicatesOnce: true,
		ProjectVariable:    "CLAUDE_PROJECT_DIR",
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
		NewEvents: []Registration{{skillCommand, event.PreToolUse}}, Program: "claude", NewSince: "2.1.332",
		Switches: claudeSwitches,
		Format: Format{
			Grouped:    true,
			TimeoutKey: "timeout", TimeoutUnit: time.Second, DefaultTimeout: 600 * time.Second,
		},
		Entry: claudeEntry,
		// A crash becomes status 1, or 0 under Copilot, which runs this line too and denies on any other.
		OnFailure: "exit $(($? < 3 ? $? : ${#COPILOT_CLI} == 0))",
	},
	failStatus: 1, recognizes: recognizesClaude,
	decode: decodeClaude, narrow: narrowClaude, output: claudeOutput, result: claudeResult, encode: encodeClaude,
}

func claudeEntry(launch Launch) any {
	hook := commandHook{Type: "command", Command: launch.Either, Timeout: int(launch.Limit.Seconds())}
	if launch.Local {
		// Claude Code runs an entry of both files once. Copilot would run it twice, but prefers these keys.
		hook.Bash, hook.PowerShell = "exit 0", "exit 0"
	}
	return group(hook)
}

func recognizesClaude(payload Payload) bool {
	return payload.has("prompt_id") || payload.has("context_window") || payload.hasTranscriptIn(".claude")
}

func decodeClaude(payload Payload, ev *event.Event) {
	decodeCommon(payload, ev, opensClaudeTurn)
	if ev.Name == event.SubagentStop && payload.has("agent_type") && ev.AgentKind == "" {
		ev.Name = "" // this is the summariser of a compaction
	}
	if ev.Name == event.PostToolUse && (ev.HostTool == "Write" || ev.HostTool == "Edit") {
		ev.Original = func() *string { return payload.object("tool_response").optionalText("originalFile") }
	}
	switch input := payload.object("tool_input"); ev.HostTool {
	case "Bash", "Monitor", "PowerShell":
		runs(ev, input.text("command"), "")
		ev.PowerShell = ev.HostTool == "PowerShell"
	case "Write":
		writes(ev, input.text("file_path"), input.optionalText("content"))
	case "Edit":
		edits(ev, input.text("file_path"), input.replacement("old_string", "new_string", "replace_all")...)
	case "MultiEdit":
		describeEdit(ev, input)
	case "NotebookEdit":
		addsTo(ev, input.text("notebook_path", "file_path"), input.text("new_source"))
	case "Read":
		addRead(ev, input.text("file_path"))
	case "Grep":
		if input.text("output_mode") == "content" {
			searches(ev, input.text("glob"), input.text("path"))
		}
	case "ExitPlanMode":
		// A subagent's plan is not put to the person.
		if response := payload.object("tool_response"); !response.flag("isAgent") && !response.flag("awaitingLeaderApproval") {
			approvesPlan(ev, cmp.Or(response.text("plan"), input.text("plan")), cmp.Or(response.text("filePath"), input.text("planFilePath")))
		}
	default:
		describeByName(ev, input)
	}
}

func narrowClaude(ev event.Event, can *Abilities) {
	if ev.HostEvent == skillCommand {
		can.Ask, can.ContextBeforeTool, can.Rewrite = false, false, false
	}
	can.Replace = ev.Name == event.PostToolUse && claudeOutputPath(ev.HostTool) != nil
}

// claudeOutputPath gives the place of the text in a tool's response, or nil if it has no such place.
func claudeOutputPath(tool string) []string {
	switch tool {
	case "Bash", "PowerShell":
		return []string{"stdout"}
	case "Read":
		return []string{"file", "content"}
	case "Grep":
		return []string{"content"}
	case "WebFetch":
		return []string{"result"}
	}
	if strings.HasPrefix(tool, "mcp__") {
		return []string{}
	}
	return nil
}

func claudeOutput(payload Payload) string {
	path := append([]string{"tool_response"}, claudeOutputPath(payload.text("tool_name"))...)
	return cmp.Or(payload.text("error"), payload.outputAt(path...))
}

// claudeResponseWith keeps the shape of the tool's response, without which the client shows the old one.
func claudeResponseWith(ev event.Event, text string) any {
	path := claudeOutputPath(ev.HostTool)
	if len(path) == 0 {
		return []object{{"type": "text", "text": text}}
	}
	response := newPayload([]byte(ev.Raw)).objectAt("tool_response")
	if ev.Tool == event.Bash {
		response["stderr"] = ""
		delete(response, "persistedOutputPath")
		delete(response, "persistedOutputSize")
	}
	return response.with(path, text)
}

func claudeResult(payload Payload) event.Result {
	if payload.text("hook_event_name") == event.PostToolUseFailure {
		result := event.Result{Output: payload.text("error"), Interrupted: payload.flag("is_interrupt")}
		if first, rest, _ := strings.Cut(result.Output, "\n"); strings.HasPrefix(first, "Exit code ") {
			result.Status, result.Output = numberAfter("Exit code ", first), rest
		}
		if result.Interrupted || strings.HasPrefix(result.Output, "Command timed out") {
			result.Status, result.Interrupted = nil, true
		}
		return result
	}
	response := payload.object("tool_response")
	result := event.Result{
		// Of a long output, the payload has only the start.
		Output:      joinStreams(cmp.Or(textOf(response.text("persistedOutputPath")), response.text("stdout")), response.text("stderr")),
		Interrupted: response.flag("interrupted"),
		Background:  response.text("backgroundTaskId", "taskId") != "" || payload.object("tool_input").flag("run_in_background"),
	}
	// A status that is no error, such as grep's 1, comes only as words.
	if !result.Interrupted && !result.Background && response.text("returnCodeInterpretation") == "" {
		result.Status = new(0)
	}
	return result
}

// opensClaudeTurn takes typed prompts and those of `claude -p`. Rows of type
// "user" also hold tool results and hook feedback.
func opensClaudeTurn(r row) bool {
	return r.is("origin.kind", "human") || r.is("attachment.origin.kind", "human") || r.is("turnOrigin", "sdk")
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
	Input      *object        `json:"updatedInput,omitempty"`
	ToolInput  *object        `json:"tool_input,omitempty"` // Gemini CLI's name for it
	Output     *any           `json:"updatedToolOutput,omitempty"`
}

type claudeDecision struct {
	Behavior event.Kind `json:"behavior"`
	Message  string     `json:"message,omitempty"`
}

// encodeClaude prints plain text before a compaction, since all of stdout joins the summariser's instructions.
func encodeClaude(ev event.Event, answer Answer) any {
	if ev.Name == event.PreCompact {
		return unlessZero(answer.Notice)
	}
	return claudeAnswerTo(ev, answer)
}

func claudeAnswerTo(ev event.Event, answer Answer) any {
	out := claudeAnswer{SystemMessage: answer.Notice, Specific: claudeSpecific{Context: answer.Context, Input: answer.Input}}
	if answer.Output != nil {
		out.Specific.Output = new(claudeResponseWith(ev, *answer.Output))
	}
	switch {
	case answer.Decision == "":
	case event.PhaseOf(ev.Name) == event.BeforeTool:
		out.Specific.Permission, out.Specific.Reason = answer.Decision, answer.Reason
	case ev.Name == event.PermissionRequest && answer.Decision == event.Allow:
		out.Specific.Decision.Behavior = event.Allow
	case ev.Name == event.PermissionRequest:
		out.Specific.Decision = claudeDecision{event.Deny, answer.Reason}
	default:
		out.Decision, out.Reason = "block", answer.Reason
	}
	if out.Specific != (claudeSpecific{}) {
		out.Specific.Event = ev.HostEvent
	}
	return unlessZero(out)
}
