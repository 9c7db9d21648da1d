package rules

import "planhooks/stdlib/files"

const (
	edits = "Write|Edit|Bash"
	// Seconds for a rule that reads a commit, which may be large.
	commitTimeout = 15
)

// Builtins lists the rules in the order in which init writes them.
var Builtins = []Builtin{
	{
		Name: "planning-ripple", Preset: "planning", On: []string{"PostToolUse"}, Matcher: edits,
		Paths: []string{"**/*.{[mM][dD],markdown,mdx}"},
	},
	{
		Name: "pre-build-context-check", Preset: "planning", On: []string{"PreToolUse"}, Matcher: edits,
		Paths: files.Code, Commands: buildCommands, Match: "any",
	},
	{
		Name: "planning-drift-check", Preset: "planning", On: []string{"PostToolUse", "PreCommit"}, Matcher: edits,
		Paths: files.Code, OnError: "warn",
	},
	{
		Name: "auto-approve-da-session", Preset: "analysis", On: []string{"PreToolUse", "PermissionRequest"}, Matcher: edits,
		Paths: []string{".{agents,claude}/sessions/{__da_live__,exploration-cache,da-*}/**"},
		// These change no file, so paths alone would miss them.
		Commands: []string{"mkdir", "rm", "cat *sessions*", "ls *sessions*"}, Match: "any", OnError: "warn",
	},
	{Name: "scope-gate", Preset: "lanes", On: []string{"UserPromptSubmit"}},
	{
		Name: "ruff-on-edit", Preset: "lanes", On: []string{"PostToolUse"}, Matcher: edits,
		Paths: []string{"**/*.py"}, Timeout: 15, Repeat: "always",
	},
	{Name: "blast-radius-check", Preset: "lanes", On: []string{"PostToolUse"}, Matcher: edits, Paths: files.Code},
	{
		Name: "render-plan-on-write", Preset: "lanes", On: []string{"PostToolUse"}, Matcher: edits,
		Paths: []string{"specs/{*,????-??-??/*}/[Pp][Ll][Aa][Nn].[Mm][Dd]"},
	},
	{Name: "check-untracked-py", Preset: "lanes", On: []string{"PreCommit", "PrePush"}, Timeout: commitTimeout},
	{
		Name: "commit-quality-gate", Preset: "lanes", On: []string{"PreCommit", "PrePush"}, OnAsWritten: []string{"PreCommit"},
		Timeout: 120,
	},
	{Name: "risk-corroboration", Preset: "lanes", On: []string{"PreCommit"}, Timeout: commitTimeout, TracksDecisions: true},
	{
		Name: "escalation-gate", Preset: "lanes", On: []string{"PreToolUse", "PreCommit", "UserPromptSubmit", "Stop"},
		OnAsWritten: []string{"PreToolUse", "PreCommit"}, Matcher: edits,
		Paths: []string{"**"}, Commands: []string{"planhooks decide"}, Match: "any", Timeout: commitTimeout, TracksDecisions: true,
	},
	{Name: "branch-guard", Preset: "lanes", On: []string{"PreCommit"}, OnError: "warn"},
	{Name: "branch-isolation-guard", Preset: "lanes", On: []string{"PreToolUse"}, Matcher: edits, Paths: files.Code},
	{Name: "session-knowledge", Preset: "lanes", On: []string{"SessionStart"}, OnError: "warn", Repeat: "always"},
	{Name: "state-breadcrumb", Preset: "lanes", On: []string{"SessionEnd"}, OnError: "warn"},
	{
		Name: "self-protect", Preset: "lanes", On: []string{"PreToolUse"}, Matcher: edits,
		Paths: hookFiles, Commands: hookBypasses, Match: "any",
	},
}

var buildCommands = []string{
	"make", "ninja", "cmake --build", "ctest", "bazel build", "bazel test", "just build", "just test",
	"go build", "go test", "go run", "cargo build", "cargo test", "cargo check", "cargo run", "cargo nextest",
	"npm test", "npm run build*", "npm run test*", "pnpm build", "pnpm test", "pnpm run build*", "pnpm run test*",
	"yarn build", "yarn test", "yarn run build*", "yarn run test*", "bun test", "bun run build*", "bun run test*",
	"deno test", "tsc", "jest", "vitest", "vite build", "next build", "playwright test",
	"pytest", "unittest", "tox", "nox", "mvn", "mvnw", "gradle", "gradlew", "dotnet build", "dotnet test",
	"rspec", "rake test", "rails test", "phpunit", "mix test", "swift build", "swift test", "xcodebuild",
}

const lefthookFiles = "{,-local}.{yml,yaml,toml,json,jsonc}"

// Any Lua file may be a rule's script; the rule itself looks closer.
var hookFiles = []string{
	"**/planhooks.toml", "**/planhooks.local.toml", "!" + NoProjects + "/planhooks*.toml", ".git/{,modules/**/}{hooks/**,config}",
	".claude/settings*.json", ".claude/hooks/**", ".codex/{hooks.json,config.toml}", ".gemini/settings.json", ".cursor/hooks.json",
	".github/hooks/**", ".github/copilot/settings*.json", ".opencode/plugins/**",
	".husky/**", ".huskyrc*", ".githooks/**", ".pre-commit-config.{yaml,yml}", "prek.toml",
	"lefthook" + lefthookFiles, ".lefthook" + lefthookFiles, ".config/lefthook" + lefthookFiles, ".lefthook{,-local}/**",
	"~/{.huskyrc,.config/husky/init.sh,.gitconfig,.config/git/config}",
	"/**/*.lua", "/**/planhooks/{planhooks.toml,trust/*.json}",
	"~/{.claude/settings.json,.codex/hooks.json,.codex/config.toml,.gemini/settings.json,.cursor/hooks.json}",
	"~/{.copilot/hooks,.config/opencode/plugins}/**",
}

// git takes core.hooksPath in any letter case; the * covers the two that people write.
var hookBypasses = []string{
	"planhooks trust", "planhooks uninstall", "planhooks init", "planhooks rules new", "planhooks rules eject", "planhooks gate --trust",
	"git --no-verify", "git commit -n", "git -c core.hooks*ath=*",
	"git config core.hooks*ath *", "git config --unset* core.hooks*ath", "git config unset core.hooks*ath",
	"git --config-env=core.hooks*ath=*", "git -c hook.*", "GIT_CONFIG_KEY_*=core.hooks*ath git", "GIT_CONFIG_KEY_*=hook.* git",
	"GIT_CONFIG_KEY_*=include* git", "GIT_CONFIG_PARAMETERS=*hook* git",
	"GIT_CONFIG_GLOBAL=* git", "GIT_CONFIG_SYSTEM=* git", "GIT_CONFIG_NOSYSTEM=* git",
	"HUSKY=0 git", "HUSKY_SKIP_HOOKS=* git", "SKIP=* git", "PREK_SKIP=* git",
	"LEFTHOOK=0 git", "LEFTHOOK=false git", "LEFTHOOK_EXCLUDE=* git", "LEFTHOOK_CONFIG=* git", "LEFTHOOK_BIN=* git",
	"husky uninstall", "husky init", "lefthook uninstall", "lefthook install", "pre-commit uninstall", "prek uninstall",
	"pre-commit install -f", "pre-commit install --overwrite",
}
