package host

import (
	"encoding/json"
	"os"
	"path"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"planhooks/runtime/event"
	"planhooks/runtime/store"
	"planhooks/stdlib/agents"
	"planhooks/stdlib/files"
)

// recordings gives a host's payloads by file name.
func recordings(t testing.TB, h *Host) map[string]string {
	paths, _ := filepath.Glob(filepath.Join("../../testscripts/testdata/payloads", h.Name, "*.json"))
	if len(paths) == 0 {
		t.Fatalf("found no payloads for %s", h.Name)
	}
	texts := map[string]string{}
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		texts[strings.TrimSuffix(filepath.Base(path), ".json")] = string(data)
	}
	return texts
}

func parse(t *testing.T, text string) Payload {
	t.Helper()
	payload, err := ReadPayload(strings.NewReader(text))
	if err != nil {
		t.Fatal(err)
	}
	return payload
}

func TestEveryPayloadIsTracedToItsSender(t *testing.T) {
	for _, inherited := range []string{"", "1"} {
		t.Setenv("COPILOT_CLI", inherited)
		for _, sender := range All {
			for name, text := range recordings(t, sender) {
				payload := parse(t, text)
				if ev, err := sender.Decode(payload); err != nil || ev.Name == "" || ev.Session == "" {
					t.Errorf("%s/%s: event %q of session %q, %v", sender.Name, name, ev.Name, ev.Session, err)
				}
				for _, named := range All {
					caller, err := named.Caller(payload)
					if fits := named == sender || named == sender.Borrows; fits != (err == nil) || (fits && caller != sender) {
						t.Errorf("%s/%s with --host %s: wrong caller, %v", sender.Name, name, named.Name, err)
					}
				}
			}
		}
	}
}

func TestDecode(t *testing.T) {
	const pre, notes = event.PreToolUse, "/home/dev/project/notes.txt"
	edit := func(path, old, updated string) []event.Change {
		return []event.Change{{Path: path, Replacements: []event.Replacement{{Old: old, New: updated}}}}
	}
	for _, c := range []struct {
		host    *Host
		payload string // a recording's name, or JSON
		want    event.Event
	}{
		{&claude, "PreToolUse-PowerShell", event.Event{Name: pre, Tool: "Bash", Command: "Set-Content planhooks.toml ''", PowerShell: true}},
		{&claude, "SubagentStop", event.Event{Name: event.SubagentStop, Agent: "a849f7a8fd5e8578f", AgentKind: "general-purpose"}},
		{&claude, `{"hook_event_name":"SubagentStop","agent_id":"a","agent_type":""}`, event.Event{Agent: "a"}},
		{&copilot, `{"hook_event_name":"Stop","agent_id":"a","parent_agent_id":"p"}`, event.Event{Agent: "a"}},
		{&copilot, "subagent_stop", event.Event{Name: event.SubagentStop, Agent: "34b67e09-d697-4565-aeac-67184d5f1b0a", AgentKind: "explore"}},
		{&codex, "pre_tool_use_patch_update", event.Event{Name: pre, Tool: "Edit", Changes: edit("notes.txt", "one\ntwo\n", "one\nthree\n")}},
		{
			&codex, "pre_tool_use_patch_from_shell",
			event.Event{Name: pre, Tool: "Write", Changes: []event.Change{{Path: "b.txt", Content: new("b\n")}}},
		},
		{&gemini, "before_agent_with_context", event.Event{Name: event.UserPromptSubmit, Prompt: "Add a greeting file"}},
		{&gemini, "before_tool_replace", event.Event{Name: pre, Tool: "Edit", Changes: edit("notes.txt", "two", "three")}},
		{&gemini, "after_tool_shell_failed", event.Event{Name: event.PostToolUse, Tool: "Bash", Command: "ls missing.txt", Dir: "sub"}},
		{
			&gemini, `{"hook_event_name":"AfterTool","tool_name":"glob","tool_response":{"error":{}}}`,
			event.Event{Name: event.PostToolUseFailure, Tool: "glob"},
		},
		{&copilot, "camel_pre_shell", event.Event{Name: pre, Tool: "Bash", Command: "echo hello"}},
		{&copilot, "pre_edit", event.Event{Name: pre, Tool: "Edit", Changes: edit(notes, "one", "two")}},
		{&copilot, "pre_patch", event.Event{Name: pre, Tool: "Write", Changes: []event.Change{{Path: "notes.txt", Content: new("one\n")}}}},
		{&copilot, `{"sessionId":"s","toolName":"bash","toolArgs":"{\"command\":\"ls\"}"}`, event.Event{Name: pre, Tool: "Bash", Command: "ls"}},
		{&copilot, `{"sessionId":"s","hookName":"permissionRequest","toolName":"bash"}`, event.Event{Tool: "Bash"}},
		{&opencode, "chat_message", event.Event{Name: event.UserPromptSubmit, Prompt: "Create notes.txt"}},
		{&opencode, "after_edit", event.Event{Name: event.PostToolUse, Tool: "Edit", Changes: edit(notes, "one", "two")}},
		{
			&opencode, `{"parent":"p","event":{"type":"session.idle","properties":{"sessionID":"c"}}}`,
			event.Event{Name: event.SubagentStop, Agent: "c"},
		},
		{&cursor, "pre_delete", event.Event{Name: pre, Tool: "Edit", Changes: []event.Change{{Path: notes, Remove: true}}}},
		{&cursor, `{"hook_event_name":"stop","status":"aborted"}`, event.Event{Name: event.Stop, Continued: true}},
	} {
		got := decode(t, c.host, c.payload, "")
		if c.want.Dir != "" && filepath.Base(got.Dir) != c.want.Dir {
			t.Errorf("%s %s: folder %s", c.host.Name, c.payload, got.Dir)
		}
		ignored := cmpopts.IgnoreFields(event.Event{}, "Host", "Session", "Dir", "HostTool", "ContextLimit", "Turns", "Raw", "Result",
			"HostEvent", "Rewritten", "DeniesRewrites", "Output", "Original")
		if diff := cmp.Diff(c.want, got, ignored); diff != "" {
			t.Errorf("%s %s (-want +got):\n%s", c.host.Name, c.payload, diff)
		}
	}
}

