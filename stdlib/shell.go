package stdlib

import (
	"slices"
	"strings"

	"planhooks/stdlib/files"
	"planhooks/stdlib/shell"
)

var shellFunctions = []Function{
	{"commands", func(c *Call) any {
		if c.Script == nil {
			return []Record{}
		}
		commands := c.Script.Commands
		if c.has(1) {
			patterns := c.texts(1)
			commands = slices.DeleteFunc(slices.Clone(commands), func(command shell.Command) bool { return !shell.Match(patterns, command) })
		}
		return c.DescribeCommands(commands)
	}},
	{"plain", func(c *Call) any { return c.Script != nil && c.Script.OnlyFileCommands() }},
	{"losses", findLosses},
	{"save_losses", saveLosses},
	{"rewrites", findRewrites},
}

// DescribeCommands gives commands as Lua sees them.
func (e *Env) DescribeCommands(commands []shell.Command) []Record {
	inRepo := func(path string) string {
		path, _ = e.Path(files.Resolve(path))
		return path
	}
	return mapped(commands, func(command shell.Command) Record {
		subcommand, _ := command.Subcommand()
		return Record{
			{"program", command.Program},
			{"subcommand", subcommand},
			{"args", shell.Texts(command.Args)},
			{"stdin", Lazy(func(*Call) any {
				if command.Stdin == nil {
					return nil
				}
				return command.Stdin.Text
			})},
			{"env", Lazy(func(*Call) any {
				variables := map[string]any{}
				for _, entry := range command.Env {
					name, value, _ := strings.Cut(entry, "=")
					variables[name] = value
				}
				return variables
			})},
			{"dir", Lazy(func(*Call) any { return inRepo(command.Dir) })},
			{"reads", Lazy(func(*Call) any { return mapped(command.Reads, inRepo) })},
			{"writes", Lazy(func(*Call) any {
				return mapped(command.Writes, func(write shell.Write) string { return inRepo(write.Path) })
			})},
		}
	})
}
