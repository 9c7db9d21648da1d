package stdlib

import (
	"context"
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
		Stdin: strings.NewReader(lua.LVAsString(settings.RawGetString("stdin"))),
	}
	if paths, ok := textList(settings.RawGetString("files")); ok {
		command.Argv = append(command.Argv, mapped(paths, NotAnOption)...)
	} else if settings.RawGetString("files") != lua.LNil {
		c.Check(errors.New("files must be a list of strings"))
	}
	if env, ok := settings.RawGetString("env").(*lua.LTable); ok && env.Len() == 0 {
		env.ForEach(func(name, value lua.LValue) { command.Env = append(command.Env, name.String()+"="+value.String()) })
	} else if settings.RawGetString("env") != lua.LNil {
		c.Check(errors.New(`env must be a table such as { NAME = "value" }`))
	}
	c.permit(RunPrograms, strings.Join(command.Argv, " "))
	if lua.LVAsBool(settings.RawGetString("scratch")) {
		scratch, err := os.MkdirTemp("", "planhooks-scratch-")
		c.Check(err)
		defer os.RemoveAll(scratch)
		command.Env = append(command.Env, "PLANHOOKS_SCRATCH="+scratch)
	}
	result, err := c.RunProgram(c.Context(), command)
	c.Check(err)
	return Record{
		{"ok", result.Status == 0},
		{"status", result.Status},
		{"stdout", lua.LString(result.Stdout)},
		{"stderr", lua.LString(result.Stderr)},
		{"tail", lua.LString(Tail(result))},
		{"truncated", result.Truncated},
	}
}

// RunProgram runs a rule's program, the project's own copy if there is one. The command's Env is added to the hook's.
func (e *Env) RunProgram(ctx context.Context, command proc.Command) (proc.Result, error) {
	line := strings.Join(command.Argv, " ")
	command.Env = append(proc.WithoutAgentKeys(proc.WithoutGitHookEnv(os.Environ())), command.Env...)
	if path, _ := e.Which(ctx, command.Argv[0], command.Dir); path != "" {
		command.Argv = append([]string{path}, command.Argv[1:]...)
	}
	result, err := proc.Run(ctx, command)
	if err == nil {
		e.Wrote()
	} else if ctx.Err() != nil {
		e.Stopped = line
	}
	return result, err
}

// NotAnOption gives a file's path in a form that no program takes for an option or a file of arguments.
func NotAnOption(path string) string {
	if strings.HasPrefix(path, "-") || strings.HasPrefix(path, "@") {
		return "./" + path
	}
	return path
}

// Tail gives the end of a program's output. It masks before it cuts, since half a secret is no longer recognised.
func Tail(result proc.Result) string {
	output := string(result.Stdout) + string(result.Stderr)
	lines := strings.Split(secret.Mask(strings.TrimSpace(output)), "\n")
	end := strings.Join(lines[max(0, len(lines)-tailLines):], "\n")
	return strings.ToValidUTF8(end[max(0, len(end)-tailBytes):], "")
}
