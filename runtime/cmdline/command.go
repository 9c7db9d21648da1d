// Package cmdline gives the standard flag package subcommands, help and shell
// completion. The libraries that do so link text/template or net, and either
// slows the start of every hook.
package cmdline

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"planhooks/stdlib/spelling"
)

// A Command is the program or one of its subcommands.
type Command struct {
	Name        string
	Usage       string // one line, for the list of commands
	Description string
	ArgsUsage   string          // without it, the command takes no arguments
	Choices     func() []string // what a shell offers for an argument; without it, files
	Flags       []Flag
	Commands    []*Command
	Action      func(context.Context, *Command) error

	Args   []string // the arguments that are no flags, once Run has parsed them
	parent *Command
	given  map[string][]string
}

// A Flag may stand before or after the arguments.
type Flag struct {
	Name    string
	Short   string
	Value   string // what the help calls its value; without it, the flag is a switch
	Usage   string
	Default string
	Choices func() []string // what a shell offers for the value; without it, files
}

// Run runs the subcommand that args name. Help and completions go to out.
func (c *Command) Run(ctx context.Context, args []string, out io.Writer) error {
	if len(args) > 0 && args[0] == "help" && c.parent == nil {
		args = append(slices.Clone(args[1:]), "--help")
	}
	if len(args) > 0 {
		if at := slices.IndexFunc(c.Commands, func(inner *Command) bool { return inner.Name == args[0] }); at >= 0 {
			c.Commands[at].parent = c
			return c.Commands[at].Run(ctx, args[1:], out)
		}
	}
	if last := len(args) - 1; last >= 0 && args[last] == completeFlag {
		return c.complete(out, args[:last])
	}
	err := c.parse(args)
	switch {
	case len(c.Args) > 0 && c.ArgsUsage == "" && len(c.Commands) > 0:
		return spelling.Unknown("command", c.Args[0], c.commandNames())
	case errors.Is(err, flag.ErrHelp):
		return c.Help(out)
	case err != nil:
		return c.Misuse(err.Error())
	case len(c.Args) > 0 && c.ArgsUsage == "":
		return c.Misuse(fmt.Sprintf("unexpected argument %q", c.Args[0]))
	}
	return c.Action(ctx, c)
}

func (c *Command) parse(args []string) error {
	set := flag.NewFlagSet(c.Name, flag.ContinueOnError)
	set.SetOutput(io.Discard)
	c.given = map[string][]string{}
	for _, f := range c.Flags {
		define, keep := set.Func, func(value string) error {
			if _, err := strconv.ParseBool(value); err != nil && f.Value == "" {
				return errors.New("it takes no value")
			}
			c.given[f.Name] = append(c.given[f.Name], value)
			return nil
		}
		if f.Value == "" {
			define = set.BoolFunc
		}
		define(f.Name, "", keep)
		if f.Short != "" {
			define(f.Short, "", keep)
		}
	}
	// The flag package stops at each argument, and for good at "--".
	for len(args) > 0 {
		if err := set.Parse(args); err != nil {
			return err
		}
		rest, count := set.Args(), min(1, set.NArg())
		if parsed := len(args) - len(rest); parsed > 0 && args[parsed-1] == "--" {
			count = len(rest)
		}
		c.Args, args = append(c.Args, rest[:count]...), rest[count:]
	}
	return nil
}

func (c *Command) commandNames() (names []string) {
	for _, inner := range c.Commands {
		names = append(names, inner.Name)
	}
	return names
}

func (c *Command) fullName() string {
	if c.parent == nil {
		return c.Name
	}
	return c.parent.fullName() + " " + c.Name
}

// Misuse is the error for a wrong command line: one line, not the whole help.
func (c *Command) Misuse(fault string) error {
	return fmt.Errorf("%s (see `%s --help`)", fault, c.fullName())
}

// Given lists those of the named flags that the command line has.
func (c *Command) Given(names ...string) []string {
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !c.IsSet(name) })
}

// IsSet reports whether the command line has the flag.
func (c *Command) IsSet(name string) bool { return len(c.given[name]) > 0 }

// Strings gives all values of a flag that may be repeated, or hold a list with commas.
func (c *Command) Strings(name string) []string {
	return strings.FieldsFunc(strings.Join(c.given[name], ","), func(r rune) bool { return r == ',' })
}

// String gives a flag's last value, or its default.
func (c *Command) String(name string) string {
	if values := c.given[name]; len(values) > 0 {
		return values[len(values)-1]
	}
	return c.Flags[slices.IndexFunc(c.Flags, func(f Flag) bool { return f.Name == name })].Default
}

// Bool reports whether a switch is on.
func (c *Command) Bool(name string) bool {
	on, _ := strconv.ParseBool(c.String(name)) // parse has refused other values
	return on
}

// Number gives the value of a flag that must be a number from 0 to most. Absent, it is 0.
func (c *Command) Number(name string, most float64) (float64, error) {
	number, err := strconv.ParseFloat(cmp.Or(c.String(name), "0"), 64)
	if err != nil || !(number >= 0 && number <= most) {
		return 0, c.Misuse(fmt.Sprintf("%s takes a number from 0 to %.0f, not %q", dashed(name), most, c.String(name)))
	}
	return number, nil
}

func dashed(name string) string {
	if len(name) == 1 {
		return "-" + name
	}
	return "--" + name
}
