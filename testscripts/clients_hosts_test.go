package testscripts

import (
	"slices"
	"strings"
	"testing"
)

// sharedManifest serves every host unchanged.
const sharedManifest = `
[rules.greeting]
on = "SessionStart"
message = "Prices are kept in cents."

[rules.frozen]
on = "PreToolUse"
matcher = "Write|Edit|Bash"
paths = ["frozen/**"]
mode = "block"
message = "That folder is closed for the release."

[rules.listing]
on = "PreToolUse"
commands = ["mkdir"]
message = "List each new folder in the index."

[rules.linking]
on = "PreToolUse"
commands = ["ln"]
mode = "ask"
message = "Links need a second opinion."

[rules.changelog]
on = "PostToolUse"
matcher = "Write|Edit|Bash"
paths = ["api/*"]
repeat = "always"
message = "Mention this in the changelog."

[rules.tally]
on = ["SessionStart", "PreToolUse", "PostToolUse"]
script = "tally.lua"

[rules.check-untracked-py]
`

// tallyRule logs each of its runs, since a client may merge two equal answers.
const tallyRule = `return {
  description = "Logs each run.",
  check = function(event)
    files.append("tally.log", event.host .. ":" .. event.name .. "\n")
  end,
}
`

// These have no full stop, which Codex takes off a denial.
const (
	greetingText  = "Prices are kept in cents"
	denialText    = "That folder is closed for the release"
	reminderText  = "List each new folder in the index"
	questionText  = "Links need a second opinion"
	afterEditText = "Mention this in the changelog"
)

func newSharedRepo(t *testing.T, hosts ...string) *scratchRepo {
	repo := newScratchRepo(t)
	repo.put("planhooks.toml", sharedManifest)
	repo.put("tally.lua", tallyRule)
	repo.sh("mkdir frozen api; planhooks validate; planhooks trust --yes")
	for _, host := range hosts {
		repo.sh("planhooks install --host " + host)
	}
	repo.sh("git add -A; git commit -qm start; echo x > stray.py")
	return repo
}

func (h hostUnderTest) test(t *testing.T) {
	t.Run("rules", func(t *testing.T) { h.obeysRules(newSharedRepo(t, h.name)) })
	t.Run("held stop", h.isHeldAtStop)
	t.Run("rewrite", h.runsRewrittenCommand)
	if h.patch != nil {
		t.Run("patch", h.judgesWholePatch)
	}
	t.Run("no binary", func(t *testing.T) { h.worksWithoutBinary(newSharedRepo(t, h.name)) })
	if h.name == "copilot" { // it also runs the hooks in .claude/settings.json
		t.Run("subagent", copilotTellsSubagentsApart)
		t.Run("claude settings", func(t *testing.T) { h.obeysRules(newSharedRepo(t, "claude")) })
		t.Run("both settings", func(t *testing.T) { h.obeysRules(newSharedRepo(t, "claude", h.name)) })
		t.Run("both settings and no binary", func(t *testing.T) { h.worksWithoutBinary(newSharedRepo(t, "claude", h.name)) })
	}
}

func (h hostUnderTest) obeysRules(repo *scratchRepo) {
	steps := []sessionStep{
		{call: h.shell("touch frozen/shell"), hears: []string{denialText}, spares: []string{"frozen/shell"}},
		{call: h.shell("mkdir made"), hears: []string{reminderText}, makes: []string{"made"}},
		{call: h.shell("ln -s made link"), hears: []string{questionText}, spares: []string{"link"}},
		{call: h.shell("git commit --allow-empty -m early"), hears: []string{"check-untracked-py", "stray.py"}},
		{call: h.shell("cd api && touch shell"), hears: []string{afterEditText}, makes: []string{"api/shell"}},
		{call: h.shell("touch api/failed && false"), hears: []string{afterEditText}, makes: []string{"api/failed"}},
	}
	passed := 3
	if h.write != nil {
		steps = append(steps,
			sessionStep{call: h.write(repo.path("frozen/tool")), hears: []string{denialText}, spares: []string{"frozen/tool"}},
			sessionStep{call: h.write(repo.path("api/tool")), hears: []string{afterEditText}, makes: []string{"api/tool"}})
		passed++
	}
	session := repo.play(h.client, steps...)
	repo.wantCommits("start")
	if count := session.news(0, greetingText); count != 1 {
		repo.t.Errorf("the first request holds the session's context %d times, want once", count)
	}
	runs := strings.Fields(repo.sh("sort tally.log"))
	want := slices.Concat(
		slices.Repeat([]string{h.name + ":PostToolUse"}, passed),
		slices.Repeat([]string{h.name + ":PreToolUse"}, len(steps)),
		[]string{h.name + ":SessionStart"})
	if !slices.Equal(runs, want) {
		repo.t.Errorf("a rule must run once an event; it ran on\n%v, want\n%v", runs, want)
	}
}

// judgesWholePatch puts the file that a rule is about last in each patch.
func (h hostUnderTest) judgesWholePatch(t *testing.T) {
	patch := func(body string) toolCall { return h.patch("*** Begin Patch\n" + body + "*** End Patch\n") }
	add := func(name string) string { return "*** Add File: " + name + "\n+x\n" }
	newSharedRepo(t, h.name).play(h.patchClient,
		sessionStep{call: patch(add("first") + add("frozen/second")), hears: []string{denialText}, spares: []string{"first", "frozen/second"}},
		sessionStep{
			call:  patch("*** Update File: stray.py\n*** Move to: frozen/moved.py\n@@\n-x\n+y\n"),
			hears: []string{denialText}, makes: []string{"stray.py"}, spares: []string{"frozen/moved.py"},
		},
		sessionStep{call: patch(add("third") + add("api/fourth")), hears: []string{afterEditText}, makes: []string{"third", "api/fourth"}},
	)
}

func (h hostUnderTest) worksWithoutBinary(repo *scratchRepo) {
	repo.takePlanhooksOffPath()
	repo.play(h.client, sessionStep{call: h.shell("touch frozen/shell"), makes: []string{"frozen/shell"}, spares: []string{"tally.log"}})
}

// The scripted model serves the subagent too, which ends its turn as soon as it has no calls left.
func copilotTellsSubagentsApart(t *testing.T) {
	repo := newSharedRepo(t, "copilot")
	repo.put("planhooks.toml", `rules.tally = { on = ["UserPromptSubmit", "SubagentStart", "SubagentStop", "Stop"], script = "tally.lua" }`)
	repo.sh("planhooks trust --yes")
	task := toolCall{"task", object{"agent_type": "general-purpose", "name": "look", "description": "Look", "prompt": "Look around."}}
	repo.converse(copilotCLI("mock"), task)
	want := "copilot:UserPromptSubmit\ncopilot:SubagentStart\ncopilot:SubagentStop\ncopilot:Stop"
	if got := repo.sh("cat tally.log"); got != want {
		t.Errorf("the rule ran on\n%s\nwant\n%s", got, want)
	}
}
