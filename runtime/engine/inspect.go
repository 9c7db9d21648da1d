package engine

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"strings"

	"planhooks/runtime/config"
	"planhooks/runtime/event"
	"planhooks/runtime/sandbox"
	"planhooks/runtime/workspace"
	"planhooks/stdlib"
)

// Declaration is what a rule's script says of itself.
type Declaration struct {
	Description string
	Options     map[string]any // with the manifest's values in place of the defaults
}

// Inspect runs only the top level of a rule's script, with no effects. It gives
// what it could learn beside any fault.
func Inspect(ctx context.Context, w *workspace.Workspace, rule *config.Rule) (Declaration, error) {
	if !rule.RunsLua() {
		_, err := rule.OwnFiles()
		return Declaration{Description: cmp.Or(rule.Message, "Runs `"+strings.Join(rule.Run, " ")+"`.")}, err
	}
	engine := New(event.Event{}, Options{NoWrites: true, NoPrograms: true, TrustAll: true})
	r := engine.newRun(rule, &trigger{workspace: w})
	var declared Declaration
	err := sandbox.Guard(ctx, rule.TimeLimit(""), func(ctx context.Context) error {
		script, options, fault := load(ctx, rule, w.Switches(rule), &stdlib.Env{Checkout: w.Checkout, Engine: r})
		if script == nil {
			return fault
		}
		defaults, err := script.Defaults()
		if defaults != nil {
			maps.Copy(defaults, options)
		}
		declared = Declaration{Description: script.Description, Options: defaults}
		if fault != nil {
			return fault
		}
		return err
	})
	if errors.Is(err, sandbox.ErrStuck) {
		return Declaration{}, err
	} else if errors.Is(err, errDryRun) {
		err = nil
	}
	return declared, err
}

// checkUnused finds a missing script or a wrong option in a rule that did not run, so that a commit reports it too.
func checkUnused(ctx context.Context, w *workspace.Workspace, rule *config.Rule) (err error) {
	switch {
	case rule.Mode == config.Off:
	case len(rule.Options) > 0 || rule.Origin("env") != "":
		_, err = Inspect(ctx, w, rule)
	default:
		_, err = rule.OwnFiles()
	}
	if config.IsFault(err) {
		return err
	}
	return nil
}

// Describe gives a rule's description, or "" if its script is broken.
func Describe(w *workspace.Workspace, rule *config.Rule) string {
	declared, _ := Inspect(context.Background(), w, rule)
	return declared.Description
}

// Validate lists every fault that shows without an event.
func Validate(ctx context.Context, w *workspace.Workspace) []error {
	faults := slices.Clone(w.Config.Faults)
	if _, err := w.Config.Gates(true); err != nil {
		faults = append(faults, err)
	}
	for _, rule := range w.Config.Rules {
		if rule.Mode == config.Off {
			continue
		}
		if source, err := rule.Source(); err == nil && rule.Script != "" {
			if found := sandbox.Lint(source); found != nil {
				faults = append(faults, found...)
				continue
			}
		}
		if _, err := Inspect(ctx, w, rule); err != nil {
			faults = append(faults, err)
		}
	}
	return faults
}
