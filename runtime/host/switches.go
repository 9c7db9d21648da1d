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
}

func claudeSwitches(_, _ string) []Switch {
	dir := systemFolder("/etc/claude-code", "/Library/Application Support/ClaudeCode", `C:\Program Files\ClaudeCode`)
	managed, _ := filepath.Glob(filepath.Join(dir, "managed-settings.d", "*.json"))
	managed = append(managed, filepath.Join(dir, "managed-settings.json"))
	onlyManaged := func(settings gjson.Result) string {
		if settings.Get("allowManagedHooksOnly").Bool() {
			return `"allowManagedHooksOnly": true`
		}
		return disableAllHooks(settings)
	}
	return append(inSettings(onlyManaged, managed...), inEnvironment("CLAUDE_CODE_SIMPLE", "CLAUDE_CODE_SAFE_MODE")...)
}

func codexSwitches(root, userDir string) (found []Switch) {
	system := systemFolder("/etc/codex", "/etc/codex", `C:\ProgramData\OpenAI\Codex`)
	ours := []string{filepath.Join(root, agents.Codex.ProjectFile), filepath.Join(userDir, agents.Codex.UserFile)}
	for _, file := range []string{
		filepath.Join(root, ".codex", "config.toml"), filepath.Join(userDir, "config.toml"),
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
				found = append(found, Switch{feature + " = false under [features]", file})
			}
		}
		if config.OnlyManaged {
			found = append(found, Switch{"allow_managed_hooks_only = true", file})
		}
		for _, key := range slices.Sorted(maps.Keys(config.Hooks.State)) {
			if config.Hooks.State[key]["enabled"] == false && slices.ContainsFunc(ours, func(hooks string) bool { return namesOurHook(key, hooks) }) {
				found = append(found, Switch{fmt.Sprintf("enabled = false under [hooks.state.%q]", key), file})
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

func geminiSwitches(_, _ string) []Switch {
	dir := systemFolder("/etc/gemini-cli", "/Library/Application Support/GeminiCli", `C:\ProgramData\gemini-cli`)
	system := cmp.Or(os.Getenv("GEMINI_CLI_SYSTEM_SETTINGS_PATH"), filepath.Join(dir, "settings.json"))
	defaults := cmp.Or(os.Getenv("GEMINI_CLI_SYSTEM_DEFAULTS_PATH"), filepath.Join(filepath.Dir(system), "system-defaults.json"))
	return inSettings(geminiSwitch, system, defaults)
}

// copilotSwitches includes Claude Code's settings, whose switch turns off Copilot's own hooks too.
func copilotSwitches(root, userDir string) []Switch {
	var paths []string
	for _, name := range []string{
		".github/copilot/settings.json", ".github/copilot/settings.local.json", agents.Claude.ProjectFile, agents.Claude.LocalFile,
	} {
		paths = append(paths, filepath.Join(root, name))
	}
	home := filepath.Dir(userDir) // the user's hooks have a folder of their own
	return inSettings(disableAllHooks, append(paths, filepath.Join(home, "settings.json"), filepath.Join(home, "config.json"))...)
}

func opencodeSwitches(_, _ string) []Switch {
	return inEnvironment("OPENCODE_PURE", "OPENCODE_DISABLE_PROJECT_CONFIG")
}

func inSettings(find func(gjson.Result) string, paths ...string) (found []Switch) {
	for _, path := range paths {
		if text, err := hujson.Standardize([]byte(textOf(path))); err == nil {
			if setting := find(gjson.ParseBytes(text)); setting != "" {
				found = append(found, Switch{setting, path})
			}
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
