// Package engine takes an event to the rules that match it, runs them and
// merges what they say into a verdict.
package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"planhooks/runtime/config"
	"planhooks/runtime/event"
	"planhooks/runtime/sandbox"
	"planhooks/runtime/store"
	"planhooks/runtime/workspace"
	"planhooks/stdlib/git"
	"planhooks/stdlib/gitsim"
	"planhooks/stdlib/progress"
	"planhooks/stdlib/shell"
)

// The time kept back from the host's limit, to stop a rule and to answer.
const answerMargin = 700 * time.Millisecond

// Options say how an event is judged. The zero value is a plain hook call.
type Options struct {
	Only       string        // the one rule to run, with or without a manifest
	TrustAll   bool          // the person vouches for the repo's rules
	NoWrites   bool          // change no file, state or log
	NoPrograms bool          // stop a rule that would run one
	ListAll    bool          // report the rules that listen to other events too
	HostLimit  time.Duration // how long the host waits; 0 is what the rules need
}

// Engine judges one event.
type Engine struct {
	Options
	// Session is what is remembered of the event's session.
	Session *store.Session

	event   event.Event
	started time.Time
	stuck   error        // set once a rule could not be stopped
	gitLine *gitsim.Line // the simulation of the command line, if it has git commands

	onlyReads   bool // the command line changes no file
	guessesLine bool // this is a dry run on a guess at a command line that cannot be parsed
	// decisionRoot is the one workspace that may record a typed decision, or "" for none. It is nil if any may.
	decisionRoot *string

	trackers map[*workspace.Workspace]*progress.Tracker
	stop     stop
	line     *shell.Script // the event's command line, if it has one
	lineErr  error
	// rewriters is set while a rewritten call is judged. It holds the outcomes of the rule that rewrote it.
	rewriters []*Outcome
	replaced  *string         // the tool's output, once a rule has replaced it
	ran       map[string]bool // the programs that the key run has started
	// planCommands holds the commands that planhooks verify is about to run, each after a line break.
	planCommands string

	findHome sync.Once // sets home, when a glob first needs it
	home     string
}

// New prepares to judge an event.
func New(ev event.Event, options Options) *Engine {
	return &Engine{
		Options: options, event: ev, started: time.Now(),
		Session: store.OpenSession(ev.Session, ev.Agent, options.NoWrites),
	}
}

// Judge runs the rules for an agent's event, and for each commit or push that
// it would make. It fails only if Only names no rule.
func (e *Engine) Judge(ctx context.Context) (*Report, error) {
	report := &Report{}
	if e.event.Name == "" {
		return report, nil
	}
	scopes := e.routeDecision(ctx, e.split(ctx))
	defer e.gitLine.Close()
	var all []*config.Rule
	var missing error
	for _, scope := range scopes {
		missing = cmp.Or(scope.chooseRules(e.Only), missing)
		all = append(all, scope.rules...)
	}
	if missing != nil && len(all) == 0 {
		return nil, missing
	}
	if len(all) > 0 {
		e.repeatAfterContextLoss()
	}
	limit := e.HostLimit
	if limit == 0 {
		limit = config.HostLimit(all, e.event.Name)
	}
	ctx, cancel := context.WithDeadlineCause(ctx, e.started.Add(max(limit-answerMargin, limit/2)), outOfTime{limit, e.HostLimit != 0})
	defer cancel()

	e.countStop(all)
	for _, scope := range scopes {
		e.useShortlist(ctx, scope)
		e.watchDecisions(ctx, scope)
		e.track(ctx, scope)
		e.judgeScope(ctx, scope, report)
		e.saveShortlist(ctx, scope)
	}
	e.reportUnreadable(ctx, scopes, report)
	e.settleStop(scopes, report)
	isRewritten := e.judgeRewritten(ctx, report)
	if !isRewritten {
		e.openCall(ctx, scopes, report.Verdict())
	}
	if report.approves() && (isRewritten || !report.approvesAll(scopes) || e.wouldAsk(ctx)) {
		report.dropApprovals()
	}
	e.repeatUndelivered(report)
	if len(all) > 0 {
		e.Session.Begin(e.started)
	}
	return report, nil
}

// JudgeCommit runs the rules for a commit or push that git or CI reports.
func (e *Engine) JudgeCommit(ctx context.Context, w *workspace.Workspace, commit *git.Commit, place *RangePlace) *Report {
	e.Session.UnmarkAll() // each commit of a range gets its own reminders
	top, report := &scope{Workspace: w.Governing()}, &Report{}
	raised := commitTrigger(top.Workspace, e.event.Name, commit)
	raised.rangePlace, raised.commitErr, top.triggers = place, e.stuck, []*trigger{raised}
	for _, scope := range append([]*scope{top}, top.passCommitsDown(ctx, map[string]*scope{})...) {
		scope.rules = scope.Rules(e.TrustAll)
		e.judgeScope(ctx, scope, report)
	}
	return report
}

func (e *Engine) judgeScope(ctx context.Context, scope *scope, report *Report) {
	faults := slices.Concat(scope.Config.Faults, e.judgeRules(ctx, scope, report))
	if outcome := e.reportFaults(scope, faults); outcome != nil {
		report.Outcomes = append(report.Outcomes, outcome)
	}
	if outcome := e.reportPlanFault(scope); outcome != nil {
		report.Outcomes = append(report.Outcomes, outcome)
	}
}

// judgeRules adds each rule's outcomes to the report. It gives the faults of the manifest that show on the way.
func (e *Engine) judgeRules(ctx context.Context, scope *scope, report *Report) (faults []error) {
	for _, rule := range scope.rules {
		listens := func(t *trigger) bool { return t.activates(rule) && !e.isOwnRewrite(rule, t) }
		if e.ListAll && !slices.ContainsFunc(scope.triggers, listens) {
			report.Outcomes = append(report.Outcomes, &Outcome{Rule: rule.Name, Settings: rule, Event: e.event.Name, Skipped: "on"})
		}
		ran := false
		for i := range scope.triggers { // by index, since abandon replaces them
			if !listens(scope.triggers[i]) {
				continue
			}
			outcome := e.judgeRule(ctx, rule, scope.triggers[i])
			if config.IsFault(outcome.Failure) {
				faults = append(faults, outcome.Failure)
			} else if errors.Is(outcome.Failure, sandbox.ErrStuck) {
				e.abandon(rule, scope)
			}
			report.Outcomes = append(report.Outcomes, outcome)
			ran = ran || outcome.Skipped == ""
		}
		if !ran && scope.hasCommit() {
			if fault := checkUnused(ctx, scope.Workspace, rule); fault != nil {
				faults = append(faults, fault)
			}
		}
	}
	return faults
}

// wouldAsk reports whether a PermissionRequest is for a call that the rules stop on PreToolUse.
// An approval must not answer a question that a rule itself has put to the person.
func (e *Engine) wouldAsk(ctx context.Context) bool {
	if e.event.Name != event.PermissionRequest {
		return false
	}
	before, options := e.event, e.Options
	before.Name, options.NoWrites, options.NoPrograms = event.PreToolUse, true, true
	report, err := New(before, options).Judge(ctx)
	return err != nil || report.Verdict().Stops()
}

type outOfTime struct {
	limit  time.Duration
	ofHost bool
}

func (err outOfTime) Error() string {
	if err.ofHost {
		return fmt.Sprintf("the host's time limit of %g s drew near; if the rules need more, run `planhooks install` again", err.limit.Seconds())
	}
	return fmt.Sprintf("the rules' time limit of %g s drew near; if they need more, raise a rule's `timeout`", err.limit.Seconds())
}
