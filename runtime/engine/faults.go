package engine

import (
	"errors"

	"planhooks/runtime/config"
	"planhooks/runtime/event"
)

// OwnName stands for a rule's name in what planhooks itself has to say.
const OwnName = "planhooks"

// reportFaults gives planhooks' own findings: a broken manifest, an unclear decision,
// a change that waits for trust. It is nil if there are none.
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

// addOwnFinding adds a finding to a report that comes from planhooks itself, not from a rule.
func (e *Engine) addOwnFinding(report *Report, kind event.Kind, text string) {
	outcome := &Outcome{Rule: OwnName, Event: e.event.Name, Root: e.event.Dir}
	if len(report.Outcomes) > 0 {
		outcome.Root = report.Outcomes[0].repoRoot()
	}
	e.addFinding(outcome, message{kind: kind, text: text})
	report.Outcomes = append(report.Outcomes, outcome)
}
