// Package demo plays an agent's session through the real engine, in a scratch repo.
package demo

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rogpeppe/go-internal/txtar"

	"planhooks/runtime/config"
	"planhooks/runtime/copies"
	"planhooks/runtime/engine"
	"planhooks/runtime/event"
	"planhooks/runtime/scaffold"
	"planhooks/runtime/workspace"
	"planhooks/stdlib/escalation"
	"planhooks/stdlib/proc"
	"planhooks/stdlib/shell"
)

//go:embed example.txtar
var example []byte

// Shop is the scratch repo.
type Shop struct {
	Root string
	held bool // a rule has kept this turn going
}

// Build makes the repo in a new temporary folder. From then on this process
// sees none of the user's settings, state or switches.
func Build(ctx context.Context) (*Shop, error) {
	dir, err := os.MkdirTemp("", "planhooks-demo-")
	if err != nil {
		return nil, err
	}
	shop := &Shop{Root: filepath.Join(dir, "shop")}
	if err := errors.Join(isolate(dir), txtar.Write(txtar.Parse(example), shop.Root)); err != nil {
		return nil, err
	}
	if err := shop.run(ctx, "git init -b main"); err != nil {
		return nil, err
	}
	return shop, shop.adopt(ctx, scaffold.Starter([]string{"plans", "safety"}, func(name string) string { return name }))
}

// adopt commits a manifest with all else that has changed, and trusts it.
func (s *Shop) adopt(ctx context.Context, manifest string) error {
	if err := s.do(ctx, Step{Write: config.FileName, Text: manifest}); err != nil {
		return err
	}
	if err := s.run(ctx, "git add -A && git commit -m 'Set the rules'"); err != nil {
		return err
	}
	w := workspace.Open(s.Root)
	return w.Grant(w.Config.Rules, false)
}

func isolate(dir string) (err error) {
	for _, entry := range os.Environ() {
		name, _, _ := strings.Cut(entry, "=")
		if isSwitch(name) || (strings.HasPrefix(name, "GIT_") && name != "GIT_EXEC_PATH") || strings.HasPrefix(name, "SPECIFY_") {
			err = errors.Join(err, os.Unsetenv(name))
		}
	}
	gitConfig := filepath.Join(dir, "gitconfig")
	return errors.Join(err,
		os.WriteFile(gitConfig, []byte("[user]\nname = Demo\nemail = demo@example.com\n"), 0o600),
		os.Setenv("GIT_CONFIG_GLOBAL", gitConfig), os.Setenv("GIT_CONFIG_NOSYSTEM", "1"),
		os.Setenv("XDG_CONFIG_HOME", filepath.Join(dir, "config")), os.Setenv("XDG_STATE_HOME", filepath.Join(dir, "state")))
}

func isSwitch(variable string) bool {
	return slices.ContainsFunc(config.Builtins(), func(rule *config.Rule) bool {
		return slices.ContainsFunc(rule.Env, func(s config.Switch) bool { return s.Variable == variable })
	})
}

// Play does a step unless the rules stop it, and gives all that they said.
func (s *Shop) Play(ctx context.Context, step Step) (event.Verdict, error) {
	ev := event.Event{Name: event.PreToolUse, Host: "demo", Session: "demo", Dir: s.Root}
	switch {
	case step.Approve != "":
		return event.Verdict{}, s.approve(ctx, step.Approve)
	case step.Undo:
		return s.undo(ctx)
	case step.Manifest != "":
		return event.Verdict{}, s.adopt(ctx, step.Manifest)
	case step.Plan != "":
		ev.Name, ev.Tool, ev.ApprovedPlan = event.PostToolUse, "ExitPlanMode", step.Plan
		return judge(ctx, ev)
	case step.Compact:
		ev.Name, ev.Source = event.SessionStart, "compact"
		return judge(ctx, ev)
	case step.Check != "":
		ev.Name, ev.Tool, ev.Command = event.PostToolUse, event.Bash, step.Check
		ev.Result = func() event.Result { return event.Result{Status: new(0), Output: step.Output} }
		return judge(ctx, ev)
	case step.Stop:
		ev.Name, ev.Continued = event.Stop, s.held
		verdict, err := judge(ctx, ev)
		s.held = verdict.Stops()
		return verdict, err
	case step.Prompt != "":
		ev.Name, ev.Prompt = event.UserPromptSubmit, step.Prompt
		return judge(ctx, ev)
	case step.Bash != "":
		ev.Tool, ev.Command = event.Bash, step.Bash
	default:
		ev.Tool, ev.Changes = event.Write, []event.Change{{Path: step.Write, Content: &step.Text}}
	}
	before, err := judge(ctx, ev)
	if err != nil || before.Stops() {
		return before, err
	}
	if err := s.do(ctx, step); err != nil {
		return before, err
	}
	ev.Name = event.PostToolUse
	after, err := judge(ctx, ev)
	return event.Verdict{Findings: append(before.Findings, after.Findings...)}, err
}

func judge(ctx context.Context, ev event.Event) (event.Verdict, error) {
	judge := engine.New(ev, engine.Options{})
	report, err := judge.Judge(ctx)
	if err != nil {
		return event.Verdict{}, err
	}
	return report.Verdict(), judge.Log(report)
}

func (s *Shop) do(ctx context.Context, step Step) error {
	if step.Bash != "" {
		return s.run(ctx, step.Bash)
	}
	return workspace.Open(s.Root).Disk.Update(step.Write, func([]byte) ([]byte, error) { return []byte(step.Text), nil })
}

func (s *Shop) run(ctx context.Context, line string) error {
	script, err := shell.Parse(line, s.Root)
	if err != nil {
		return err
	}
	for _, command := range script.Commands {
		argv := []string{command.Program}
		for _, word := range command.Args {
			argv = append(argv, word.Text)
		}
		result, err := proc.Run(ctx, proc.Command{Argv: argv, Dir: s.Root})
		if err != nil {
			return err
		} else if result.Status != 0 {
			return fmt.Errorf("%s failed: %s", strings.Join(argv, " "), result.Stderr)
		}
	}
	return nil
}

func (s *Shop) approve(ctx context.Context, id string) error {
	w := workspace.Open(s.Root)
	current, err := w.Plans(ctx, w.Branch()).Current()
	if current == nil {
		return errors.Join(errors.New("the demo has no current spec"), err)
	}
	_, err = w.Decide(ctx, current.Specs[0], id, string(escalation.Approve), "nothing reads that column")
	return err
}

func (s *Shop) undo(ctx context.Context) (said event.Verdict, err error) {
	all, faults := copies.List()
	if len(all) == 0 {
		return said, errors.Join(append(faults, errors.New("the demo has saved no copy"))...)
	}
	result, err := all[0].Restore(ctx)
	for _, item := range result.Restored {
		name, _ := workspace.Open(s.Root).Path(string(item.Path))
		said.Findings = append(said.Findings, event.Finding{Rule: engine.OwnName, Kind: event.Notify, Text: "Restored " + name + "."})
	}
	return said, errors.Join(append(result.Faults, err)...)
}
