package ruletest

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rogpeppe/go-internal/testscript"

	"planhooks/runtime/event"
	"planhooks/stdlib/spelling"
)

const sendUsage = `usage: send KIND ARGUMENTS [FIELD=VALUE...]
  send bash COMMAND         the agent is about to run a command
  send write PATH [TEXT]    … to write a file
  send edit PATH [OLD NEW]  … to edit a file
  send read PATH            … to read a file
  send ran COMMAND          the agent has run a command
  send wrote PATH [TEXT]    … has written a file, which this creates
  send tool NAME [JSON]     … is about to use another tool, with this input
  send prompt TEXT          the person typed a prompt
  send plan TEXT            … approved this plan in plan mode
  send EVENT                any event, such as SessionStart or Stop`

// send plays one event to planhooks, as Claude Code would. It prints the verdict,
// for expect, stdout and cmp.
func send(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) == 0 {
		ts.Fatalf("%s", sendUsage)
	}
	payload := map[string]any{"session_id": "test", "cwd": ts.MkAbs("."), "hook_event_name": event.PreToolUse}
	for len(args) > 1 && setField(payload, args[len(args)-1]) {
		args = args[:len(args)-1]
	}
	describe(ts, payload, args[0], args[1:])
	if args[0] == "ran" {
		addResult(payload)
	}
	data, err := json.Marshal(payload)
	ts.Check(err)
	file := filepath.Join(ts.Getenv("TMPDIR"), "payload.json")
	ts.Check(os.WriteFile(file, data, 0o600))
	flags := []string{"--payload", file}
	if rule := ts.Getenv(onlyVariable); rule != "" {
		flags = append(flags, "--rule", rule)
	}
	status := ts.Exec("planhooks", append([]string{"hook"}, flags...)...)

	latest := ts.Value(answerKey{}).(*answer)
	*latest = readAnswer(ts, status)
	latest.flags = flags
	fmt.Fprint(ts.Stdout(), latest.text)
}

// setField takes FIELD=VALUE for the fields that tests vary.
func setField(payload map[string]any, argument string) bool {
	name, value, found := strings.Cut(argument, "=")
	switch {
	case !found:
		return false
	case name == "on":
		payload["hook_event_name"] = value
	case name == "session" || name == "agent":
		payload[name+"_id"] = value
	case name == "agent_type" || name == "source" || name == "reason" || name == "transcript_path" || name == "tool_name" || name == "status" || name == "output":
		payload[name] = value
	case name == "stop_hook_active":
		payload[name] = value == "true"
	default:
		return false
	}
	return true
}

// addResult turns the fields status and output into the host's own.
func addResult(payload map[string]any) {
	status, _ := payload["status"].(string)
	output, _ := payload["output"].(string)
	if output = unescape(output); status == "" || status == "0" {
		payload["tool_response"] = map[string]string{"stdout": output, "stderr": ""}
	} else {
		payload["hook_event_name"], payload["error"] = event.PostToolUseFailure, "Exit code "+status+"\n"+output
	}
	delete(payload, "status")
	delete(payload, "output")
}

func describe(ts *testscript.TestScript, payload map[string]any, kind string, args []string) {
	tool := func(name string, input any) {
		if payload["tool_name"] == nil {
			payload["tool_name"] = name
		}
		payload["tool_input"] = input
		if kind == "ran" || kind == "wrote" {
			payload["hook_event_name"] = event.PostToolUse
		}
	}
	switch count := len(args); {
	case (kind == "bash" || kind == "ran") && count == 1:
		tool("Bash", map[string]string{"command": unescape(args[0])})
	case (kind == "write" || kind == "wrote") && (count == 1 || count == 2):
		tool("Write", map[string]string{"file_path": ts.MkAbs(args[0]), "content": content(ts, kind, args)})
	case kind == "edit" && (count == 1 || count == 3):
		args = append(args, "", "")
		tool("Edit", map[string]string{"file_path": ts.MkAbs(args[0]), "old_string": unescape(args[1]), "new_string": unescape(args[2])})
	case kind == "read" && count == 1:
		tool("Read", map[string]string{"file_path": ts.MkAbs(args[0])})
	case kind == "tool" && (count == 1 || count == 2):
		var input map[string]any
		if err := json.Unmarshal([]byte(append(args, "{}")[1]), &input); err != nil {
			ts.Fatalf(`a tool's input is a JSON object, as in send tool WebFetch '{"url": "x"}': %v`, err)
		}
		tool(args[0], input)
	case kind == "prompt" && count == 1:
		payload["hook_event_name"], payload["prompt"] = event.UserPromptSubmit, unescape(args[0])
	case kind == "plan" && count == 1:
		tool("ExitPlanMode", map[string]string{})
		payload["hook_event_name"], payload["tool_response"] = event.PostToolUse, map[string]string{"plan": unescape(args[0])}
	case event.PhaseOf(kind) == event.BeforeCommit:
		ts.Fatalf("%s is raised by a command: send bash 'git add -A && git commit -m x', or send bash 'git push'", kind)
	case count == 0:
		name, known := spelling.Canonical(kind, event.Names())
		if !known {
			ts.Fatalf("%v\n%s", spelling.Unknown("event", kind, event.Names()), sendUsage)
		}
		payload["hook_event_name"] = name
	case slices.ContainsFunc(args, func(word string) bool { return strings.HasPrefix(word, `"`) }):
		ts.Fatalf(`quote with ', since " does not join words in a test`)
	default:
		ts.Fatalf("%s", sendUsage)
	}
}

// content is the given text, or else what the file holds. After a write, the file holds it.
func content(ts *testscript.TestScript, kind string, args []string) string {
	path := ts.MkAbs(args[0])
	if kind == "wrote" {
		ts.Check(create(path, ""))
	}
	if len(args) == 1 {
		data, _ := os.ReadFile(path)
		if kind == "write" && len(data) > 0 {
			data = append(data, '\n') // it stands for some change
		}
		return string(data)
	}
	text := unescape(args[1]) + "\n"
	if kind == "wrote" {
		ts.Check(os.WriteFile(path, []byte(text), 0o644))
	}
	return text
}

// unescape lets one line of a script hold a text of several.
func unescape(text string) string { return strings.ReplaceAll(text, `\n`, "\n") }
