// Package agents says where each coding agent keeps its hooks. install writes
// those files, self-protect guards them, and a commit that changes one trips a hard gate.
package agents

import (
	"os"
	"path/filepath"
)

// ListName stands for the globs of all agents in the paths of a rule or gate.
const ListName = "<agent-settings>"

// Files are one agent's settings.
type Files struct {
	ProjectFile string // the one that install writes, from the repo's root
	LocalFile   string // one beside it that is kept out of git, which install writes too
	AlsoReads   string // a glob on further files of a project that hold hooks
	// The user's file is in the folder that the variable names, or else in UserDir of the home folder.
	UserVariable, UserDir, UserFile string

	// InProject and InHome are globs on all that decides which hooks run: the files
	// above, the hooks' scripts, and any setting that switches hooks off.
	InProject, InHome []string
}

// The agents.
var (
	Claude = Files{
		ProjectFile: ".claude/settings.json", LocalFile: ".claude/settings.local.json",
		UserVariable: "CLAUDE_CONFIG_DIR", UserDir: ".claude", UserFile: "settings.json",
		InProject: []string{".claude/settings*.json", ".claude/hooks/**"},
		InHome:    []string{".claude/settings.json"},
	}
	Codex = Files{
		ProjectFile:  ".codex/hooks.json",
		UserVariable: "CODEX_HOME", UserDir: ".codex", UserFile: "hooks.json",
		InProject: []string{".codex/{hooks.json,config.toml,hooks/**}"},
		InHome:    []string{".codex/{hooks.json,config.toml}"},
	}
	Gemini = Files{
		ProjectFile:  ".gemini/settings.json",
		UserVariable: "GEMINI_CLI_HOME", UserFile: ".gemini/settings.json",
		InProject: []string{".gemini/{settings.json,hooks/**}"},
		InHome:    []string{".gemini/settings.json"},
	}
	Copilot = Files{
		ProjectFile: ".github/hooks/planhooks.json", AlsoReads: ".github/hooks/*.json",
		UserVariable: "COPILOT_HOME", UserDir: ".copilot", UserFile: "hooks/planhooks.json",
		InProject: []string{".github/{hooks/**,copilot/settings*.json}"},
		InHome:    []string{".copilot/{hooks/**,settings.json,config.json}"},
	}
	OpenCode = Files{
		ProjectFile:  ".opencode/plugins/planhooks.js",
		UserVariable: "XDG_CONFIG_HOME", UserDir: ".config", UserFile: "opencode/plugins/planhooks.js",
		InProject: []string{".opencode/plugins/**"},
		InHome:    []string{".config/opencode/plugins/**"},
	}
	Cursor = Files{
		ProjectFile: ".cursor/hooks.json",
		UserDir:     ".cursor", UserFile: "hooks.json",
		InProject: []string{".cursor/{hooks.json,hooks/**}"},
		InHome:    []string{".cursor/hooks.json"},
	}
)

var all = []*Files{&Claude, &Codex, &Gemini, &Copilot, &OpenCode, &Cursor}

// InProject gives the InProject globs of all agents, each after a prefix.
func InProject(prefix string) []string {
	return collect(prefix, func(f *Files) []string { return f.InProject })
}

// InHome gives the InHome globs of all agents, each after a prefix.
func InHome(prefix string) []string {
	return collect(prefix, func(f *Files) []string { return f.InHome })
}

func collect(prefix string, field func(*Files) []string) (globs []string) {
	for _, agent := range all {
		for _, glob := range field(agent) {
			globs = append(globs, prefix+glob)
		}
	}
	return globs
}

// UserPath is the file in which the agent keeps the user's hooks.
func (f *Files) UserPath() (string, error) {
	if dir := os.Getenv(f.UserVariable); filepath.IsAbs(dir) {
		return filepath.Join(dir, f.UserFile), nil
	}
	home, err := os.UserHomeDir()
	return filepath.Join(home, f.UserDir, f.UserFile), err
}
