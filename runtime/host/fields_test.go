package host

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"planhooks/runtime/event"
)

// decode takes a recording's name, or JSON in which DIR stands for dir.
func decode(t *testing.T, h *Host, payload, dir string) event.Event {
	t.Helper()
	if !strings.HasPrefix(payload, "{") {
		payload = recordings(t, h)[payload]
	}
	ev, err := h.Decode(parse(t, strings.ReplaceAll(payload, "DIR", filepath.ToSlash(dir))))
	if err != nil {
		t.Fatal(err)
	}
	return ev
}

// folderWith makes files from pairs of name and text.
func folderWith(t *testing.T, pairs ...string) string {
	dir := t.TempDir()
	for i := 0; i < len(pairs); i += 2 {
		path := filepath.Join(dir, pairs[i])
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			t.Fatal(err)
		} else if err := os.WriteFile(path, []byte(pairs[i+1]), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func TestResultOfAShellCall(t *testing.T) {
	type result = event.Result
	const missing = "ls: cannot access 'missing.txt': No such file or directory"
	claudeRan := func(response string) string {
		return `{"hook_event_name":"PostToolUse","tool_name":"Bash","tool_response":{` + response + `}}`
	}
	claudeFailed := func(fields string) string {
		return `{"hook_event_name":"PostToolUseFailure","tool_name":"Bash",` + fields + `}`
	}
	geminiRan := func(text string) string {
		return `{"hook_event_name":"AfterTool","tool_name":"run_shell_command","tool_response":{"llmContent":"` + text + `"}}`
	}
	copilotRan := func(text string) string {
		return `{"hook_event_name":"PostToolUse","tool_name":"Bash","tool_result":{"text_result_for_llm":"` + text + `"}}`
	}
	dir := folderWith(t, "saved.txt", "start\nend\n")
	for _, c := range []struct {
		host    *Host
		payload string
		want    result
	}{
		{&claude, "PostToolUse-Bash", result{Status: new(0), Output: "hello, world"}},
		{&claude, "PostToolUseFailure-Bash", result{Status: new(2), Output: missing}},
		{&claude, "PostToolUse-Monitor", result{Background: true}},
		{&claude, claudeRan(`"stdout":"a","stderr":"b"`), result{Status: new(0), Output: "a\nb"}},
		{&claude, claudeRan(`"stdout":"a","backgroundTaskId":"b1"`), result{Output: "a", Background: true}},
		{&claude, claudeRan(`"interrupted":true`), result{Interrupted: true}},
		{&claude, claudeRan(`"returnCodeInterpretation":"No matches found"`), result{}},
		{&claude, claudeRan(`"stdout":"start","persistedOutputPath":"DIR/saved.txt"`), result{Status: new(0), Output: "start\nend\n"}},
		{&claude, claudeFailed(`"error":"Exit code 130","is_interrupt":true`), result{Interrupted: true}},
		{&claude, claudeFailed(`"error":"Exit code 143\nCommand timed out"`), result{Output: "Command timed out", Interrupted: true}},
		{&codex, "post_tool_use_bash_failed", result{Output: missing + "\n"}},
		{&gemini, "after_tool_shell", result{Status: new(0), Output: "hello"}},
		{&gemini, "after_tool_shell_failed", result{Status: new(2), Output: missing}},
		{&gemini, geminiRan(`Output: Exit Code: 3\nProcess Group PGID: 9`), result{Status: new(0), Output: "Exit Code: 3"}},
		{&gemini, geminiRan(`Output: (empty)\nSignal: 9\nProcess Group PGID: 9`), result{Interrupted: true}},
		{&gemini, geminiRan(`Command was cancelled by user before it could complete.\na`), result{Output: "a", Interrupted: true}},
		{&gemini, geminiRan(`Command moved to background (PID: 9).`), result{Background: true}},
		{&copilot, "post_shell", result{Status: new(0), Output: "hello"}},
		{&copilot, copilotRan(`x\n<shellId: 0 completed with exit code 3>`), result{Status: new(3), Output: "x"}},
		{&copilot, copilotRan(`<command started in background with shellId: 1>`), result{Background: true}},
		{&opencode, "after_shell", result{Status: new(0), Output: "hello\n"}},
		{
			&opencode, `{"input":{"tool":"bash","args":{}},"output":{"metadata":{"exit":null},"output":"a\n\n<shell_metadata>\nUser aborted"}}`,
			result{Output: "a", Interrupted: true},
		},
		{&cursor, "post_shell", result{Status: new(0), Output: "hello\n"}},
	} {
		if diff := cmp.Diff(c.want, decode(t, c.host, c.payload, dir).Result()); diff != "" {
			t.Errorf("%s %s (-want +got):\n%s", c.host.Name, c.payload, diff)
		}
	}
}

func TestApprovedPlan(t *testing.T) {
	const plan = "# Cart"
	dir := folderWith(t, "plan.md", plan, ".opencode/plans/17-calm-fox.md", plan,
		"item.jsonl", `{"payload":{"item":{"type":"Plan","text":"old"}}}`+"\n"+`{"payload":{"item":{"type":"Plan","text":"# Cart"}}}`,
		"message.jsonl", `{"payload":{"role":"assistant","content":[{"text":"Here:\n<proposed_plan>\n# Cart</proposed_plan>"}]}}`)
	const (
		claudeExit  = `"tool_name":"ExitPlanMode","hook_event_name":`
		geminiExit  = `"hook_event_name":"AfterTool","tool_name":"exit_plan_mode","tool_response":{"llmContent":`
		copilotExit = `"hook_event_name":"PostToolUse","tool_name":"exit_plan_mode","transcript_path":"DIR/events.jsonl",` +
			`"tool_result":{"text_result_for_llm":`
		prompt = `"hook_event_name":"UserPromptSubmit","prompt":`
	)
	for _, c := range []struct {
		host         *Host
		fields, want string
	}{
		{&claude, claudeExit + `"PostToolUse","tool_response":{"plan":"# Cart"}`, plan},
		{&claude, claudeExit + `"PostToolUse","tool_response":{"plan":null,"filePath":"DIR/plan.md"}`, plan},
		{&claude, claudeExit + `"PostToolUse","tool_response":{"plan":"# Cart","isAgent":true}`, ""},
		{&claude, claudeExit + `"PreToolUse","tool_input":{"plan":"# Cart","planFilePath":"DIR/plan.md"}`, ""},
		{&claude, prompt + `"Implement the following plan:\n\n# Cart\n\nIf you need specific details from before exiting plan mode (like"`, plan},
		{&claude, claudeExit + `"PostToolUse","tool_input":{"plan":"# Cart"},"tool_response":{}`, plan},
		{&claude, prompt + `"Implement the following plan: # Cart"`, plan},
		{&claude, prompt + `"implement the following plan:\n# Cart"`, plan},
		{&claude, prompt + `"Implement the following plan:\n\n# Cart","agent_id":"a1"`, ""},
		{&codex, prompt + `"Implement the plan.","transcript_path":"DIR/item.jsonl"`, plan},
		{&codex, prompt + `"Implement the plan.","transcript_path":"DIR/message.jsonl"`, plan},
		{&codex, prompt + `"Change the plan.","transcript_path":"DIR/item.jsonl"`, ""},
		{&codex, prompt + `"A previous agent produced the plan below to accomplish the task.\n\n# Cart"`, plan},
		{&gemini, geminiExit + `"Plan approved.\n\nThe approved implementation plan is stored at: DIR/plan.md\nRead it."}`, plan},
		{&gemini, geminiExit + `"Plan rejected.\n\nThe plan is stored at: DIR/plan.md\nRevise it."}`, ""},
		{&copilot, copilotExit + `"Plan approved! Exited plan mode."}`, plan},
		{&copilot, copilotExit + `"Plan not approved."}`, ""},
		{&opencode, `"worktree":"DIR","input":{"tool":"plan_exit","args":{}},"session":{"slug":"calm-fox","time":{"created":17}}`, plan},
	} {
		if got := decode(t, c.host, "{"+c.fields+"}", dir).ApprovedPlan; got != c.want {
			t.Errorf("%s %s: got %q, want %q", c.host.Name, c.fields, got, c.want)
		}
	}
}

func TestOnlyTypedPromptsAreThePersons(t *testing.T) {
	for _, c := range []struct {
		host    *Host
		payload string
		want    bool
	}{
		{&claude, "UserPromptSubmit", true},
		{&claude, "UserPromptSubmit-task-notification", false},
		{&copilot, "prompt", true},
		{&copilot, "prompt_of_subagent", false},
		{&opencode, "chat_message", true},
		{&opencode, `{"input":{"sessionID":"s"},"output":{"parts":[{"type":"text","text":"Go on.","synthetic":true}]}}`, false},
	} {
		if ev := decode(t, c.host, c.payload, ""); ev.IsPersonsPrompt() != c.want {
			t.Errorf("%s %s: want %v", c.host.Name, c.payload, c.want)
		}
	}
}

func TestFilesThatACallNames(t *testing.T) {
	dir := folderWith(t, ".env", "", ".env.local", "", "src/a.go", "", "src/prod.env", "", "node_modules/a/x.env", "", "README.md", "", "plans/cart.md", "")
	t.Setenv("GEMINI_PLANS_DIR", filepath.Join(dir, "plans"))
	for _, c := range []struct {
		host              *Host
		tool, input, want string
	}{
		{&claude, "Grep", `"path":".env","output_mode":"content"`, ".env"},
		{&claude, "Grep", `"path":".env"`, ""},
		{&claude, "Grep", `"path":"src","output_mode":"content"`, ""},
		{&claude, "Grep", `"glob":"**/.env*","output_mode":"content"`, ".env .env.local"},
		{&claude, "Grep", `"path":"src","glob":"*.go","output_mode":"content"`, ""},
		{&claude, "Grep", `"glob":"*.env","output_mode":"content"`, ".env src/prod.env"},
		{&claude, "Grep", `"glob":"**/prod.env","output_mode":"content"`, "src/prod.env"},
		{&claude, "Grep", `"glob":"!*.env","output_mode":"content"`, ""},
		{&copilot, "Grep", `"paths":["src","DIR/.env"],"output_mode":"content"`, ".env"},
		{&gemini, "grep_search", `"include_pattern":".env"`, ".env"},
		{&gemini, "grep_search", `"include_pattern":".env","names_only":true`, ""},
		{&gemini, "write_file", `"file_path":"cart.md"`, "plans/cart.md"},
		{&gemini, "write_file", `"file_path":"README.md"`, "README.md"},
		{&gemini, "write_file", `"file_path":"NEW.md"`, "NEW.md"},
	} {
		ev := decode(t, c.host, `{"cwd":"DIR","tool_name":"`+c.tool+`","tool_input":{`+c.input+`}}`, dir)
		paths := ev.Reads
		for _, change := range ev.Changes {
			paths = append(paths, change.Path)
		}
		if got := strings.ReplaceAll(filepath.ToSlash(strings.Join(paths, " ")), filepath.ToSlash(dir)+"/", ""); got != c.want {
			t.Errorf("%s %s %s: got %q, want %q", c.host.Name, c.tool, c.input, got, c.want)
		}
	}
}
