package engine

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"planhooks/runtime/config"
	"planhooks/runtime/copies"
	"planhooks/runtime/event"
	"planhooks/runtime/sandbox"
	"planhooks/runtime/store"
	"planhooks/stdlib"
	"planhooks/stdlib/files"
	"planhooks/stdlib/git"
	"planhooks/stdlib/loss"
	"planhooks/stdlib/lua51"
)

var (
	errSlowGit = errors.New("git did not answer within the rule's timeout")
	errDryRun  = errors.New("a dry run starts no program")
)

// run is one rule on one trigger.
type run struct {
	engine  *Engine
	rule    *config.Rule
	trigger *trigger
	session *store.Session

	globs        files.Matcher
	matchedPaths []string
	matchedLines []files.Place // by the key content
	programPaths []string      // what {paths} stands for
	losses       []loss.Loss   // nil until the rule asks
	saved        *copies.Copy
	unsaved      error // why saved lacks some of the losses
	trust        *error
	repoValues   *store.Values

	// mutex guards the fields below, since a rule that is stuck may still add findings while its outcome is read.
	mutex     sync.Mutex
	closed    bool
	said      []message
	counts    map[event.Kind]int
	warnGates []string // the gates for which the rule has asked only to warn
	outcome   Outcome
}

func (e *Engine) newRun(rule *config.Rule, t *trigger) *run {
	return &run{
		engine: e, rule: rule, trigger: t, session: e.Session,
		outcome: Outcome{Rule: rule.Name, Settings: rule, Event: t.name, Root: t.workspace.Root, Folder: t.workspace.Folder},
	}
}

func (e *Engine) judgeRule(ctx context.Context, rule *config.Rule, t *trigger) *Outcome {
	started := time.Now()
	r := e.newRun(rule, t)
	var err error
	if r.outcome.Skipped, err = r.match(ctx); r.outcome.Skipped != "" {
		return &r.outcome
	} else if r.lacksPlan(ctx) {
		r.outcome.Skipped = "needs"
		return &r.outcome
	}
	if rule.Anywhere && t.call != nil && event.HasTool(t.name) {
		t.call.noteJudged(rule.Name)
	}
	if err == nil {
		err = r.execute(ctx)
	}
	r.close()
	if errors.Is(err, sandbox.ErrStuck) {
		e.Session = store.OpenSession(e.event.Session, e.event.Agent, e.NoWrites) // the rule keeps the old one
	}
	if err != nil && !errors.Is(err, errDryRun) {
		r.fail(err)
	}
	r.collectFindings()
	e.keepReplacement(&r.outcome)
	r.outcome.Took = time.Since(started)
	return &r.outcome
}

func (r *run) execute(ctx context.Context) error {
	switch {
	case r.rule.Message != "" && r.rule.Run == nil:
		r.sayMessage()
		return nil
	case ctx.Err() != nil:
		return context.Cause(ctx)
	}
	if r.rule.AddsSwitches() {
		if _, err := r.Permit(stdlib.ReadEnvironment, ""); err != nil {
			return err
		}
	}
	t := r.trigger
	env := &stdlib.Env{Checkout: t.workspace.Checkout, Commit: t.commit, Script: t.script, Engine: r}
	return sandbox.Guard(ctx, r.rule.TimeLimit(t.name), func(ctx context.Context) error {
		check := r.runScript
		if r.rule.Run != nil {
			check = r.runProgram
		}
		err := check(ctx, env)
		if err != nil && env.Stopped != "" {
			return fmt.Errorf("%w. `%s` was stopped: make it quicker, or raise the rule's `timeout`", err, env.Stopped)
		}
		return err
	})
}

func (r *run) runScript(ctx context.Context, env *stdlib.Env) error {
	script, options, err := load(ctx, r.rule, r.rule.Env.On(), env)
	if err != nil {
		return err
	}
	return script.Check(r.describeEvent(), options)
}

// sayMessage gives the rule's fixed text, with the lines or files that it has matched.
func (r *run) sayMessage() {
	said := stdlib.Message{Kind: string(event.Context), Text: r.rule.Message, Places: r.matchedLines}
	if said.Places != nil {
		said.Text += "\nFound at " + listPlaces(said.Places) + "."
	} else if len(r.rule.Paths) > 0 {
		said.Places = placesOf(r.matchedPaths)
	}
	r.Say(said)
}

func placesOf(paths []string) (places []files.Place) {
	for _, path := range paths {
		places = append(places, files.Place{Path: path})
	}
	return places
}

func listPlaces(places []files.Place) string {
	names := make([]string, len(places))
	for i, place := range places {
		names[i] = place.String()
	}
	return stdlib.List(names, ", ")
}

func load(ctx context.Context, rule *config.Rule, switches config.Switches, env *stdlib.Env) (*sandbox.Rule, map[string]any, error) {
	source, err := rule.Code()
	if err != nil {
		return nil, nil, err
	}
	script, err := sandbox.Load(ctx, source, env)
	if err != nil {
		return nil, nil, err
	}
	options, err := rule.ResolveOptions(script.Defaults, switches)
	return script, options, err
}

// fail turns a rule's error into findings, of the kind that its on_error asks for.
func (r *run) fail(err error) {
	r.outcome.Failure = err
	if config.IsFault(err) {
		return // told along with the manifest's other faults
	}
	kind := r.rule.FailureKind(r.trigger.name)
	if unpredictable, ok := errors.AsType[*git.UnpredictableError](err); ok {
		if commit := r.trigger.commit; commit != nil && commit.Throwaway {
			r.outcome.Failure = nil
			r.note("the commit cannot be predicted, and passes since its repo has neither a manifest nor a remote")
			return
		}
		r.outcome.Failure = unpredictable
		r.said = append(r.said, message{kind: kind, text: unpredictable.Error()})
		return
	}
	text := "This rule failed and did not finish its check: " + err.Error()
	if kind != event.Context {
		text = "This rule failed, so the action cannot go ahead: " + err.Error()
	}
	// A loop is stopped at another line each time, and is the same failure.
	key := text
	if inLua, ok := errors.AsType[*lua51.Error](err); ok {
		key = string(kind) + inLua.File + inLua.Text
	}
	if kind != event.Context || event.TypeOf(r.trigger.name).InformsModel {
		r.said = append(r.said, message{kind: kind, text: text, key: key, once: true})
	}
	r.said = append(r.said, message{kind: event.Notify, text: text, key: key, once: true})
}

// State implements stdlib.Engine.
func (r *run) State(forRepo bool) (stdlib.Values, string) {
	root := r.trigger.workspace.Root
	prefix := "state " + root + "\n" + r.rule.Name + "\n"
	if !forRepo {
		return r.session, prefix
	}
	if r.repoValues == nil {
		r.repoValues = store.OpenValues("repo "+root, r.engine.NoWrites)
	}
	return r.repoValues, prefix
}
