package install

import (
	"slices"
	"strings"

	"planhooks/runtime/hookmanager"
)

const (
	shebang = "#!/bin/sh\n"
	// On Windows, pre-commit runs a kept hook by its #! line, and finds no /bin/sh.
	envShebang = "#!/usr/bin/env sh\n"
	blockStart = "# planhooks: begin (planhooks uninstall --git removes this)"
	blockEnd   = "# planhooks: end"
)

const commitLines = "\t" + hookmanager.GateStaged + " </dev/null || exit 1\n"

// git lists the pushed refs on stdin, which can be read only once, so the
// here-document gives them back to the rest of the script.
const pushLines = `	planhooks_refs=$(cat)
	if [ -n "$planhooks_refs" ]; then
		printf '%s\n' "$planhooks_refs" | ` + hookmanager.GatePush + ` || exit 1
		exec <<-REFS
			$planhooks_refs
		REFS
	fi
`

// gitHook is one of git's hooks, and the shell lines that run `planhooks gate` in it.
type gitHook struct{ name, lines, advice string }

func gitHooks() []gitHook {
	return []gitHook{
		{hookmanager.Commit, commitLines, "`" + hookmanager.GateStaged + "`"},
		{hookmanager.Push, pushLines, "`" + hookmanager.GatePush + "` with the hook's stdin"},
	}
}

// block is for a script that git runs under the given names. Under several, the script must ask which hook it is.
func (h gitHook) block(names []string) string {
	body := ifOnPath(h.lines)
	if len(names) > 1 {
		body = "case ${0##*[/\\\\]} in\n"
		for _, hook := range gitHooks() {
			if slices.Contains(names, hook.name) {
				body += hook.name + "*)\n" + ifOnPath(hook.lines) + ";;\n"
			}
		}
		body += "esac\n"
	}
	return marked(body)
}

func marked(lines string) string { return blockStart + "\n" + lines + blockEnd + "\n" }

func ifOnPath(lines string) string {
	return "if command -v planhooks >/dev/null; then\n" + lines +
		"else\n\techo 'planhooks is not on PATH, so its rules are not checked.' >&2\nfi\n"
}

// withBlock puts the block first, since the hook may read its stdin, or end in an exec or an exit.
func withBlock(script, block string) string {
	first, rest := cutShebang(script)
	return first + block + rest
}

func cutShebang(script string) (first, rest string) {
	if !strings.HasPrefix(script, "#!") {
		return "", script
	}
	first, rest, _ = strings.Cut(script, "\n")
	return first + "\n", rest
}

// withoutBlock finds the block in either kind of line end, since git may convert a tracked hook.
func withoutBlock(script string) string {
	before, rest, _ := strings.Cut(script, blockStart)
	if _, after, found := strings.Cut(rest, blockEnd); found {
		_, after, _ = strings.Cut(after, "\n")
		return before + after
	}
	return script
}
