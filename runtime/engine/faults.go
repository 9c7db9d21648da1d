package engine

import (
	"errors"
	"slices"
	"strings"

	"planhooks/runtime/config"
	"planhooks/runtime/event"
)

// OwnName stands for a rule's name in what planhooks itself has to say.
const OwnName = "planhooks"

// reportFaults gives planhooks' own findings: a broken manifest, a command line that it cannot
// parse, an unclear decision, a change that waits for trust. It is nil if there are none.
func (e *Engine) reportFaults(scope *scope, faults []error) *Outcome {
	var said []message
	tell := func(text string) {
		if event.TypeOf(e.event.Name).InformsModel {
			said = append(said, message{kind: event.Context, text: text, once: true})
		}
		said = append(said, message{kind: event.Notify, text: text, once: true})
	}
	const mend = "\nMend it, and check with `planhooks validate`."
	fault := errors.Join(faults...)
	switch {
	case fault == nil:
	case scope.hasCommit():
		text := "The manifest is broken, so not every rule could check this: " + fault.Error() + mend
		said = append(said, message{kind: event.Ask, text: text, places: config.Places(fault)})
	default:
		tell("The manifest is broken, so some rules are off: " + fault.Error() + mend)
	}
	if scope.parseErr != nil && event.PhaseOf(e.event.Name) == event.BeforeTool && slices.ContainsFunc(scope.rules, e.readsLine) {
		tell("This command line cannot be read to its end, so the rules saw only part of it: " + scope.parseErr.Error())
	}
	if scope.decisionErr != nil {
		text := "No decision was recorded: " + scope.decisionErr.Error()
		said = append(said, message{kind: event.Context, text: text}, message{kind: event.Notify, text: text})
	}
	for _, rule := range scope.rules {
		written := scope.Config.Written(rule.Name)
		awaitsTrust := written != nil && written.UserRule != nil && written != rule
		if awaitsTrust && e.event.Name == event.SessionStart {
			said = append(said, message{kind: event.Notify, once: true, text: "This repo changes your own rule " + rule.Name +
				". Yours holds until you run `planhooks trust`."})
		}
	}
	if said == nil {
		return nil
	}
	outcome := &Outcome{Rule: OwnName, Event: e.event.Name, Root: scope.Root, Folder: scope.Folder, Branch: scope.Branch(), Failure: fault}
	for _, s := range said {
		e.addFinding(outcome, s)
	}
	return outcome
}

// readsLine reports whether it takes the whole command line to tell if a rule matches.
func (e *Engine) readsLine(rule *config.Rule) bool {
	if (rule.RunsOn(event.PreCommit) || rule.RunsOn(event.PrePush)) && strings.Contains(e.event.Command, "git ") {
		return true
	}
	return rule.RunsOn(event.PreToolUse) && len(rule.Commands)+len(rule.Paths) > 0 && rule.MatchesTool(event.Bash)
}
