package host

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/BurntSushi/toml"
	"github.com/tailscale/hujson"
	"github.com/tidwall/gjson"

	"planhooks/stdlib/agents"
)

// Switch is a setting that keeps a host from running planhooks.
type Switch struct {
	Setting string
	File    string // "" for the environment
	Unsure  bool   // the host documents it, but ignored it when that was tried
}

// Folders are those under which a host finds its settings.
type Folders struct {
	Root     string
	MainRoot string // that of the main worktree
	User     string // holds the user's file of hooks
}

func claudeSwitches(in Folders) []Switch {
	dir := systemFolder("/etc/claude-code", "/Library/Application Support/ClaudeCode", `C:\Program Files\ClaudeCode`)
	managed, _ := filepath.Glob(filepath.Join(dir, "managed-settings.d", "*.json"))
	managed = append(managed, filepath.Join(dir, "managed-settings.json"))
	onlyManaged := func(settings gjson.Result) string {
		if settings.Get("allowManagedHooksOnly").Bool() {
			return `"allowManagedHooksOnly": true`
		}
		return disableAllHooks(settings)
	}
	found := append(inSettings(onlyManaged, managed...), inEnvironment("CLAUDE_CODE_SIMPLE", "CLAUDE_CODE_SAFE_MODE")...)
	// Only the local file can undo the switch: a project's cannot undo the user's.
	local := filepath.Join(in.MainRoot, agents.Claude.LocalFile)
	if enablesHooks(local) {
		return found
	}
	paths := []string{filepath.Join(in.User, agents.Claude.UserFile), filepath.Join(in.Root, agents.Claude.ProjectFile), local}
	return append(found, inSettings(disableAllHooks, slices.Compact(paths)...)...)
}

func codexSwitches(in Folders) (found []Switch) {
	system := systemFolder("/etc/codex", "/etc/codex", `C:\ProgramData\OpenAI\Codex`)
	ours := []string{filepath.Join(in.Root, agents.Codex.ProjectFile), filepath.Join(in.User, agents.Codex.UserFile)}
	for _, file := range []string{
		filepath.Join(in.Root, ".codex", "config.toml"), filepath.Join(in.User, "config.toml"),
		filepath.Join(system, "config.toml"), filepath.Join(system, "requirements.toml"),
	} {
		var config struct {
			Features    map[string]any
			OnlyManaged bool `toml:"allow_managed_hooks_only"`
			Hooks       struct{ State map[string]map[string]any }
		}
		_ = toml.Unmarshal([]byte(textOf(file)), &config) // Codex names a broken file itself
		for _, feature := range []string{"hooks", "codex_hooks"} {
			if config.Features[feature] == false {
				found = append(found, Switch{Setting: feature + " = false under [features]", File: file})
			}
		}
		if config.OnlyManaged {
			found = append(found, Switch{Setting: "allow_managed_hooks_only = true", File: file})
		}
		for _, key := range slices.Sorted(maps.Keys(config.Hooks.State)) {
			if config.Hooks.State[key]["enabled"] == false && slices.ContainsFunc(ours, func(hooks string) bool { return namesOurHook(key, hooks) }) {
				found = append(found, Switch{Setting: fmt.Sprintf("enabled = false under [hooks.state.%q]", key), File: file})
			}
		}
	}
	return found
}

// namesOurHook reads one of Codex's keys for a hook, such as FILE:pre_tool_use:0:0.
func namesOurHook(key, file string) bool {
	place, inFile := strings.CutPrefix(key, file+":")
	name, position, _ := strings.Cut(place, ":")
	for hostEvent, groups := range gjson.Get(textOf(file), "hooks").ForEach {
		if inFile && strings.EqualFold(hostEvent.Str, strings.ReplaceAll(name, "_", "")) {
			return strings.Contains(groups.Get(strings.Replace(position, ":", ".hooks.", 1)).Raw, "planhooks hook")
		}
	}
	return false
}

func geminiSwitches(Folders) []Switch {
	dir := systemFolder("/etc/gemini-cli", "/Library/Application Support/GeminiCli", `C:\ProgramData\gemini-cli`)
	system := cmp.Or(os.Getenv("GEMINI_CLI_SYSTEM_SETTINGS_PATH"), filepath.Join(dir, "settings.json"))
	defaults := cmp.Or(os.Getenv("GEMINI_CLI_SYSTEM_DEFAULTS_PATH"), filepath.Join(filepath.Dir(system), "system-defaults.json"))
	return inSettings(geminiSwitch, system, defaults)
}

// copilotSwitches includes Claude Code's settings, whose switch turns off Copilot's own hooks too. Each file outranks those after it.
func copilotSwitches(in Folders) []Switch {
	var paths []string
	for _, name := range []string{
		".github/copilot/settings.local.json", ".github/copilot/settings.json", agents.Claude.LocalFile, agents.Claude.ProjectFile,
	} {
		paths = append(paths, filepath.Join(in.Root, name))
	}
	if at := slices.IndexFunc(paths, enablesHooks); at >= 0 {
		return inSettings(disableAllHooks, paths[:at]...)
	}
	home := filepath.Dir(in.User) // the user's hooks have a folder of their own
	ofUser := inSettings(disableAllHooks, filepath.Join(home, "settings.json"), filepath.Join(home, "config.json"))
	for i := range ofUser {
		ofUser[i].Unsure = true
	}
	return append(inSettings(disableAllHooks, paths...), ofUser...)
}

func opencodeSwitches(Folders) []Switch {
	return inEnvironment("OPENCODE_PURE", "OPENCODE_DISABLE_PROJECT_CONFIG")
}

func disableAllHooks(settings gjson.Result) string {
	if settings.Get("disableAllHooks").Type == gjson.True {
		return `"disableAllHooks": true`
	}
	return ""
}

func enablesHooks(path string) bool {
	return readSettings(path).Get("disableAllHooks").Type == gjson.False
}

// readSettings gives no settings for a file that is absent or broken.
func readSettings(path string) gjson.Result {
	text, err := hujson.Standardize([]byte(textOf(path)))
	if err != nil {
		return gjson.Result{}
	}
	return gjson.ParseBytes(text)
}

func inSettings(find func(gjson.Result) string, paths ...string) (found []Switch) {
	for _, path := range paths {
		if setting := find(readSettings(path)); setting != "" {
			found = append(found, Switch{Setting: setting, File: path})
		}
	}
	return found
}

func inEnvironment(names ...string) (found []Switch) {
	for _, name := range names {
		if value := os.Getenv(name); slices.Contains([]string{"1", "true", "yes", "on"}, strings.ToLower(value)) {
			found = append(found, Switch{Setting: name + "=" + value})
		}
	}
	return found
}

// systemFolder picks the place of the settings that an administrator gives all users.
func systemFolder(linux, macOS, windows string) string {
	switch runtime.GOOS {
	case "darwin":
		return macOS
	case "windows":
		return windows
	}
	return linux
}