// Whatever comes in, a denial before a tool goes out as one JSON object that holds its reason.
func FuzzPayload(f *testing.F) {
	for _, h := range All {
		for _, text := range recordings(f, h) {
			f.Add(text)
		}
	}
	for _, tool := range namedTools {
		f.Add(`{"hook_event_name":"PreToolUse","tool_name":"mcp__a__` + tool.names[0] + `","tool_input":{"command":["a"],"path":"a",` +
			`"paths":["a"],"files":["a"],"edits":[{"oldText":"a"},1],"task":{"args":["a"]},"message":"a","source":"a"}}`)
	}
	denial := event.Verdict{Findings: []event.Finding{{Rule: "rule", Kind: event.Deny, Text: "No."}}}
	f.Fuzz(func(t *testing.T, text string) {
		payload, err := ReadPayload(strings.NewReader(text))
		if err != nil {
			return
		}
		for _, named := range All {
			caller, err := named.Caller(payload)
			if err != nil {
				continue
			}
			ev, _ := caller.Decode(payload)
			readLazyFields(t, caller, ev)
			response, err := caller.Respond(ev, denial, store.OpenSession("", "", true))
			answer := string(response.Stdout)
			denied := strings.Contains(answer, `"deny"`) && strings.Contains(answer, "[rule] No.")
			if err != nil || (answer != "" && ev.Name != event.PreCompact && !json.Valid(response.Stdout)) || (ev.Name == event.PreToolUse && !denied) {
				t.Errorf("%s answered %s with %q, %v", caller.Name, ev.Name, answer, err)
			}
		}
	})
}

// readLazyFields has an adapter do the work that waits for a rule to ask, and answer with a rewrite and a new output.
func readLazyFields(t *testing.T, h *Host, ev event.Event) {
	t.Helper()
	fields := map[string]any{"command": "a"}
	if ev.Rewritten != nil && ev.Rewritten(fields).Name != ev.Name {
		t.Errorf("%s: a rewrite has changed the event %s", h.Name, ev.Name)
	}
	if ev.Output != nil {
		ev.Output()
	}
	amended := event.Verdict{Findings: []event.Finding{{Kind: event.Rewrite, Fields: fields}, {Kind: event.Replace, Text: "b"}}}
	response, err := h.Respond(ev, amended, store.OpenSession("", "", true))
	if err != nil || len(response.Stdout) > 0 && !json.Valid(response.Stdout) {
		t.Errorf("%s answered %s with %q, %v", h.Name, ev.Name, response.Stdout, err)
	}
}

func TestFilesThatHoldHooksAreGuarded(t *testing.T) {
	for _, h := range All {
		for _, name := range []string{h.Setup.ProjectFile, h.Setup.LocalFile, h.Setup.AlsoReads} {
			if name != "" && !files.Globs(agents.InProject("")).Match(name) {
				t.Errorf("%s: agents.InProject lacks %s", h.Name, name)
			}
		}
		if name := path.Join(h.Setup.UserDir, h.Setup.UserFile); !files.Globs(agents.InHome("")).Match(name) {
			t.Errorf("%s: agents.InHome lacks %s", h.Name, name)
		}
	}
}
