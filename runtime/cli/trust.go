package cli

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	"planhooks/runtime/cmdline"
	"planhooks/runtime/config"
	"planhooks/runtime/workspace"
)

func trustCommand() *cmdline.Command {
	return &cmdline.Command{
		Name:  "trust",
		Usage: "let this repo's rules run programs, write files, and approve or change actions",
		Description: "A change to a rule's table or scripts withdraws its trust.\n\n" +
			examples("planhooks trust", "planhooks trust --yes"),
		Flags:  []cmdline.Flag{{Name: "yes", Short: "y", Usage: "do not ask"}},
		Action: runTrust,
	}
}

func runTrust(ctx context.Context, command *cmdline.Command) error {
	workspaces, err := configured(ctx)
	if err != nil {
		return err
	}
	var requests []trustRequest
	for _, w := range workspaces {
		if request := requestTrust(w); len(request.rules) > 0 || request.gates {
			requests = append(requests, request)
		}
	}
	if len(requests) == 0 {
		say("Nothing here waits for your trust.")
		return nil
	}
	if !command.Bool("yes") {
		if err := confirm("Let these rules run programs as you, write files in the repo, and approve or change actions?"); err != nil {
			return err
		}
	}
	for _, request := range requests {
		if err := request.workspace.Grant(request.rules, request.gates); err != nil {
			return err
		}
		say("%s %s%s", green.paint("trusted"), count(len(request.rules), "rule"), inFolder(request.workspace.Folder))
	}
	return nil
}

// trustRequest is what waits for trust in one workspace.
type trustRequest struct {
	workspace *workspace.Workspace
	rules     []*config.Rule
	gates     bool
}

// requestTrust shows the person what waits.
func requestTrust(w *workspace.Workspace) trustRequest {
	for _, fault := range w.Config.Faults {
		say("%s %s", yellow.paint("skipped"), fault)
	}
	// The user's own rules never go by a subfolder's gates.
	request := trustRequest{workspace: w, gates: w.Folder == "" && w.TrustsGates() != nil}
	for _, rule := range w.Config.Rules {
		if _, err := rule.Digest(); err != nil {
			say("%s %s", yellow.paint("skipped"), err)
		} else if w.Trusts(rule) != nil {
			request.rules = append(request.rules, rule)
			showForTrust(rule, w.Folder)
		}
	}
	if request.gates {
		say("%s\n  changes to the hard gates, which will hold for your own rules too", bold.paint(config.GatesName))
	}
	return request
}

// showForTrust prints what the repo sets, the scripts to read, and what they appear to do.
func showForTrust(rule *config.Rule, folder string) {
	say("%s%s", bold.paint(rule.Name), inFolder(folder))
	if rule.UserRule != nil {
		say("  %s", yellow.paint("changes a rule of your own"))
	}
	for _, value := range rule.Values(rule.Options) {
		switch {
		case value.Layer != config.RepoLayer && value.Layer != config.LocalLayer:
		case value.Included != "":
			say("  %s  %s", value, faint.paint("("+value.Included+")"))
		default:
			say("  %s", value)
		}
	}
	for _, name := range rule.RunFiles() {
		say("  %s", name)
	}
	source, _ := rule.Source()
	if source == nil {
		return
	}
	for _, chunk := range source.Chunks() {
		if uses := workspace.CallsThatNeedTrust(chunk.Text); uses != nil {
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
