package engine

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"planhooks/runtime/event"
	"planhooks/runtime/workspace"
	"planhooks/stdlib/shell"
)

// withPlanCommands stores the event's parsed line. If that is about to run planhooks verify, it adds
// the plan's commands to it, so that the agent cannot avoid a rule by writing a command into a plan.
func (e *Engine) withPlanCommands(line *shell.Script, parseErr error) (*shell.Script, error) {
	if e.line, e.lineErr = line, parseErr; event.PhaseOf(e.event.Name) == event.AfterTool {
		return line, parseErr
	}
	for _, command := range line.Commands {
		// These commands know no session, and use the plan of the one that was last active. Make that this one.
		if command.Program == "planhooks" && shell.Match([]string{"planhooks verify", "planhooks status", "planhooks report"}, command) {
			workspace.Nearest(command.Dir).NewTracker(e.event.Session, e.NoWrites).MarkActive()
		}
	}
	for _, verify := range slices.DeleteFunc(slices.Clone(line.Commands), func(c shell.Command) bool { return !isVerify(c) }) {
		root, commands := e.commandsOfVerify(verify)
		for _, command := range commands {
			script, err := shell.Parse(command, root)
			for i := range script.Commands {
				if script.Commands[i].AndList > 0 {
					script.Commands[i].AndList += len(line.Commands)
				}
			}
			line.Commands, line.Plain = append(line.Commands, script.Commands...), line.Plain && script.Plain
			e.planCommands, parseErr = e.planCommands+"\n"+command, cmp.Or(parseErr, err)
		}
	}
	return line, parseErr
}

func isVerify(command shell.Command) bool {
	return command.Program == "planhooks" && shell.Match([]string{"planhooks verify"}, command) && !shell.Match([]string{"planhooks --help"}, command)
}

// commandsOfVerify gives the commands that a call of verify would run, and where. If the
// line does not show which tasks are meant, or may tick some first, it gives those of all.
func (e *Engine) commandsOfVerify(verify shell.Command) (root string, commands []string) {
	ctx, cancel := context.WithTimeout(context.Background(), workspace.GitTimeout)
	defer cancel()
	w := workspace.Nearest(verify.Dir)
	work := w.NewTracker("", true).Latest(w.Plans(ctx, w.Branch()))
	if work == nil {
		return w.Root, nil
	}
	var ids []string
	isClear := changesNoFile(&shell.Script{Commands: slices.DeleteFunc(slices.Clone(e.line.Commands), isVerify), Plain: true})
	for i, word := range verify.Args {
		isClear = isClear && word.Known
		if i > 0 && !strings.HasPrefix(word.Text, "-") && strings.TrimLeft(verify.Args[i-1].Text, "-") != "timeout" {
			ids = append(ids, word.Text)
		}
	}
	commands, err := work.CommandsFor(ids)
	if err != nil || !isClear {
		commands = work.AllCommands()
	}
	return w.Root, commands
}
