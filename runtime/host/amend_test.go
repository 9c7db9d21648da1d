package host

import (
	"strings"
	"testing"

	"planhooks/runtime/event"
	"planhooks/runtime/store"
)

func rewrite(name, value string) event.Finding {
	return event.Finding{Rule: "r", Kind: event.Rewrite, Fields: map[string]any{name: value}}
}

// answerTo gives a host's answer with single quotes for double ones.
func answerTo(t *testing.T, h *Host, payload string, findings ...event.Finding) string {
	t.Helper()
	response, err := h.Respond(decode(t, h, payload, ""), event.Verdict{Findings: findings}, store.OpenSession("", "", true))
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(strings.TrimSpace(string(response.Stdout)), `"`, "'")
}

func TestRewrite(t *testing.T) {
	const denied = `'permissionDecision':'deny','permissionDecisionReason':'[r] `
	command, content := rewrite("command", "ls"), rewrite("content", "x")
	for _, c := range []struct {
		host    *Host
		payload string
		finding event.Finding
		want    string
	}{
		{&claude, "PreToolUse-Bash", command, `'PreToolUse','updatedInput':{'command':'ls','description':'Show the greeting'}}}`},
		{&claude, "PreSkillShellCommand-Bash", command, denied + `Run this instead:\nls'`},
		{&codex, "pre_tool_use_bash", command, `'permissionDecision':'allow','updatedInput':{'command':'ls'}}}`},
		{&codex, "pre_tool_use_patch_add", content, denied + `Make the call again, with these values:\n{\'content\':\'x\'}'`},
		{&gemini, "before_tool_shell", command, `'BeforeTool','tool_input':{'command':'ls','description':'Print a greeting'}}}`},
		{&copilot, "pre_write", content, `{'modifiedArgs':{'file_text':'x','path':'/home/dev/project/notes.txt'}}`},
		{&copilot, `{"sessionId":"s","toolName":"bash","toolArgs":"{\"command\":\"a\",\"n\":12345678901234567890}"}`, command, `'n':12345678901234567890}`},
		{&opencode, "before_write", rewrite("file_path", "b"), `'filePath':'b'}}`},
		{&cursor, "pre_shell", command, `'permission':'deny','user_message':'[r] Run this instead:\nls'`},
	} {
		if got := answerTo(t, c.host, c.payload, c.finding); !strings.Contains(got, c.want) {
			t.Errorf("%s %s: got %s, which lacks %s", c.host.Name, c.payload, got, c.want)
		}
	}
	if got := answerTo(t, &cursor, "pre_shell", rewrite("command", "echo hello")); got != "{}" {
		t.Errorf("a rewrite that changes nothing gave %s", got)
	}
}

func TestRewriteBesideADecision(t *testing.T) {
	for h, payload := range map[*Host]string{&claude: "PreToolUse-Bash", &copilot: "pre_shell", &gemini: "before_tool_shell"} {
		for _, kind := range []event.Kind{event.Allow, event.Ask, event.Deny} {
			got := answerTo(t, h, payload, rewrite("command", "new"), event.Finding{Rule: "other", Kind: kind, Text: "Why."})
			runs := kind == event.Allow || (kind == event.Ask && h.Can.Ask)
			if strings.Contains(got, "allow") || strings.Contains(got, "'new'") != runs || strings.Contains(got, "Why.") == (kind == event.Allow) {
				t.Errorf("%s, beside %s: %s", h.Name, kind, got)
			}
		}
	}
}

func TestRewrittenCallCanBeJudged(t *testing.T) {
	for h, payload := range map[*Host]string{
		&claude: "PreToolUse-Write", &gemini: "before_tool_write_file", &copilot: "pre_write", &opencode: "before_write", &cursor: "pre_write",
	} {
		before := decode(t, h, payload, "")
		after := before.Rewritten(map[string]any{"file_path": "/b", "content": "x"})
		if change := after.Changes[0]; change.Path != "/b" || *change.Content != "x" || after.Session != before.Session || after.Name != before.Name {
			t.Errorf("%s: %+v", h.Name, after)
		}
	}
}

func TestReplace(t *testing.T) {
	const fallback = `'[r] The call has run. Take this as its output:\nmasked'`
	const mcp = `{"hook_event_name":"PostToolUse","tool_name":"mcp__a__b","tool_response":[{"type":"text","text":"hello"}]}`
	for _, c := range []struct {
		host          *Host
		payload, want string
	}{
		{&claude, "PostToolUse-Bash", `'updatedToolOutput':{'interrupted':false,'isImage':false,'noOutputExpected':false,'stderr':'','stdout':'masked'}`},
		{&claude, "PostToolUse-Read", `'updatedToolOutput':{'file':{'content':'masked','filePath'`},
		{&claude, mcp, `'updatedToolOutput':[{'text':'masked','type':'text'}]`},
		{&codex, "post_tool_use_bash", `{'decision':'block','reason':` + fallback},
		{&gemini, "after_tool_shell", `{'decision':'deny','reason':` + fallback},
		{&copilot, "post_shell", `{'modifiedResult':{'resultType':'success','textResultForLlm':'masked'}}`},
		{&opencode, "after_shell", `{'output':'masked'}`},
		{&cursor, "post_shell", `{'additional_context':` + fallback},
	} {
		if got := answerTo(t, c.host, c.payload, event.Finding{Rule: "r", Kind: event.Replace, Text: "masked"}); !strings.Contains(got, c.want) {
			t.Errorf("%s %s: got %s, which lacks %s", c.host.Name, c.payload, got, c.want)
		}
		if output := decode(t, c.host, c.payload, "").Output(); !strings.HasPrefix(output, "hello") {
			t.Errorf("%s %s: the output is %q", c.host.Name, c.payload, output)
		}
	}
}
