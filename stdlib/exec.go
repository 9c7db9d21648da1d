package stdlib

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"planhooks/stdlib/files"
	"planhooks/stdlib/proc"
	"planhooks/stdlib/secret"
)

const (
	tailLines = 30
	tailBytes = 4000
)

var execFunctions = []Function{
	{"run", runProgram},
	{"which", func(c *Call) any { return orNil(c.which(c.text(1))) }},
}

// which prefers the project's own tools, since a hook runs in no virtual environment.
func (c *Call) which(program string) string {
	places := []string{files.Absolute(c.Root, program)}
	if !strings.ContainsAny(program, `/\`) {
		places = nil
		for _, folder := range []string{".venv/bin", ".venv/Scripts", "node_modules/.bin"} {
			places = append(places, filepath.Join(c.Root, folder, program))
		}
		places = append(places, program)
	}
	for _, place := range places {
		if path, err := exec.LookPath(place); err == nil {
			return path
		}
	}
	return ""
}

func runProgram(c *Call) any {
	if c.ls.Get(1).Type() != lua.LTTable || len(c.texts(1)) == 0 {
		c.refuse(1, `a list of words such as { "go", "vet" }`)
	}
	settings := c.settings(2, "files", "stdin", "env", "dir")
	command := proc.Command{
		Argv:  c.texts(1),
		Dir:   files.Absolute(c.Root, lua.LVAsString(settings.RawGetString("dir"))),
		Env:   proc.WithoutAgentKeys(withoutGitHookEnv(os.Environ())),
		Stdin: strings.NewReader(lua.LVAsString(settings.RawGetString("stdin"))),
	}
	if paths, ok := textList(settings.RawGetString("files")); ok {
		command.Argv = append(command.Argv, mapped(paths, notAnOption)...)
	}
	if env, ok := settings.RawGetString("env").(*lua.LTable); ok {
		env.ForEach(func(name, value lua.LValue) { command.Env = append(command.Env, name.String()+"="+value.String()) })
	}
	c.permit(RunPrograms, strings.Join(command.Argv, " "))
	if path := c.which(command.Argv[0]); path != "" {
		command.Argv[0] = path
	}
	result, err := proc.Run(c.Context(), command)
	c.Check(err)
	c.Wrote()
	return Record{
		{"ok", result.Status == 0},
		{"status", result.Status},
		{"stdout", lua.LString(result.Stdout)},
		{"stderr", lua.LString(result.Stderr)},
		{"tail", lua.LString(tail(string(result.Stdout) + string(result.Stderr)))},
		{"truncated", result.Truncated},
	}
}

// withoutGitHookEnv keeps a test that runs git from changing the commit in progress.
func withoutGitHookEnv(env []string) []string {
	return slices.DeleteFunc(env, func(entry string) bool {
		name, _, _ := strings.Cut(entry, "=")
		return name == "GIT_DIR" || name == "GIT_INDEX_FILE" || name == "GIT_WORK_TREE" || name == "GIT_PREFIX"
	})
}

func notAnOption(path string) string {
	if strings.HasPrefix(path, "-") || strings.HasPrefix(path, "@") {
		return "./" + path
	}
	return path
}

// tail masks before it cuts, since half a secret is no longer recognised.
func tail(output string) string {
	lines := strings.Split(secret.Mask(strings.TrimSpace(output)), "\n")
	end := strings.Join(lines[max(0, len(lines)-tailLines):], "\n")
	return strings.ToValidUTF8(end[max(0, len(end)-tailBytes):], "")
}
