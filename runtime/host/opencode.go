package host

import (
	"cmp"
	_ "embed"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/tidwall/gjson"

	"planhooks/runtime/event"
	"planhooks/stdlib/agents"
)

//go:embed opencode.js
var opencodePlugin string

// opencode follows OpenCode 1.19.5. A payload is the arguments of one of the
// plugin's callbacks, beside what the plugin knows of the session.
var opencode = Host{
	Name: "opencode", Title: "OpenCode",
	Can: Abilities{
		Notify: true, ContextAtPrompt: true, StartAfterCompact: true, Rewrite: true, Replace: true,
		ContextLimit: contextLimit, ReasonLimit: reasonLimit,
	},
	Setup: Setup{
		Files:              &agents.OpenCode,
		Signs:              []string{".opencode", "opencode.json", "opencode.jsonc"},
		RunsDuplicatesOnce: true,
		Events: []Registration{
			{"session.created", event.SessionStart},
			{"chat.message", event.UserPromptSubmit},
			{"tool.execute.before", event.PreToolUse},
			{"tool.execute.after", event.PostToolUse},
			{"session.idle", event.Stop},
			{"dispose", event.SessionEnd},
		},
		Switches: opencodeSwitches,
		Plugin:   &opencodePlugin,
	},
	failStatus: 1, recognizes: recognizesOpenCode, hostEvent: opencodeHostEvent,
	decode: decodeOpenCode, input: opencodeInput, output: opencodeOutput, result: opencodeResult, encode: encodeOpenCode,
}

func recognizesOpenCode(payload Payload) bool {
	return !payload.has("hook_event_name") && opencodeHostEvent(payload) != ""
}

func opencodeHostEvent(payload Payload) string {
	switch input := payload.object("input"); {
	case input.has("tool") && input.has("args"):
		return "tool.execute.after"
	case input.has("tool"):
		return "tool.execute.before"
	case input.has("sessionID"):
		return "chat.message"
	}
	return payload.object("event").text("type")
}

func decodeOpenCode(payload Payload, ev *event.Event) {
	input, output, properties := payload.object("input"), payload.object("output"), payload.object("event").object("properties")
	ev.Session = cmp.Or(input.text("sessionID"), properties.text("sessionID"))
	ev.Dir = cmp.Or(payload.text("directory"), properties.object("info").text("directory"))
	ev.Turns = func() (int, bool) { return int(payload.field("turns").Num), payload.has("turns") }
	switch ev.Name {
	case event.SessionStart:
		ev.Source = cmp.Or(payload.text("source"), "startup")
	case event.UserPromptSubmit:
		ev.Prompt = opencodePrompt(output.field("parts"))
		ev.Automatic = ev.Prompt == "" && !output.field("parts").Get(`#(type!="text")`).Exists()
	case event.PreToolUse:
		describeOpenCodeTool(ev, input.text("tool"), output.object("args"))
	case event.PostToolUse:
		describeOpenCodeTool(ev, input.text("tool"), input.object("args"))
		if session := payload.field("session"); ev.HostTool == "plan_exit" && session.Exists() {
			name := fmt.Sprintf("%d-%s.md", session.Get("time.created").Int(), session.Get("slug").Str)
			approvesPlan(ev, "", filepath.Join(payload.text("worktree"), ".opencode", "plans", name))
		}
	case event.SessionEnd:
		ev.Reason = "other"
	}
	if parent := cmp.Or(payload.text("parent"), properties.object("info").text("parentID")); parent != "" {
		ev.Session, ev.Agent, ev.AgentKind = parent, ev.Session, payload.text("kind")
		switch ev.Name {
		case event.SessionStart:
			ev.Name = event.SubagentStart
		case event.Stop:
			ev.Name = event.SubagentStop
		case event.UserPromptSubmit, event.SessionEnd:
			ev.Name = "" // these belong to the person's own session
		}
	}
}

// opencodePrompt takes off the quotes that `opencode run` puts around a prompt.
func opencodePrompt(parts gjson.Result) string {
	var typed []string
	for _, part := range parts.Array() {
		if part.Get("type").Str == "text" && !part.Get("synthetic").Bool() {
			typed = append(typed, part.Get("text").Str)
		}
	}
	prompt := strings.Join(typed, "\n")
	if quoted := gjson.Parse(prompt); quoted.Type == gjson.String && gjson.Valid(prompt) {
		return quoted.Str
	}
	return prompt
}

func describeOpenCodeTool(ev *event.Event, tool string, args Payload) {
	uses(ev, tool)
	switch tool {
	case "bash":
		runs(ev, args.text("command"), args.text("workdir"))
		if shell := strings.ToLower(filepath.Base(os.Getenv("SHELL"))); shell != "." {
			ev.PowerShell = strings.HasPrefix(shell, "pwsh") || strings.HasPrefix(shell, "powershell")
		}
	case "write":
		writes(ev, args.text("filePath"), args.optionalText("content"))
	case "edit":
		edits(ev, args.text("filePath"), args.replacement("oldString", "newString", "replaceAll")...)
	case "apply_patch":
		patches(ev, args.text("patchText"))
	case "read":
		addRead(ev, args.text("filePath"))
	case "grep":
		searches(ev, args.text("include"), args.text("path"))
	default:
		describeByName(ev, args)
	}
}

func opencodeInput(Payload) []string { return []string{"output", "args"} }

func opencodeOutput(payload Payload) string {
	return cmp.Or(payload.outputAt("output", "output"), payload.outputAt("output", "content"))
}

func opencodeResult(payload Payload) event.Result {
	output := payload.object("output")
	metadata := output.object("metadata")
	text, _, _ := strings.Cut(output.text("output"), "\n\n<shell_metadata>\n")
	status := metadata.number("exit")
	return event.Result{Status: status, Output: strings.TrimPrefix(text, "(no output)"), Interrupted: status == nil && metadata.has("exit")}
}

func encodeOpenCode(_ event.Event, answer Answer) any { return unlessZero(answer) }
