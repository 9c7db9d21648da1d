package ruletest

import (
	"cmp"
	"errors"
	"os/exec"
	"slices"
	"strings"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/tidwall/gjson"

	"planhooks/stdlib/anyof"
	"planhooks/stdlib/spelling"
)

// verdicts are what expect takes. pass is any answer that leaves the action to
// go ahead, and error one in which a rule or the manifest failed.
var verdicts = []string{"deny", "ask", "allow", "rewrite", "replace", "context", "notify", "silent", "pass", "error"}

type answerKey struct{}

// answer is what the agent got from the latest send.
type answer struct {
	verdict string
	failed  bool
	text    string   // each part under its kind, as golden files hold it
	flags   []string // those that planhooks hook got
}

func readAnswer(ts *testscript.TestScript, status error) answer {
	stdout, stderr := ts.ReadFile("stdout"), ts.ReadFile("stderr")
	if exit, ok := errors.AsType[*exec.ExitError](status); ok && exit.ExitCode() == 2 {
		return answer{verdict: "deny", text: "deny (exit status 2):\n" + stderr}
	} else if status != nil {
		ts.Fatalf("planhooks hook failed: %v", status)
	}
	field := func(paths ...string) (value string) {
		for _, path := range paths {
			value = cmp.Or(value, gjson.Get(stdout, path).Str)
		}
		return value
	}
	var got answer
	add := func(kind, text string) {
		if got.verdict = cmp.Or(got.verdict, kind); kind != "" {
			got.text += kind + ":\n" + strings.ReplaceAll(text, ts.Getenv("WORK"), "$WORK") + "\n"
		}
	}
	decision := field("hookSpecificOutput.permissionDecision", "hookSpecificOutput.decision.behavior", "decision")
	reason := field("hookSpecificOutput.permissionDecisionReason", "hookSpecificOutput.decision.message", "reason")
	add(strings.Replace(decision, "block", "deny", 1), reason)
	if input := gjson.Get(stdout, "hookSpecificOutput.updatedInput"); input.Exists() {
		add("rewrite", cmp.Or(input.Get("command").Str, input.Raw))
	}
	if output := gjson.Get(stdout, "hookSpecificOutput.updatedToolOutput"); output.Exists() {
		add("replace", cmp.Or(output.Get("stdout").Str, output.String()))
	}
	if text := field("hookSpecificOutput.additionalContext"); text != "" {
		add("context", text)
	}
	if text := field("systemMessage"); text != "" {
		add("notify", text)
	}
	if got.verdict == "" {
		return answer{verdict: "silent", text: "silent\n"}
	}
	got.failed = anyof.Part(got.text, " This rule failed", " A rewrite failed", " The manifest is broken")
	return got
}

// expect checks the latest answer's verdict, and that it holds each of the texts.
// A failure passes only as "error", so that a broken rule cannot pass for a working one.
func expect(ts *testscript.TestScript, negated bool, args []string) {
	if len(args) == 0 || (negated && len(args) > 1) {
		ts.Fatalf("usage: expect VERDICT [TEXT...], or ! expect VERDICT; the verdicts are %s", strings.Join(verdicts, ", "))
	}
	want, got := args[0], ts.Value(answerKey{}).(*answer)
	switch {
	case want == "block" || want == "warn":
		ts.Fatalf("%s is a mode; a rule that blocks gives deny, and one that warns gives context", want)
	case !slices.Contains(verdicts, want):
		ts.Fatalf("%v", spelling.Unknown("verdict", want, verdicts))
	case got.verdict == "":
		ts.Fatalf("there is nothing to expect before a send")
	case got.failed && want != "error":
		ts.Fatalf("want %s, but a rule failed:\n%s", want, got.text)
	case negated && got.is(want):
		ts.Fatalf("want anything but %s, got %s", want, got.text)
	case !negated && !got.is(want):
		if got.verdict == "silent" {
			_ = ts.Exec("planhooks", append([]string{"explain"}, got.flags...)...) // logs why
		}
		ts.Fatalf("want %s, got %s", want, got.text)
	}
	for _, text := range args[1:] {
		if !strings.Contains(got.text, unescape(text)) {
			ts.Fatalf("want the text %q, got %s", text, got.text)
		}
	}
}

func (a *answer) is(verdict string) bool {
	switch verdict {
	case "error":
		return a.failed
	case "pass":
		return anyof.Word(a.verdict, "silent rewrite replace context notify")
	}
	return a.verdict == verdict
}
