package testscripts

import (
	"strings"
	"testing"

	"github.com/tidwall/gjson"
)

// claudeCode may use the named tools; for any other it needs a permission that nobody gives.
func claudeCode(allowedTools ...string) agentClient {
	return agentClient{
		program: "@anthropic-ai/claude-code-linux-x64/claude",
		wire:    anthropicMessages,
		launch: func(repo *scratchRepo, url string) (args, env []string) {
			args = []string{"-p", "hello", "--output-format", "stream-json", "--verbose", "--permission-mode", "default"}
			for _, tool := range allowedTools {
				args = append(args, "--allowedTools", tool)
			}
			return args, []string{
				"ANTHROPIC_BASE_URL=" + url, "ANTHROPIC_API_KEY=dummy", "CLAUDE_CODE_TMPDIR=" + repo.home,
				"CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1",
			}
		},
	}
}

func claudeBash(command string) toolCall { return toolCall{"Bash", object{"command": command}} }

func claudeWrite(repo *scratchRepo, name string) toolCall {
	return toolCall{"Write", object{"file_path": repo.path(name), "content": "total = 1\n"}}
}

const cartPlan = `---
status: active
---
# Cart

### Task 1: Add the total
- **Files:** src/cart.py, migrations/
`

// newCartRepo has every preset, and an active plan in the normal lane on main.
func newCartRepo(t *testing.T) *scratchRepo {
	repo := newScratchRepo(t)
	repo.sh("planhooks init --preset all; mkdir src")
	repo.put("specs/cart/PLAN.md", cartPlan)
	repo.put("specs/cart/SUMMARY.md", "# Cart\n\nLane: normal\n")
	repo.sh("git add -A; git commit -qm start")
	return repo
}

func (r *scratchRepo) wantCommits(subjects string) {
	r.t.Helper()
	if got := strings.Join(strings.Fields(r.sh("git log --reverse --format=%s")), " "); got != subjects {
		r.t.Errorf("the commits are %q, want %q", got, subjects)
	}
}

func testClaudeCode(t *testing.T) {
	t.Run("plan mode", claudeFollowsPlan)
	t.Run("reminders and denials", claudeObeysRules)
	t.Run("changing folders", claudeChangesFolders)
	t.Run("session folders", claudeWritesSessionFolders)
	t.Run("rewrite", claudeRunsRewrittenCommand)
	t.Run("secret", claudeCommitsNoSecret)
	t.Run("escalation", claudeWaitsForDecision)
	t.Run("no binary", claudeWorksWithoutBinary)
}

func claudeObeysRules(t *testing.T) {
	repo := newCartRepo(t)
	repo.play(claudeCode("Bash", "Write"),
		sessionStep{call: claudeWrite(repo, "src/on_main.py"), hears: []string{"branch-isolation-guard"}, spares: []string{"src/on_main.py"}},
		sessionStep{call: claudeBash("git commit --allow-empty -m empty"), hears: []string{"on the shared branch main"}},
		sessionStep{call: claudeBash("git switch -c feat/cart")},
		sessionStep{call: claudeWrite(repo, "src/cart.py"), unheard: []string{"blast-radius-check"}, makes: []string{"src/cart.py"}},
		sessionStep{call: claudeBash("git commit --allow-empty --no-verify -m skipped"), hears: []string{"self-protect"}},
	)
	repo.wantCommits("start empty")
}

// The client reports a finished command from the folder that it ended in, and starts the next one there.
func claudeChangesFolders(t *testing.T) {
	repo := newCartRepo(t)
	repo.sh("git switch -qc feat/cart; mkdir src/src")
	var steps []sessionStep
	for _, edit := range []struct{ command, file string }{
		{"cd src && echo x > new.py", "src/new.py"},
		{"echo x > stayed.py", "src/stayed.py"},
		{"echo x > before.py && cd ..", "src/before.py"},
		{"(cd src && echo x > subshell.py)", "src/subshell.py"},
		{"cd src && echo x > back.py && cd ..", "src/back.py"},
		{"cd src && echo x > failed.py && false", "src/failed.py"},
	} {
		steps = append(steps, sessionStep{
			call: claudeBash(edit.command), hears: []string{"does not list " + edit.file}, makes: []string{edit.file},
		})
	}
	repo.play(claudeCode("Bash"), steps...)
}

