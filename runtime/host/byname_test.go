package host

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"planhooks/runtime/event"
)

func TestToolsKnownByName(t *testing.T) {
	type call struct {
		Tool, Command string
		Changes       []event.Change
		Reads         []string
	}
	written := call{Tool: "Write", Changes: []event.Change{{Path: "a", Content: new("x")}}}
	swap := func(pairs ...string) (replacements []event.Replacement) {
		for i := 0; i < len(pairs); i += 2 {
			replacements = append(replacements, event.Replacement{Old: pairs[i], New: pairs[i+1]})
		}
		return replacements
	}
	for _, c := range []struct {
		host        *Host
		tool, input string
		want        call
	}{
		{&claude, "mcp__filesystem__write_file", `"path":"a","content":"x"`, written},
		{&codex, "mcp__serena__create_text_file", `"relative_path":"a","content":"x"`, written},
		{&gemini, "mcp_filesystem_write_file", `"path":"a","content":"x"`, written},
		{&copilot, "filesystem-write_file", `"path":"a","content":"x"`, written},
		{&cursor, "MCP:write_file", `"path":"a","content":"x"`, written},
		{
			&claude, "mcp__dc__write_file", `"path":"a","content":"x","mode":"append"`,
			call{Tool: "Edit", Changes: []event.Change{{Path: "a", Excerpts: swap("", "x")}}},
		},
		{
			&claude, "mcp__fs__edit_file", `"path":"a","edits":[{"oldText":"1","newText":"2"},{"oldText":"3","newText":"4"}]`,
			call{Tool: "Edit", Changes: []event.Change{{Path: "a", Replacements: swap("1", "2", "3", "4")}}},
		},
		{
			vsCode(), "multi_replace_string_in_file", `"replacements":[{"filePath":"a","oldString":"1","newString":"2"},{"filePath":"b"}]`,
			call{Tool: "Edit", Changes: []event.Change{{Path: "a", Replacements: swap("1", "2")}, {Path: "b"}}},
		},
		{
			&claude, "mcp__fs__move_file", `"source":"a","destination":"b"`,
			call{Tool: "Edit", Changes: []event.Change{{Path: "a", Remove: true}, {Path: "b"}}},
		},
		{&claude, "mcp__fs__read_multiple_files", `"paths":["a","b"]`, call{Tool: "Read", Reads: []string{"a", "b"}}},
		{vsCode(), "run_in_terminal", `"command":"ls"`, call{Tool: "Bash", Command: "ls"}},
		{vsCode(), "send_to_terminal", `"command":"ls","id":"1"`, call{Tool: "Bash", Command: "ls"}},
		{vsCode(), "create_and_run_task", `"task":{"command":"cd a; rm","args":["b c"]}`, call{Tool: "Bash", Command: "cd a; rm 'b c'"}},
		{vsCode(), "editFiles", `"files":["a","b"]`, call{Tool: "Edit", Changes: []event.Change{{Path: "a"}, {Path: "b"}}}},
		{&claude, "mcp__shell__shell_execute", `"command":["rm","b c"]`, call{Tool: "Bash", Command: "rm 'b c'"}},
		{&claude, "mcp__acp__Write", `"file_path":"a","content":"x"`, written},
		{&claude, "mcp__git__git_commit", `"message":"a; b"`, call{Tool: "Bash", Command: "git commit -m 'a; b'"}},
		{&claude, "mcp__fs__edit_file", `"path":"a","dryRun":true`, call{Tool: "mcp__fs__edit_file"}},
		{&claude, "mcp__github__delete_file", `"owner":"o","path":"a"`, call{Tool: "mcp__github__delete_file"}},
		{&claude, "mcp__mail__thread_file", `"path":"a"`, call{Tool: "mcp__mail__thread_file"}},
	} {
		ev := decode(t, c.host, `{"tool_name":"`+c.tool+`","tool_input":{`+c.input+`}}`, "")
		if diff := cmp.Diff(c.want, call{ev.Tool, ev.Command, ev.Changes, ev.Reads}); diff != "" {
			t.Errorf("%s %s (-want +got):\n%s", c.host.Name, c.tool, diff)
		}
	}
}
