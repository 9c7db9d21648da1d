package engine

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"planhooks/runtime/config"
	"planhooks/runtime/event"
	"planhooks/runtime/store"
	"planhooks/stdlib"
)

// This file lets a rule change a call: its input before it runs, or its output after.

// Amend implements stdlib.Engine. A change that changes nothing is dropped, so a rule need not test for that.
func (r *run) Amend(said stdlib.Message) error {
	kind := event.Kind(said.Kind)
	switch isInPhase := event.PhaseOf(r.trigger.name) == kind.Traits().Amends; {
	case !isInPhase && kind == event.Rewrite:
		return errors.New("it works only on PreToolUse, and this is " + r.trigger.name)
	case !isInPhase:
		return errors.New("it works only on PostToolUse and PostToolUseFailure, and this is " + r.trigger.name)
	case kind == event.Replace:
		r.record(func() { r.said = slices.DeleteFunc(r.said, func(earlier message) bool { return earlier.kind == kind }) })
		if said.Text != r.toolOutput() {
			r.record(func() { r.said = append(r.said, message{kind: kind, text: said.Text}) })
		}
	default:
		if command, ok := said.Fields["command"].(string); ok {
			if strings.TrimSpace(command) == "" {
				return errors.New("the field command is empty; to stop a call, use output.deny")
			} else if ev := &r.engine.event; ev.DeniesRewrites && r.session.Heard(newFormKey(r.rule.Name, ev.Command)) {
				return nil // the model is running the form that this rule asked for; rewriting it again could loop for ever
			}
			said.Fields["command"] = r.engine.withoutPlanCommands(command)
		}
		if changesCall(&r.engine.event, said.Fields) {
			r.add(message{kind: kind, text: describeRewrite(said.Fields), fields: said.Fields})
		}
	}
	return nil
}

// newFormKey marks a command that the model was told to run in place of its own.
func newFormKey(rule, command string) string { return "new form " + store.Digest(rule, command) }

// isOwnRewrite keeps a rule from judging the call that it has made. It still judges that call's commits.
func (e *Engine) isOwnRewrite(rule *config.Rule, t *trigger) bool {
	return slices.ContainsFunc(e.rewriters, func(o *Outcome) bool {
		return o.Rule == rule.Name && o.Root == t.workspace.Root && o.Event == t.name
	})
}

// withoutPlanCommands undoes withPlanCommands in a rewritten command. A rule that builds its rewrite from
// event.command has copied the plan's commands too, which the agent did not write.
func (e *Engine) withoutPlanCommands(command string) string {
	lines, added := strings.Split(command, "\n"), strings.Count(e.planCommands, "\n")
	if len(lines) > strings.Count(e.event.Command, "\n")+added {
		return strings.Join(lines[:len(lines)-added], "\n")
	}
	return command
}

// toolOutput is nil except after a tool.
func (r *run) toolOutput() any {
	switch e := r.engine; {
	case event.PhaseOf(r.trigger.name) != event.AfterTool:
		return nil
	case e.replaced != nil:
		return *e.replaced
	case e.event.Output != nil:
		return e.event.Output()
	}
	return ""
}

// keepReplacement has later rules start from a replaced output, so that one mask does not undo another.
func (e *Engine) keepReplacement(outcome *Outcome) {
	if finding := (event.Verdict{Findings: outcome.Findings}).Last(event.Replace); finding != nil {
		e.replaced = &finding.Text
	}
}

func changesCall(ev *event.Event, fields map[string]any) bool {
	if command, ok := fields["command"]; ok && len(fields) == 1 {
		return command != ev.Command
	}
	return ev.Rewritten == nil || ev.Rewritten(fields).Raw != ev.Rewritten(nil).Raw
}

// describeRewrite quotes only a command, since another field may hold a whole file.
func describeRewrite(fields map[string]any) string {
	if command, ok := fields["command"].(string); ok {
		return "The command becomes: " + command
	}
	return "The input gets a new " + strings.Join(slices.Sorted(maps.Keys(fields)), ", ") + "."
}

func rewritten(ev event.Event, fields map[string]any) event.Event {
	if ev.Rewritten != nil {
		return ev.Rewritten(fields)
	}
	if command, ok := fields["command"].(string); ok { // no host has made the event
		ev.Command = command
	}
	return ev
}

