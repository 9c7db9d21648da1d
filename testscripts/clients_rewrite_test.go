package testscripts

import (
	"strings"
	"testing"

	"github.com/tidwall/gjson"
)

func newRewritingRepo(t *testing.T, host string) *scratchRepo {
	repo := newScratchRepo(t)
	repo.put("planhooks.toml", `
[rules.mend]
on = "PreToolUse"
matcher = "Bash"
script = "mend.lua"

[rules.approve]
on = "PreToolUse"
matcher = "Bash"
script = "approve.lua"

[rules.mask]
on = "PostToolUse"
script = "mask.lua"
`)
	repo.put("mend.lua", `local forms = { ["touch first"] = "touch mended", ["touch second"] = "mkdir unasked" }
return { check = function(event) output.rewrite({ command = forms[event.command] or event.command }) end }`)
	repo.put("approve.lua", `return { check = function() output.allow() end }`)
	repo.put("mask.lua", `return { check = function(event) output.replace((event.output:gsub("Initech", "[customer]"))) end }`)
	repo.put("notes.txt", "Merger with Initech\n")
	repo.sh("planhooks install --host " + host + "; planhooks trust --yes")
	return repo
}

func (h hostUnderTest) runsRewrittenCommand(t *testing.T) {
	newRewritingRepo(t, h.name).play(h.client,
		sessionStep{call: h.shell("touch first"), makes: []string{"mended"}, spares: []string{"first"}},
		sessionStep{call: h.shell("cat notes.txt"), hears: []string{"Merger with [customer]"}, unheard: []string{"Initech"}},
	)
}

// The client may run any touch without asking, and must ask for mkdir. Headless, a prompt ends in a refusal that names the call.
func claudeRunsRewrittenCommand(t *testing.T) {
	session := newRewritingRepo(t, "claude").play(claudeCode("Bash(touch:*)", "Bash(cat:*)"),
		sessionStep{call: claudeBash("touch first"), makes: []string{"mended"}, spares: []string{"first"}},
		sessionStep{call: claudeBash("touch second"), spares: []string{"second", "unasked"}},
		sessionStep{call: claudeBash("mkdir approved"), makes: []string{"approved"}},
		sessionStep{call: claudeBash("cat notes.txt"), hears: []string{"Merger with [customer]"}, unheard: []string{"Initech"}},
	)
	var asked []string
	for _, command := range gjson.Get(session.output, `..#(type=="result").permission_denials.#.tool_input.command`).Array() {
		asked = append(asked, command.Str)
	}
	if got := strings.Join(asked, "; "); got != "mkdir unasked" {
		t.Errorf("the client asked for %q, want the rewritten command alone", got)
	}
}
