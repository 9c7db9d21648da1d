package host

import (
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"planhooks/runtime/event"
	"planhooks/stdlib/agents"
)

// codex follows Codex CLI 0.177.4. It takes a part of Claude Code's answers, and
// runs the tool after any other: an ask, an allow before a tool, an unknown field.
var codex = Host{
	Name: "codex", Title: "Codex",
	Can: Abilities{
		Notify: true, ContextBeforeTool: true, ContextAtPrompt: true,
		DenyAfterTool: true, DenyStop: true, DenyByStatus: true, StartAfterCompact: true, Rewrite: true,
		ContextLimit: 9_900, ReasonLimit: 9_900, LimitsAreBytes: true,
	},
	Setup: Setup{
		Files: &agents.Codex,
		Signs: []string{".codex"}, Hint: "AGENTS.md",
		Trust: "Codex skips hooks in silence until you trust them. Start `codex` here, trust the folder, and accept the hooks " +
			"when it asks you to review them. It asks again whenever an entry changes.",
		Switches: codexSwitches,
		Events: []Registration{
			{"SessionStart", event.SessionStart},
			{"UserPromptSubmit", event.UserPromptSubmit},
			{"PreToolUse", event.PreToolUse},
			{"PermissionRequest", event.PermissionRequest},
			{"PostToolUse", event.PostToolUse},
			{"SubagentStart", event.SubagentStart},
			{"SubagentStop", event.SubagentStop},
			{"Stop", event.Stop},
			{"PreCompact", event.PreCompact},
			{"SessionEnd", event.SessionEnd},
		},
		SessionEndLimit: 3 * time.Second,
		Format: Format{
			Grouped: true, OnlyKeys: []string{"hooks", "description"},
			TimeoutKey: "timeout", TimeoutUnit: time.Second, DefaultTimeout: 600 * time.Second,
		},
		Entry: codexEntry,
	},
	failStatus: 1, recognizes: recognizesCodex, decode: decodeCodex, output: codexOutput, result: codexResult, encode: encodeCodex,
}

func codexEntry(launch Launch) any {
	return group(commandHook{Type: "command", Command: launch.Shell, Windows: launch.Plain, Timeout: int(launch.Limit.Seconds())})
}

func recognizesCodex(payload Payload) bool {
	return payload.has("turn_id") || payload.hasTranscriptIn(".codex")
}

// decodeCodex leaves `apply_patch <<EOF` a plain command, since its patch follows as a call of its own.
func decodeCodex(payload Payload, ev *event.Event) {
	decodeCommon(payload, ev, opensCodexTurn)
	if ev.Prompt == "Implement the plan." { // the client sends this when the person approves
		ev.ApprovedPlan = lastCodexPlan(payload.text("transcript_path"))
	}
	switch input := payload.object("tool_input"); ev.HostTool {
	case "Bash":
		runs(ev, input.text("command"), "")
	case "apply_patch":
		patches(ev, input.text("command"))
	default:
		describeByName(ev, input)
	}
}

func codexOutput(payload Payload) string { return payload.outputAt("tool_response") }

// codexResult has no status. A command that is left running raises no event until it ends.
func codexResult(payload Payload) event.Result {
	return event.Result{Output: codexOutput(payload)}
}

// lastCodexPlan gives the plan that the model has proposed last.
func lastCodexPlan(transcript string) (plan string) {
	readRows(transcript, 0, func(r row) {
		if r.is("payload.item.type", "Plan") {
			plan = gjson.GetBytes(r, "payload.item.text").Str
		} else if r.is("payload.role", "assistant") {
			if _, rest, found := strings.Cut(gjson.GetBytes(r, "payload.content.0.text").Str, "<proposed_plan>\n"); found {
				plan, _, _ = strings.Cut(rest, "</proposed_plan>")
			}
		}
	})
	return plan
}

func opensCodexTurn(r row) bool {
	return r.is("payload.type", "user_message") || (r.is("payload.item.type", "UserMessage") && r.is("payload.type", "item_completed"))
}

// encodeCodex marks a rewrite as "allow", without which Codex rejects it. That word approves nothing here.
func encodeCodex(ev event.Event, answer Answer) any {
	if answer.Input != nil {
		answer.Decision = event.Allow
	}
	return claudeAnswerTo(ev, answer)
}
