package cli

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/urfave/cli/v3"

	"planhooks/runtime/config"
)

func trustCommand() *cli.Command {
	return &cli.Command{
		Name:  "trust",
		Usage: "let this repo's rules run programs, write files and approve actions",
		Description: "A change to a rule's table or scripts withdraws its trust.\n\n" +
			examples("planhooks trust", "planhooks trust --yes"),
		Flags:  []cli.Flag{&cli.BoolFlag{Name: "yes", Aliases: []string{"y"}, Usage: "do not ask"}},
		Action: runTrust,
	}
}

func runTrust(_ context.Context, command *cli.Command) error {
	workspace, err := configured()
	if err != nil {
		return err
	}
	for _, fault := range workspace.Config.Faults {
		say("%s %s", yellow.paint("skipped"), fault)
	}
	var untrusted []*config.Rule
	for _, rule := range workspace.Config.Rules {
		if _, err := rule.Digest(); err != nil {
			say("%s %s", yellow.paint("skipped"), err)
		} else if workspace.Trusts(rule) != nil {
			untrusted = append(untrusted, rule)
			showForTrust(rule)
		}
	}
	gates := workspace.TrustsGates() != nil
	if gates {
		say("%s\n  changes to the hard gates, which will hold for your own rules too", bold.paint(config.GatesName))
	}
	if len(untrusted) == 0 && !gates {
		say("Nothing here waits for your trust.")
		return nil
	}
	if !command.Bool("yes") {
		if err := confirm("Let these rules run programs as you, write files in the repo and approve actions?"); err != nil {
			return err
		}
	}
	if err := workspace.Grant(untrusted, gates); err != nil {
		return err
	}
	say("%s %s", green.paint("trusted"), count(len(untrusted), "rule"))
	return nil
}

// showForTrust prints what the repo sets, the scripts to read, and what they appear to do.
func showForTrust(rule *config.Rule) {
	say("%s", bold.paint(rule.Name))
	if rule.UserRule != nil {
		say("  %s", yellow.paint("changes a rule of your own"))
	}
	for _, value := range rule.Values(rule.Options) {
		if value.Layer == config.RepoLayer || value.Layer == config.LocalLayer {
			say("  %s", value)
		}
	}
	source, _ := rule.Source()
	if source == nil {
		return
	}
	for _, chunk := range source.Chunks() {
		var uses []string
		for _, call := range []string{"exec.run", "files.write", "files.append", "files.update", ".escalate", "output.allow"} {
			if strings.Contains(chunk.Text, call) {
				uses = append(uses, strings.TrimPrefix(call, "."))
			}
		}
		if uses != nil {
			say("  %s calls %s", chunk.Path, strings.Join(uses, ", "))
		} else if !rule.IsBuiltin() {
			say("  %s", chunk.Path)
		}
	}
}

func confirm(question string) error {
	if !isTerminal(os.Stdin) {
		return errors.New("nothing was trusted, since there is no terminal to ask on; a person may pass --yes")
	}
	fmt.Print(question, " [y/N] ")
	answer, _ := bufio.NewReader(os.Stdin).ReadString('\n')
	if answer = strings.ToLower(strings.TrimSpace(answer)); answer != "y" && answer != "yes" {
		return errors.New("nothing was trusted")
	}
	return nil
}
