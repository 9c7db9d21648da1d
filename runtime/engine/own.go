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

// ownFindings tells of whatever keeps the rules from holding as they are written.
// It is nil if nothing does.
func (e *Engine) ownFindings(scope *scope, faults []error) *Outcome {
	var said []utterance
	tell := func(text string) {
		if event.InformsModel(e.event.Name) {
			said = append(said, utterance{kind: event.Context, text: text, once: true})
		}
		said = append(said, utterance{kind: event.Notify, text: text, once: true})
	}
	const mend = "\nMend it, and check with `planhooks validate`."
	fault := errors.Join(faults...)
	switch {
	case fault == nil:
	case scope.hasGate():
		text := "The manifest is broken, so not every rule could check this: " + fault.Error() + mend
		said = append(said, utterance{kind: event.Ask, text: text})
	default:
		tell("The manifest is broken, so some rules are off: " + fault.Error() + mend)
	}
	if scope.unread != nil && e.event.Name == event.PreToolUse && slices.ContainsFunc(scope.rules, e.readsLine) {
		tell("This command line cannot be read to its end, so the rules saw only part of it: " + scope.unread.Error())
	}
	for _, rule := range scope.rules {
		written := scope.Config.Written(rule.Name)
		awaitsTrust := written != nil && written.UserRule != nil && written != rule
		if awaitsTrust && e.event.Name == event.SessionStart {
			said = append(said, utterance{kind: event.Notify, once: true, text: "This repo changes your own rule " + rule.Name +
				". Yours holds until you run `planhooks trust`."})
		}
	}
	if said == nil {
		return nil
	}
	outcome := &Outcome{Rule: OwnName, Event: e.event.Name, Root: scope.Root, Folder: scope.Folder, Branch: scope.Branch(), Failure: fault}
	for _, s := range said {
		e.deliver(outcome, s)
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
