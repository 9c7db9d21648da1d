package cli

import (
	"context"
	"os"
	"slices"
	"strings"
	"unicode"

	"planhooks/runtime/cmdline"
	"planhooks/runtime/config"
	"planhooks/runtime/event"
)

func completionCommand() *cmdline.Command {
	return &cmdline.Command{
		Name:      "completion",
		Usage:     "print the script that completes commands in bash, zsh, fish or pwsh",
		ArgsUsage: "SHELL",
		Choices:   cmdline.Shells,
		Description: examples(
			"source <(planhooks completion bash)",
			"autoload -U compinit && compinit; source <(planhooks completion zsh)",
			"planhooks completion fish | source",
			"planhooks completion pwsh > planhooks.ps1; . ./planhooks.ps1"),
		Action: runCompletion,
	}
}

func runCompletion(_ context.Context, command *cmdline.Command) error {
	script, err := cmdline.Script(strings.Join(command.Args, " "))
	if err != nil {
		return command.Misuse("name a shell: bash, zsh, fish or pwsh")
	}
	_, err = os.Stdout.Write(script)
	return err
}

// hostEvents lists the events that a host raises, which leaves out commits and pushes.
func hostEvents() []string {
	return slices.DeleteFunc(event.Names(), func(name string) bool { return event.PhaseOf(name) == event.BeforeCommit })
}

// ruleNames lists the built-in rules and those of the manifests. The shell expands
// what it is offered, so a name that is more than a plain word is left out.
func ruleNames() []string {
	names := config.BuiltinNames()
	if w, err := nearest(); err == nil {
		for _, rule := range w.Config.Rules {
			if !slices.Contains(names, rule.Name) && !strings.ContainsFunc(rule.Name, isSpecial) {
				names = append(names, rule.Name)
			}
		}
	}
	return names
}

func isSpecial(c rune) bool {
	return !unicode.IsLetter(c) && !unicode.IsDigit(c) && !strings.ContainsRune("-_.", c)
}
