package testscripts

import (
	"os/exec"
	"path/filepath"
	"testing"
)

// testClaudeWaysIn tries the ways to a commit that pass by the shared settings' PreToolUse for Bash.
func testClaudeWaysIn(t *testing.T) {
	t.Run("subfolder", claudeIsStoppedInSubfolder)
	t.Run("root", claudeRunsRulesOnce)
	t.Run("skill", claudeIsStoppedInSkill)
	t.Run("powershell", claudeIsStoppedInPowerShell)
}

// newLeakingRepo has a secret that is not yet staged.
func newLeakingRepo(t *testing.T) *scratchRepo {
	repo := newScratchRepo(t)
	repo.put(".claude/skills/save/SKILL.md", "---\ndescription: Saves the work.\n---\nSaved: !`git add -A && git commit -m leak`\n")
	repo.sh("planhooks init --preset lanes; git add -A; git commit -qm start; git switch -qc feat/cart")
	repo.put("src/settings.ini", "key = ghp_"+"Zq7Lm2Xv9Bn4Kc8Rt"+"1Wy6Hd3Fs5Gj0Pa2UeN\n")
	return repo
}

func (r *scratchRepo) wantSecretDenied(client agentClient, call toolCall) {
	r.t.Helper()
	r.play(client, sessionStep{call: call, hears: []string{"src/settings.ini:1"}})
	r.wantCommits("start")
}

func claudeIsStoppedInSubfolder(t *testing.T) {
	repo := newLeakingRepo(t)
	repo.root = repo.path("src")
	repo.wantSecretDenied(claudeCode("Bash"), claudeBash("git add -A && git commit -m leak"))
}

func claudeRunsRulesOnce(t *testing.T) {
	repo := newSharedRepo(t, "claude")
	repo.play(claudeCode("Bash"), sessionStep{call: claudeBash("echo")})
	if got, want := repo.sh("cat tally.log"), "claude:SessionStart\nclaude:PreToolUse\nclaude:PostToolUse"; got != want {
		t.Errorf("with entries in two files, the rule ran on\n%s\nwant\n%s", got, want)
	}
}

func claudeIsStoppedInSkill(t *testing.T) {
	newLeakingRepo(t).wantSecretDenied(claudeCode("Bash", "Skill"), toolCall{"Skill", object{"skill": "save"}})
}

func claudeIsStoppedInPowerShell(t *testing.T) {
	pwsh, err := exec.LookPath("pwsh")
	if err != nil {
		t.Skip("needs pwsh")
	}
	repo := newLeakingRepo(t)
	repo.env = append(repo.env, "PATH="+repo.bin+":/usr/bin:/bin:"+filepath.Dir(pwsh),
		"CLAUDE_CODE_USE_POWERSHELL_TOOL=1", "DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1")
	commit := toolCall{"PowerShell", object{"command": "git add src; if ($?) { git commit -m @'\nit's\n'@ }"}}
	repo.wantSecretDenied(claudeCode("PowerShell"), commit)

	repo.put("src/settings.ini", "key =\n")
	repo.play(claudeCode("PowerShell"), sessionStep{call: commit})
	repo.wantCommits("start it's")
}
