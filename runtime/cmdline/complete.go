package cmdline

import (
	"embed"
	"io"
	"slices"
	"strings"
)

// The scripts run the words before the cursor, the word under it if that starts with a dash, and then this flag.
const completeFlag = "--generate-shell-completion"

//go:embed scripts
var scripts embed.FS

// Shells lists the shells that have a completion script.
func Shells() []string { return []string{"bash", "zsh", "fish", "pwsh"} }

// Script gives a shell's completion script.
func Script(shell string) ([]byte, error) { return scripts.ReadFile("scripts/" + shell) }

// complete writes what may follow args, as lines of WORD or WORD:DESCRIPTION. Given none, the scripts offer files.
func (c *Command) complete(out io.Writer, args []string) error {
	var offers []string
	last, choices := "", c.Choices
	if len(args) > 0 {
		last = args[len(args)-1]
	}
	switch at := slices.IndexFunc(c.Flags, func(f Flag) bool { return dashed(f.Name) == last }); {
	case at >= 0 && c.Flags[at].Value != "":
		choices = c.Flags[at].Choices
	case at < 0 && strings.HasPrefix(last, "-"):
		choices = nil
		for _, f := range c.allFlags() {
			if strings.HasPrefix(dashed(f.Name), last) {
				offers = append(offers, dashed(f.Name)+":"+f.Usage)
			}
		}
	case len(args) == 0:
		for _, inner := range c.Commands {
			offers = append(offers, inner.Name+":"+inner.Usage)
		}
	}
	if choices != nil {
		offers = append(offers, choices()...)
	}
	_, err := io.WriteString(out, strings.Join(append(offers, ""), "\n"))
	return err
}