func claudeWritesSessionFolders(t *testing.T) {
	repo := newScratchRepo(t)
	repo.sh("planhooks init --preset all")
	var steps []sessionStep
	for _, folder := range []string{".agents/sessions/da-1", ".claude/sessions/da-1"} {
		steps = append(steps,
			sessionStep{call: claudeWrite(repo, folder+"/notes.md"), makes: []string{folder + "/notes.md"}},
			sessionStep{call: claudeBash("echo x > " + folder + "/shell.md"), makes: []string{folder + "/shell.md"}})
	}
	repo.play(claudeCode(), append(steps,
		sessionStep{call: claudeWrite(repo, "notes.md"), hears: []string{"permission"}, spares: []string{"notes.md"}},
		sessionStep{
			call:   claudeBash("touch .agents/sessions/da-1/both.md both.md"),
			spares: []string{".agents/sessions/da-1/both.md", "both.md"},
		},
	)...)
}

func claudeCommitsNoSecret(t *testing.T) {
	const random = "Zq7Lm2Xv9Bn4Kc8Rt" + "1Wy6Hd3Fs5Gj0Pa2UeN"
	repo := newCartRepo(t)
	repo.sh("git switch -qc feat/cart")
	repo.put("settings.ini", "key = ghp_"+random+"\n")
	session := repo.play(claudeCode("Bash"),
		sessionStep{call: claudeBash("git add -A && git commit -m leak"), hears: []string{"commit-quality-gate", "settings.ini:1"}},
		sessionStep{call: claudeBash("sed -i 's/= .*/=/' settings.ini")},
		sessionStep{call: claudeBash("git add -A && git commit -m clean")},
	)
	repo.wantCommits("start clean")
	if session.everHeard(random) || strings.Contains(session.output, random) {
		t.Error("the secret reached the model or the client's output")
	}
}

func claudeWaitsForDecision(t *testing.T) {
	repo, client := newCartRepo(t), claudeCode("Bash", "Write")
	repo.sh("git switch -qc feat/cart")
	repo.put("migrations/002.sql", "DROP TABLE carts;\n")
	commit, edit := claudeBash("git add -A && git commit -m drop"), claudeWrite(repo, "src/cart.py")
	repo.play(client,
		sessionStep{call: commit, hears: []string{"specs/cart/ESCALATIONS.md", "E001"}, makes: []string{"specs/cart/ESCALATIONS.md"}},
		sessionStep{call: claudeBash("planhooks decide E001 approve"), hears: []string{"Only a person may decide"}},
		sessionStep{call: edit, hears: []string{"escalation-gate", "E001"}, spares: []string{"src/cart.py"}},
	)
	repo.wantCommits("start")

	repo.sh("planhooks decide E001 approve")
	repo.play(client, sessionStep{call: edit, makes: []string{"src/cart.py"}}, sessionStep{call: commit})
	repo.wantCommits("start drop")
}

func claudeWorksWithoutBinary(t *testing.T) {
	repo := newCartRepo(t)
	repo.takePlanhooksOffPath()
	session := repo.play(claudeCode("Bash", "Write"),
		sessionStep{call: claudeWrite(repo, "src/on_main.py"), makes: []string{"src/on_main.py"}},
		sessionStep{call: claudeBash("git add -A && git commit -m unchecked")},
	)
	repo.wantCommits("start unchecked")
	start := gjson.Get(session.output, `..#(subtype=="hook_response")`)
	notice := gjson.Get(start.Get("output").Str, "systemMessage").Str
	if start.Get("outcome").Str != "success" || !strings.Contains(notice, "not on your PATH") {
		t.Errorf("the session did not start with a notice that planhooks is missing: %s", start.Raw)
	}
}
