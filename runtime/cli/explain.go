package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"planhooks/runtime/cmdline"
	"planhooks/runtime/config"
	"planhooks/runtime/engine"
	"planhooks/runtime/event"
	"planhooks/runtime/host"
	"planhooks/stdlib/spelling"
)

func explainCommand() *cmdline.Command {
	return &cmdline.Command{
		Name:  "explain",
		Usage: "show what each rule makes of an event, and change nothing",
		Description: "Without a flag it reads a payload on stdin. It runs no program but git, and writes no file.\n\n" + examples(
			"planhooks explain --bash 'git push --force'",
			"planhooks explain --edit src/cart.py --on PostToolUse",
			"planhooks explain --on SessionStart",
			"planhooks explain < payload.json"),
		Flags: []cmdline.Flag{
			{Name: "bash", Value: "COMMAND", Usage: "the agent runs COMMAND"},
			{Name: "edit", Value: "PATH", Usage: "the agent edits PATH"},
			{Name: "prompt", Value: "TEXT", Usage: "the person types TEXT"},
			{Name: "on", Value: "EVENT", Usage: "the EVENT, if not the usual one", Choices: hostEvents},
			{Name: "rule", Value: "NAME", Usage: "show only the rule NAME", Choices: ruleNames},
			hostFlag(),
			payloadFlag(),
		},
		Action: runExplain,
	}
}

func runExplain(ctx context.Context, command *cmdline.Command) error {
	ev, err := eventToExplain(command)
	if err != nil {
		return err
	} else if ev.Name == "" {
		return errors.New("planhooks does not know this payload's event, so no rule runs")
	}
	dryRun := engine.Options{Only: command.String("rule"), NoWrites: true, NoPrograms: true, ListAll: true}
	report, err := engine.New(ev, dryRun).Judge(ctx)
	if err != nil {
		return err
	}
	if len(report.Outcomes) == 0 {
		if _, err := configured(ctx); err != nil {
			return err
		}
	}
	say("%s\n", bold.paint(subjectOf(ev)))
	width := 0
	for _, outcome := range report.Outcomes {
		width = max(width, len(outcome.Rule+inFolder(outcome.Folder)))
	}
	for _, outcome := range report.Outcomes {
		showOutcome(outcome, width, ev.Name)
	}
	verdict := report.Verdict()
	decision := verdict.Decision()
	if decision == "" {
		decision = "silent"
		if len(verdict.Findings) > 0 {
			decision = "no decision; the action goes ahead"
		}
	}
	say("\n%s: %s", ev.Name, colourOf(decision).paint(string(decision)))
	return nil
}

// subjectOf gives the event as the matchers see it.
func subjectOf(ev event.Event) string {
	words := []string{ev.Name, ev.Tool, clipped(ev.Command), clipped(ev.Prompt), ev.Source, ev.Reason}
	for _, change := range ev.Changes {
		words = append(words, change.Path)
	}
	return strings.Join(strings.Fields(strings.Join(append(words, ev.Reads...), " ")), " ")
}

func eventToExplain(command *cmdline.Command) (ev event.Event, err error) {
	if actions := command.Given("bash", "edit", "prompt"); len(actions) > 1 {
		return ev, command.Misuse("--" + actions[0] + " cannot be set along with --" + actions[1])
	} else if len(actions) == 0 && !command.IsSet("on") {
		if isTerminal(os.Stdin) && !command.IsSet("payload") {
			return ev, command.Misuse("say what to explain, or pipe in a payload")
		}
		_, ev, err = readEvent(command)
		return ev, err
	}
	agent, err := host.Find(command.String("host"))
	if err != nil {
		return ev, err
	}
	ev = event.Event{Name: event.PreToolUse, Host: agent.Name, ContextLimit: agent.Can.ContextLimit}
	switch {
	case command.IsSet("bash"):
		ev.Tool, ev.Command = event.Bash, command.String("bash")
	case command.IsSet("edit"):
		// It stands for either kind of file tool.
		ev.Tool, ev.HostTool, ev.Changes = event.Edit, event.Write, []event.Change{{Path: command.String("edit")}}
	case command.IsSet("prompt"):
		ev.Name, ev.Prompt = event.UserPromptSubmit, command.String("prompt")
	}
	if on := command.String("on"); on != "" {
		name, known := spelling.Canonical(on, event.Names())
		if !known {
			return ev, spelling.Unknown("event", on, event.Names())
		} else if event.PhaseOf(name) == event.BeforeCommit {
			return ev, fmt.Errorf("%s is raised by a command; try --bash 'git commit -am x' or --bash 'git push'", name)
		}
		ev.Name = name
	}
	if ev.Name == event.SessionStart {
		ev.Source = "startup"
	}
	ev.Dir, err = os.Getwd()
	return ev, err
}

func showOutcome(outcome *engine.Outcome, width int, eventName string) {
	name, raised := fmt.Sprintf("%-*s", width, outcome.Rule+inFolder(outcome.Folder)), ""
	if outcome.Event != eventName {
		raised = " on " + outcome.Event
	}
	if outcome.OnRewritten {
		raised += " after the rewrite"
	}
	if outcome.Skipped != "" {
		say("%s", faint.paint(fmt.Sprintf("%s  skipped%s: %s", name, raised, whySkipped(outcome))))
		return
	}
	result := "silent"
	if outcome.Failure != nil {
		result = "failed"
	} else if findings := slices.Concat(outcome.Findings, outcome.HeldBack); len(findings) > 0 {
		result = string(cmp.Or(event.Verdict{Findings: findings}.Decision(), findings[0].Kind))
	} else if len(outcome.Withheld) > 0 {
		result = "logged"
	}
	say("%s  %s%s, in %.1f ms", bold.paint(name), result, raised, outcome.Took.Seconds()*1000)
	if len(outcome.Withheld) > 0 {
		say(`    with mode = "log", this goes only to the log:`)
	}
	for _, finding := range slices.Concat(outcome.Findings, outcome.Withheld) {
		if finding.Kind == event.Replace {
			finding.Text = clipped(finding.Text)
		}
		sayFinding("    ", finding)
		for _, place := range finding.Places {
			say("    %s", faint.paint(strings.TrimSpace(fmt.Sprintf("at      %s %s %s", place, place.Label, place.Detail))))
		}
	}
	for _, finding := range outcome.HeldBack {
		say("    held back, since this session has heard it: %s", indented(finding.Text, 4))
	}
	for _, text := range outcome.Printed {
		say("    print   %s", indented(text, 12))
	}
	for _, note := range outcome.Notes {
		say("    %s", note)
	}
}

// whySkipped quotes the keys that did not match.
func whySkipped(outcome *engine.Outcome) string {
	switch outcome.Skipped {
	case "mode":
		return `mode = "` + config.Off + `"`
	case "folder":
		return "it changes nothing in that folder"
	case "anywhere":
		return "another manifest judges this call"
	case "run":
		return "there is no file for " + config.PathsWord
	case "needs":
		return "there is no current plan"
	case "on":
		return "it runs on " + strings.Join(outcome.Settings.On, ", ")
	}
	var quoted []string
	for _, value := range outcome.Settings.Values(nil) {
		if slices.Contains(strings.Fields(outcome.Skipped), value.Key) {
			quoted = append(quoted, clipped(value.String()))
		}
	}
	return "no match for " + strings.Join(quoted, ", nor for ")
}
