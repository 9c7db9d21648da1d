package testscripts

import "fmt"

// hostUnderTest is a client with the tool calls that its models make.
type hostUnderTest struct {
	name   string // as in `planhooks install --host`
	client agentClient
	shell  func(command string) toolCall
	write  func(path string) toolCall // nil if files change by patch only
	// patchClient has a model that is offered patch, if the host has such a tool.
	patchClient agentClient
	patch       func(text string) toolCall
}

func otherHosts() []hostUnderTest {
	freeFormPatch := func(text string) toolCall { return toolCall{"apply_patch", text} }
	bash := func(command string) toolCall {
		return toolCall{"bash", object{"command": command, "description": "Run"}}
	}
	return []hostUnderTest{
		{
			name: "codex", client: codexCLI(), patchClient: codexCLI(), patch: freeFormPatch,
			shell: func(command string) toolCall { return toolCall{"exec_command", object{"cmd": command}} },
		},
		{
			name: "gemini", client: geminiCLI(),
			shell: func(command string) toolCall { return toolCall{"run_shell_command", object{"command": command}} },
			write: func(path string) toolCall { return toolCall{"write_file", object{"file_path": path, "content": "x\n"}} },
		},
		{
			name: "copilot", client: copilotCLI("mock"), shell: bash, patchClient: copilotCLI("gpt-5.4"), patch: freeFormPatch,
			write: func(path string) toolCall { return toolCall{"create", object{"path": path, "file_text": "x\n"}} },
		},
		{
			name: "opencode", client: openCode("mock"), shell: bash, patchClient: openCode("gpt-5"),
			write: func(path string) toolCall { return toolCall{"write", object{"filePath": path, "content": "x\n"}} },
			patch: func(text string) toolCall { return toolCall{"apply_patch", object{"patchText": text}} },
		},
	}
}

// Each client below approves every tool and trusts the scratch repo's hooks, so
// that whatever stops a call is planhooks.

func codexCLI() agentClient {
	return agentClient{".bin/codex", openAIResponses, func(repo *scratchRepo, url string) (args, env []string) {
		repo.put("../home/.codex/config.toml", fmt.Sprintf(`model = "gpt-5.5"
model_provider = "mock"
model_providers.mock = { name = "mock", base_url = "%s/v1", env_key = "MOCK_KEY", wire_api = "responses" }
projects.%q.trust_level = "trusted"
check_for_update_on_startup = false
analytics.enabled = false
features = { plugins = false, apps = false }
`, url, repo.root))
		return []string{"exec", "--dangerously-bypass-hook-trust", "--sandbox", "danger-full-access", "hello"}, []string{"MOCK_KEY=dummy"}
	}}
}

func geminiCLI() agentClient {
	return agentClient{".bin/gemini", geminiContent, func(repo *scratchRepo, url string) (args, env []string) {
		repo.put("../home/.gemini/settings.json", toJSON(object{
			"security":  object{"auth": object{"selectedType": "gemini-api-key"}},
			"privacy":   object{"usageStatisticsEnabled": false},
			"telemetry": object{"enabled": false},
			"general":   object{"enableAutoUpdate": false, "enableAutoUpdateNotification": false},
		}))
		return []string{"--approval-mode", "yolo", "--model", "gemini-2.5-pro", "--prompt=hello"},
			[]string{"GOOGLE_GEMINI_BASE_URL=" + url, "GEMINI_API_KEY=dummy", "GEMINI_CLI_TRUST_WORKSPACE=true"}
	}}
}

func copilotCLI(model string) agentClient {
	return agentClient{".bin/copilot", chatCompletions, func(_ *scratchRepo, url string) (args, env []string) {
		return []string{"-p", "hello"}, []string{
			"COPILOT_PROVIDER_BASE_URL=" + url + "/v1", "COPILOT_PROVIDER_API_KEY=dummy", "COPILOT_MODEL=" + model,
			"COPILOT_ALLOW_ALL=true", "COPILOT_OFFLINE=true", "COPILOT_AUTO_UPDATE=false",
		}
	}}
}

// openCode is run from its platform's package, since its launcher needs an install script.
func openCode(model string) agentClient {
	return agentClient{"opencode-linux-x64-baseline/bin/opencode", chatCompletions, func(_ *scratchRepo, url string) (args, env []string) {
		provider := object{
			"npm": "@ai-sdk/openai-compatible", "models": object{model: object{}},
			"options": object{"baseURL": url + "/v1", "apiKey": "dummy"},
		}
		config := object{
			"provider": object{"mock": provider}, "enabled_providers": []string{"mock"},
			"model": "mock/" + model, "share": "disabled",
		}
		return []string{"run", "hello"}, []string{
			"OPENCODE_CONFIG_CONTENT=" + toJSON(config),
			"OPENCODE_DISABLE_AUTOUPDATE=true", "OPENCODE_DISABLE_MODELS_FETCH=true", "OPENCODE_DISABLE_LSP_DOWNLOAD=true",
			"npm_config_offline=true", // or it waits a minute to install packages for plugins
		}
	}}
}
