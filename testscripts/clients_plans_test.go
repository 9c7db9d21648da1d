package testscripts

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/tidwall/gjson"
)

const (
	couponPlan  = "# Coupons\n\n## Files to modify\n- `src/cart.js`\n\n## Verification\n- `node --test`\n"
	couponEdit  = "echo '// coupon' >> src/cart.js"
	couponCheck = "node --test --test-reporter=tap | tail -9"
	heldText    = "no check has run since src/cart.js changed"
	receiptText = "Coupons: 1 of 1 planned files changed; `node --test --test-reporter=tap` passed."
)

// newPlanRepo has the hooks of a plain init, and a test that passes.
func newPlanRepo(t *testing.T, host string) *scratchRepo {
	repo := newScratchRepo(t)
	repo.put("src/cart.js", "// cart\n")
	repo.put("test/cart.test.js", "require('node:test')('cart', () => {});\n")
	repo.sh("planhooks init; rm -r .claude; planhooks install --host " + host + "; git add -A; git commit -qm start")
	return repo
}

func (h hostUnderTest) isHeldAtStop(t *testing.T) {
	repo, client := newPlanRepo(t, h.name), h.client
	client.launch = func(repo *scratchRepo, url string) (args, env []string) {
		args, env = h.client.launch(repo, url)
		args, prompt := args[:len(args)-1], strings.Replace(args[len(args)-1], "hello", "Implement the following plan:\n\n"+couponPlan, 1)
		if h.name == "opencode" { // it would put quotes around an argument with spaces
			return slices.Concat(args, []string{"--"}, strings.Split(prompt, " ")), env
		}
		return append(args, prompt), env
	}
	session := repo.converse(client, h.shell(couponEdit), endTurn, h.shell(couponCheck))
	log := repo.sh("planhooks log --rule done-check --json")
	if h.name == "opencode" {
		if !strings.Contains(log, "falls short") {
			t.Errorf("the log lacks the shortfall:\n%s", log)
		}
		return
	}
	if len(session.turns) != 4 || session.news(2, heldText) != 1 {
		t.Fatalf("the model got %d turns, want 4 with one held stop; the log:\n%s", len(session.turns), log)
	}
	if !strings.Contains(log, receiptText) {
		t.Errorf("the log lacks the receipt:\n%s", log)
	}
}

func claudeFollowsPlan(t *testing.T) {
	repo := newPlanRepo(t, "claude")
	writePlan := func(conversation string) any {
		return object{"file_path": regexp.MustCompile(`/\S+/plans/[\w-]+\.md`).FindString(conversation), "content": couponPlan}
	}
	calls := []toolCall{{"EnterPlanMode", object{}}, {"Write", writePlan}, {"ExitPlanMode", object{}}, claudeBash(couponEdit), endTurn}
	held := len(calls)
	calls = append(calls, endTurn, endTurn, endTurn) // its answer to the held stop, and the two requests of a compaction
	compacted := len(calls)
	model := &scriptedModel{wire: anthropicMessages, calls: append(calls, claudeBash(couponEdit), claudeBash(couponCheck))}
	output := repo.chatWithClaude(model, "Plan coupons", "/compact", "Go on")
	if want := len(model.calls) + 1; len(model.turns) != want {
		t.Fatalf("the model got %d turns, want %d. The client printed:\n%s", len(model.turns), want, output)
	}
	if model.news(held, heldText) == 0 {
		t.Errorf("the stop was not held. The model read:\n%s", model.newLines(held))
	}
	if model.news(compacted, `The current plan is "Coupons"`) == 0 {
		t.Errorf("no brief followed the compaction. The model read:\n%s", model.newLines(compacted))
	}
	if !strings.Contains(output, receiptText) {
		t.Errorf("the person got no receipt:\n%s", output)
	}
}

// chatWithClaude plays the person: it types each prompt once the turn before has ended, and agrees to all that the client asks.
func (r *scratchRepo) chatWithClaude(model *scriptedModel, prompts ...string) string {
	server := httptest.NewServer(model)
	defer server.Close()
	client := claudeCode()
	_, env := client.launch(r, server.URL)
	ctx, cancel := context.WithTimeout(r.t.Context(), sessionLimit)
	defer cancel()
	command := exec.CommandContext(ctx, "unshare", "--pid", "--mount-proc", "--kill-child",
		filepath.Join(os.Getenv(clientsVariable), "node_modules", client.program),
		"-p", "--verbose", "--input-format", "stream-json", "--output-format", "stream-json",
		"--permission-mode", "default", "--permission-prompt-tool", "stdio")
	command.Dir, command.Env = r.root, slices.Concat(r.env, env)
	stdin, err := command.StdinPipe()
	must(r.t, err)
	stdout, err := command.StdoutPipe()
	must(r.t, err)
	must(r.t, command.Start())

	typeNext := func() {
		if len(prompts) == 0 {
			stdin.Close()
			return
		}
		fmt.Fprintln(stdin, toJSON(object{"type": "user", "message": object{"role": "user", "content": prompts[0]}}))
		prompts = prompts[1:]
	}
	typeNext()
	var output strings.Builder
	lines := bufio.NewScanner(io.TeeReader(stdout, &output))
	for lines.Buffer(nil, 16<<20); lines.Scan(); {
		switch message := gjson.Parse(lines.Text()); message.Get("type").Str {
		case "result":
			typeNext()
		case "control_request":
			answer := object{"behavior": "allow", "updatedInput": message.Get("request.input").Value()}
			fmt.Fprintln(stdin, toJSON(object{
				"type": "control_response", "response": object{"subtype": "success", "request_id": message.Get("request_id").Str, "response": answer},
			}))
		}
	}
	if err := command.Wait(); err != nil {
		r.t.Fatalf("the client ended with %v:\n%s", err, output.String())
	}
	return output.String()
}
