package git

import (
	"context"

	"planhooks/stdlib/shell"
)

// Action is a commit or a push on a command line.
type Action struct {
	Push   bool
	Commit *Commit // for a push, all that it would publish
}

// Actions returns each commit and push on the line, in order.
func Actions(_ context.Context, script *shell.Script) ([]Action, error) {
	var actions []Action
	for _, command := range script.Commands {
		if command.Program != "git" {
			continue
		}
		name, _ := command.Subcommand()
		if repo := Find(command.Dir); repo != nil && name == "commit" {
			actions = append(actions, Action{Commit: repo.Staged()})
		} else if repo != nil && name == "push" {
			actions = append(actions, Action{Push: true, Commit: repo.Outgoing()})
		}
	}
	return actions, nil
}