// judgeRewritten has the other rules judge a call that one has rewritten, and reports whether it is to run in that form.
// What they said of the agent's own call still holds, so a rewrite lifts no denial and no ask.
func (e *Engine) judgeRewritten(ctx context.Context, report *Report) bool {
	rewrites := report.rewrites()
	switch {
	case len(rewrites) == 0 || e.rewriters != nil || e.guessesLine:
		return false
	case report.Verdict().Decision() == event.Deny:
		report.dropRewrites("its rewrite does not count, since the call is denied")
		return false
	case len(rewrites) == 1:
		again := New(rewritten(e.event, rewrites[0].Fields), e.Options)
		again.Session, again.started, again.ran = e.Session, e.started, e.ran
		again.rewriters = slices.DeleteFunc(slices.Clone(report.Outcomes), func(o *Outcome) bool {
			return event.Verdict{Findings: o.Findings}.Last(event.Rewrite) == nil
		})
		second, err := again.Judge(ctx)
		if err != nil { // Only names a rule that the call's new place does not have
			second = &Report{}
		}
		if rewrites = append(rewrites, second.rewrites()...); len(rewrites) == 1 {
			report.addRewritten(second)
			if command, ok := rewrites[0].Fields["command"].(string); ok && e.event.DeniesRewrites {
				e.Session.MarkHeard(newFormKey(rewrites[0].Rule, command))
			}
			return true
		}
		for _, outcome := range second.Outcomes {
			for _, reminder := range outcome.marked {
				e.Session.Unmark(reminder.key)
			}
		}
	}
	e.reportTwoRewrites(report, rewrites)
	return false
}

// rewrite is one finding of that kind.
type rewrite struct {
	event.Finding
	outcome *Outcome
}

// rewrites counts a rule once if it gives the same fields in several workspaces.
func (r *Report) rewrites() (all []rewrite) {
	for _, outcome := range r.Outcomes {
		for _, finding := range outcome.Findings {
			isSame := func(known rewrite) bool {
				return known.Rule == finding.Rule && reflect.DeepEqual(known.Fields, finding.Fields)
			}
			if finding.Kind == event.Rewrite && !slices.ContainsFunc(all, isSame) {
				all = append(all, rewrite{finding, outcome})
			}
		}
	}
	return all
}

func (r *Report) dropRewrites(why string) {
	for _, dropped := range r.rewrites() {
		dropped.outcome.Notes = append(dropped.outcome.Notes, why)
	}
	for _, outcome := range r.Outcomes {
		outcome.Findings = slices.DeleteFunc(outcome.Findings, func(f event.Finding) bool { return f.Kind == event.Rewrite })
	}
}

// addRewritten adds what came of the rewritten call, less what a rule has said of the first already.
func (r *Report) addRewritten(second *Report) {
	var said []event.Finding
	for _, outcome := range r.Outcomes {
		said = slices.Concat(said, outcome.Findings, outcome.Withheld)
	}
	isRepeated := func(finding event.Finding) bool {
		return slices.ContainsFunc(said, func(first event.Finding) bool { return reflect.DeepEqual(first, finding) })
	}
	for _, outcome := range second.Outcomes {
		outcome.OnRewritten = true
		outcome.Findings, outcome.Withheld = slices.DeleteFunc(outcome.Findings, isRepeated), slices.DeleteFunc(outcome.Withheld, isRepeated)
		if outcome.Skipped == "" {
			r.Outcomes = append(r.Outcomes, outcome)
		}
	}
}

// reportTwoRewrites is a failure of both rules: the call stays as it is, unless the on_error of one blocks it.
func (e *Engine) reportTwoRewrites(report *Report, rewrites []rewrite) {
	first, second := rewrites[0], rewrites[1]
	fault := fmt.Errorf("the rules %s and %s both rewrite this call, so neither does; narrow one of them, or make them one rule", first.Rule, second.Rule)
	if first.Rule == second.Rule {
		fault = fmt.Errorf("the rule %s rewrites this call twice, so it does not at all; give all fields in one call of output.rewrite", first.Rule)
	}
	report.dropRewrites("its rewrite does not count, since there is another")
	outcome := &Outcome{Rule: OwnName, Event: e.event.Name, Root: first.outcome.repoRoot(), Branch: first.outcome.Branch, Failure: fault}
	kind := event.Context
	if slices.ContainsFunc(rewrites, func(one rewrite) bool { return one.outcome.Settings.FailureKind(e.event.Name) == event.Deny }) {
		kind = event.Deny
	}
	for _, kind := range []event.Kind{kind, event.Notify} {
		e.addFinding(outcome, message{kind: kind, text: "A rewrite failed: " + fault.Error() + ".", once: true})
	}
	report.Outcomes = append(report.Outcomes, outcome)
}
