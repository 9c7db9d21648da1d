package proc

import (
	"slices"
	"strings"

	"planhooks/stdlib/anyof"
)

// WithoutAgentKeys drops the credentials that coding agents hand to their hooks.
func WithoutAgentKeys(env []string) []string {
	return slices.DeleteFunc(slices.Clone(env), func(entry string) bool {
		name, _, _ := strings.Cut(strings.ToUpper(entry), "=")
		return isAgentKey(name)
	})
}

func isAgentKey(name string) bool {
	switch name {
	case "GH_TOKEN", "GITHUB_TOKEN", "AWS_BEARER_TOKEN_BEDROCK", "ANTHROPIC_CUSTOM_HEADERS", "OPENCODE_CONFIG_CONTENT":
		return true
	}
	vendor, _, _ := strings.Cut(name, "_")
	switch vendor {
	case "ANTHROPIC", "CLAUDE", "OPENAI", "CODEX", "GEMINI", "GOOGLE", "COPILOT", "CURSOR", "OPENCODE":
		return anyof.Part(name, "KEY", "TOKEN", "SECRET", "PASSWORD", "CREDENTIALS")
	}
	return strings.HasSuffix(name, "_API_KEY")
}

// WithoutGitHookEnv keeps a test that runs git from changing the commit in progress.
func WithoutGitHookEnv(env []string) []string {
	return slices.DeleteFunc(slices.Clone(env), func(entry string) bool {
		name, _, _ := strings.Cut(entry, "=")
		return anyof.Word(name, "GIT_DIR GIT_INDEX_FILE GIT_WORK_TREE GIT_PREFIX")
	})
}
