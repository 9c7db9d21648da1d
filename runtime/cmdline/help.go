package cmdline

import (
	"fmt"
	"io"
	"strings"
	"text/tabwriter"
)

// Help writes what the command does, its subcommands and its flags.
func (c *Command) Help(out io.Writer) error {
	page := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprintf(page, "%s - %s\n\nUsage:\n", c.fullName(), c.Usage)
	if c.ArgsUsage != "" || len(c.Commands) == 0 {
		fmt.Fprintln(page, " ", strings.TrimSpace(c.fullName()+" [flags] "+c.ArgsUsage))
	}
	if len(c.Commands) > 0 {
		fmt.Fprintf(page, "  %s COMMAND ...\n\nCommands:\n", c.fullName())
	}
	for _, inner := range c.Commands {
		fmt.Fprintf(page, "  %s\t%s\n", inner.Name, inner.Usage)
	}
	fmt.Fprint(page, "\nFlags:\n")
	for _, f := range c.allFlags() {
		names, usage := dashed(f.Name), f.Usage
		if f.Short != "" {
			names += ", " + dashed(f.Short)
		}
		if f.Default != "" {
			usage += " (default " + f.Default + ")"
		}
		fmt.Fprintf(page, "  %s\t%s\n", strings.TrimSpace(names+" "+f.Value), usage)
	}
	fmt.Fprintf(page, "\n%s\n", c.Description)
	return page.Flush()
}

// allFlags adds the flag that the flag package knows by itself.
func (c *Command) allFlags() []Flag {
	return append(c.Flags[:len(c.Flags):len(c.Flags)], Flag{Name: "help", Short: "h", Usage: "show this help"})
}
