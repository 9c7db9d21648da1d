package cli

import (
	"context"
	"errors"
	"os"
	"slices"
	"strings"
	"unicode"

	"github.com/urfave/cli/v3"

	"planhooks/runtime/config"
	"planhooks/runtime/event"
	"planhooks/runtime/host"
)

// showCompletion lists the library's completion command in the help.
func showCompletion(command *cli.Command) {
	command.Hidden, command.Usage = false, "print the script that completes commands in bash, zsh, fish or pwsh"
	command.Description = "In bash this needs the bash-completion package, and in zsh compinit.\n\n" + examples(
		"source <(planhooks completion bash)",
		"autoload -U compinit && compinit; source <(planhooks completion zsh)",
		"planhooks completion fish | source",
		"planhooks completion pwsh > planhooks.ps1; . ./planhooks.ps1")
	command.Action = func(_ context.Context, command *cli.Command) error {
		return misuse(command, errors.New("name a shell: bash, zsh, fish or pwsh"))
	}
}

// complete adds values to the library's commands and flags. Given none, a shell offers files.
func complete(ctx context.Context, command *cli.Command) {
	var values []string
	// The last argument is the library's own flag.
	switch before := os.Args[len(os.Args)-2]; {
	case before == "--host":
		values = host.Names()
	case before == "--preset":
		values = presetNames()
	case before == "--on":
		values = slices.DeleteFunc(event.Names(), func(name string) bool { return event.PhaseOf(name) == event.BeforeCommit })
	case before == "--rule":
		values = ruleNames()
	case before == "--edit" || before == "--payload" || before == "--out":
	case strings.HasPrefix(before, "-"):
		cli.DefaultCompleteWithFlags(ctx, command)
	case command.Name == "eject":
		values = config.BuiltinNames()
	case command.Name == "rules":
		values = ruleNames()
		fallthrough
	default:
		cli.DefaultCompleteWithFlags(ctx, command)
	}
	for _, value := range values {
		say("%s", value)
	}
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
