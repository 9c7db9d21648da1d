package host

import (
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"planhooks/runtime/event"
	"planhooks/stdlib/agents"
	"planhooks/stdlib/files"
)

// gemini follows Gemini CLI 0.72.0. Its ask hangs a headless run, which a hook
// cannot tell from any other, so it counts as unable to ask.
var gemini = Host{
	Name: "gemini", Title: "Gemini CLI",
	Can: Abilities{
		Notify: true, ContextAtPrompt: true, DenyAfterTool: true, DenyStop: true, DenyByStatus: true, EchoesStop: true, Rewrite: true,
		ContextLimit: contextLimit, ReasonLimit: reasonLimit,
	},
	Setup: Setup{
		Files:        &agents.Gemini,
		Signs:        []string{".gemini", "GEMINI.md"},
		UserHooksRun: true, RunsDuplicatesOnce: true,
		Trust: "Gemini CLI skips a project's hooks in silence unless you trust the folder and start it in the repo's root. " +
			"Start `gemini` there and choose to trust the folder; --skip-trust is not enough.",
		Events: []Registration{
			{"SessionStart", event.SessionStart},
			{"BeforeAgent", event.UserPromptSubmit},
			{"BeforeTool", event.PreToolUse},
			{"AfterTool", event.PostToolUse},
			{"AfterAgent", event.Stop},
			{"PreCompress", event.PreCompact},
			{"Notification", event.Notification},
			{"SessionEnd", event.SessionEnd},
		},
		Format: Format{
			Grouped: true, Comments: true,
			TimeoutKey: "timeout", TimeoutUnit: time.Millisecond, DefaultTimeout: time.Minute, Switch: geminiSwitch,
		},
		Switches: geminiSwitches,
		Entry:    geminiEntry,
		// Any status above 1 denies.
		OnFailure: "exit $(($? == 2 ? 2 : 1))",
	},
	failStatus: 1, recognizes: recognizesGemini,
	decode: decodeGemini, output: geminiOutput, result: geminiResult, compacted: geminiCompacted, encode: encodeGemini,
}

func geminiEntry(launch Launch) any {
	entry := group(commandHook{Name: "planhooks", Type: "command", Command: launch.Either, Timeout: int(launch.Limit.Milliseconds())})
	if launch.Event == event.PreCompact {
		entry.Matcher = "manual"
	}
	return entry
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
	case "BeforeAgent", "BeforeTool", "AfterTool", "AfterAgent", "PreCompress":
		return true
	}
	return payload.hasTranscriptIn(".gemini")
}

func decodeGemini(payload Payload, ev *event.Event) {
	decodeCommon(payload, ev, opensGeminiTurn)
	ev.Prompt = withoutHookContext(ev.Prompt)
	response := payload.object("tool_response")
	if ev.Name == event.PostToolUse && response.field("error").Type != gjson.Null {
		ev.Name = event.PostToolUseFailure
	} else if ev.Name == event.PreCompact && payload.text("trigger") != "manual" {
		ev.Name = "" // it fires before every turn of the model, whether or not a compaction follows
	}
	switch input := payload.object("tool_input"); ev.HostTool {
	case "run_shell_command":
		runs(ev, input.text("command"), input.text("dir_path"))
	case "write_file":
		writes(ev, geminiPath(ev, input, response), input.optionalText("content"))
	case "replace":
		edits(ev, geminiPath(ev, input, response), input.replacement("old_string", "new_string", "allow_multiple")...)
	case "read_file":
		addRead(ev, input.text("file_path"))
	case "read_many_files":
		for _, glob := range input.list("include") {
			searches(ev, glob)
		}
	case "grep_search", "search_file_content":
		if !input.flag("names_only") {
			searches(ev, input.text("include_pattern", "include"), input.text("dir_path"))
		}
	case "exit_plan_mode":
		if text := response.text("llmContent"); strings.HasPrefix(text, "Plan approved") {
			_, path, _ := strings.Cut(text, " is stored at: ")
			path, _, _ = strings.Cut(path, "\n")
			approvesPlan(ev, "", path)
		}
	default:
		describeByName(ev, input)
	}
}

func geminiOutput(payload Payload) string { return payload.outputAt("tool_response", "llmContent") }

// geminiPath gives the file that a call changes. In plan mode, which no payload shows, a relative path
// is in the folder for plans. Afterwards the client says where it wrote. Before, the signs are a new
// Markdown file, and a folder for plans that holds that file or has just been made.
func geminiPath(ev *event.Event, input, response Payload) string {
	path := input.text("file_path")
	if filepath.IsAbs(path) || filepath.Ext(path) != ".md" {
		return path
	} else if written := response.object("returnDisplay").text("filePath"); written != "" {
		return written
	}
	if _, err := os.Lstat(files.Absolute(ev.Dir, path)); err != nil {
		folder := os.Getenv("GEMINI_PLANS_DIR")
		plans, err := os.ReadDir(folder)
		if err == nil && (len(plans) == 0 || slices.ContainsFunc(plans, func(plan os.DirEntry) bool { return plan.Name() == path })) {
			return filepath.Join(folder, path)
		}
	}
	return path
}

// geminiResult reads the lines that the client puts around an output. A status of 0 has none.
func geminiResult(payload Payload) (result event.Result) {
	text := geminiOutput(payload)
	if strings.HasPrefix(text, "<untrusted_context") {
		_, text, _ = strings.Cut(strings.TrimSuffix(text, "\n</untrusted_context>"), "\n")
	}
	output, ended := strings.CutPrefix(text, "Output: ")
	if !ended {
		first, rest, _ := strings.Cut(text, "\n")
		result.Output = text
		if strings.HasPrefix(first, "Command ") {
			result = event.Result{Output: rest, Background: strings.Contains(first, "background"), Interrupted: strings.Contains(first, "cancelled")}
		}
		return result
	}
	result.Status = new(0)
	for _, label := range []string{"Process Group PGID: ", "Background PIDs: ", "Signal: ", "Exit Code: "} {
		before, line := cutLastLine(output)
		if before == "" || !strings.HasPrefix(line, label) {
			continue
		}
		if output = before; label == "Signal: " {
			result.Status, result.Interrupted = nil, true
		} else if label == "Exit Code: " && !result.Interrupted {
			result.Status = numberAfter(label, line)
		}
	}
	if output != "(empty)" {
		result.Output = output
	}
	return result
}

// geminiCompacted looks for the client's answer to its own summary, in the part of the transcript
// that is new. To spare most calls a write, it notes how far it has read only now and then.
func geminiCompacted(payload Payload, session Session) (compacted bool) {
	const key, rereadAtMost = "transcript read", 64 << 10
	path := payload.text("transcript_path")
	info, err := os.Stat(path)
	if err != nil {
		return false
	}
	offset, _ := strconv.ParseInt(session.Recall(key+path), 10, 64)
	readRows(path, offset, func(r row) {
		compacted = compacted || r.is("content.0.text", "Got it. Thanks for the additional context!")
	})
	if compacted || info.Size() < offset || info.Size() > offset+rereadAtMost {
		session.Remember(key+path, strconv.FormatInt(info.Size(), 10))
	}
	return compacted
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
	if answer.Context != "" || answer.Input != nil {
		out.Specific = claudeSpecific{Event: ev.HostEvent, Context: answer.Context, ToolInput: answer.Input}
	}
	return unlessZero(out)
}
