package stdlib

import (
	"errors"
	"os"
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
	{"which", findProgram},
}

func findProgram(c *Call) any {
	path, project := c.Which(c.Context(), c.text(1), c.textOr(2, "."))
	if !c.has(2) {
		return orNil(path)
	}
	return results{orNil(path), orNil(project)}
}

func runProgram(c *Call) any {
	if c.ls.Get(1).Type() != lua.LTTable || len(c.texts(1)) == 0 {
		c.refuse(1, `a list of words such as { "go", "vet" }`)
	}
	settings := c.settings(2, "files", "stdin", "env", "dir", "scratch")
	command := proc.Command{
		Argv:  c.texts(1),
		Dir:   files.Absolute(c.Root, lua.LVAsString(settings.RawGetString("dir"))),
		Env:   proc.WithoutAgentKeys(proc.WithoutGitHookEnv(os.Environ())),
		Stdin: strings.NewReader(lua.LVAsString(settings.RawGetString("stdin"))),
	}
	if paths, ok := textList(settings.RawGetString("files")); ok {
		command.Argv = append(command.Argv, mapped(paths, notAnOption)...)
	} else if settings.RawGetString("files") != lua.LNil {
		c.Check(errors.New("files must be a list of strings"))
	}
	if env, ok := settings.RawGetString("env").(*lua.LTable); ok && env.Len() == 0 {
		env.ForEach(func(name, value lua.LValue) { command.Env = append(command.Env, name.String()+"="+value.String()) })
	} else if settings.RawGetString("env") != lua.LNil {
		c.Check(errors.New(`env must be a table such as { NAME = "value" }`))
	}
	line := strings.Join(command.Argv, " ")
	c.permit(RunPrograms, line)
	if path, _ := c.Which(c.Context(), command.Argv[0], command.Dir); path != "" {
		command.Argv[0] = path
	}
	if lua.LVAsBool(settings.RawGetString("scratch")) {
		scratch, err := os.MkdirTemp("", "planhooks-scratch-")
		c.Check(err)
		defer os.RemoveAll(scratch)
		command.Env = append(command.Env, "PLANHOOKS_SCRATCH="+scratch)
	}
	result, err := proc.Run(c.Context(), command)
	if err != nil && c.Context().Err() != nil {
		c.Stopped = line
	}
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
