package stdlib

import (
	"bytes"
	"context"
	"errors"
	"os"
	"regexp"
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
		e.Invalidate()
	} else if ctx.Err() != nil {
		e.Stopped = line
	}
	return result, err
}

// NotAnOption gives a file's path in a form that no program takes for an option or a file of arguments.
func NotAnOption(path string) string {
	if strings.IndexAny(path, "-+@") == 0 {
		return "./" + path
	}
	return path
}

// Tail gives the end of a program's output. Each stream has half the room if it needs it, so that warnings
// on one do not hide the failure on the other.
func Tail(result proc.Result) string {
	// Masking comes before the cut, since half a secret is no longer recognised.
	clean := func(stream []byte) string { return secret.Mask(strings.TrimSpace(Uncoloured(stream))) }
	stdout, stderr := clean(result.Stdout), clean(result.Stderr)
	endBeside := func(text, other string) string {
		lines, size := tailLines, tailBytes
		if other != "" {
			lines, size = max(lines/2, lines-1-strings.Count(other, "\n")), max(size/2, size-len(other))
		}
		all := strings.Split(text[max(0, len(text)-size):], "\n")
		return strings.ToValidUTF8(strings.Join(all[max(0, len(all)-lines):], "\n"), "")
	}
	return strings.TrimSpace(endBeside(stdout, stderr) + "\n" + endBeside(stderr, stdout))
}

// Uncoloured gives a program's output without a terminal's escape codes.
func Uncoloured(output []byte) string {
	if bytes.IndexByte(output, '\x1b') >= 0 {
		output = regexp.MustCompile(`\x1b\[[0-?]*[ -/]*[@-~]`).ReplaceAll(output, nil)
	}
	return string(output)
}
