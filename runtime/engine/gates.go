package engine

import (
	"context"
	"errors"
	"slices"
	"strings"

	"planhooks/runtime/config"
	"planhooks/runtime/event"
	"planhooks/runtime/workspace"
	"planhooks/stdlib/git"
	"planhooks/stdlib/risk"
)

// Hits implements stdlib.Engine.
func (r *run) Hits(ctx context.Context, commit *git.Commit) ([]risk.Hit, error) {
	return r.trigger.workspace.Hits(ctx, commit, r.seesRepoGates())
}

// ScanGates implements stdlib.Engine.
func (r *run) ScanGates(ctx context.Context, commit *git.Commit, warn []string) ([]risk.Hit, error) {
	r.record(func() { r.warnGates = warn })
	hits, err := r.Hits(ctx, commit)
	hits = slices.Clone(hits)
	for i := range hits {
		hits[i].Mode = softened(hits[i].Mode, hits[i].Gate, warn)
	}
	return hits, err
}

// seesRepoGates keeps a repo from weakening the gates for the user's own rules, until its changes are trusted.
func (r *run) seesRepoGates() bool {
	return r.rule.FromRepo || r.engine.TrustAll || r.trigger.workspace.TrustsGates() == nil
}

func softened(mode, gate string, warn []string) string {
	if mode == risk.Block && slices.ContainsFunc(warn, func(name string) bool { return strings.EqualFold(name, gate) }) {
		return risk.Warn
	}
	return mode
}

// DryRunGateRules gives what the rules that act on hard gates would say of a commit. It changes nothing.
func DryRunGateRules(ctx context.Context, w *workspace.Workspace, commit *git.Commit) *Report {
	e, report := newDryRun(), &Report{}
	s := &scope{Workspace: w, rules: gateRules(w), triggers: []*trigger{commitTrigger(w, event.PreCommit, commit)}}
	e.judgeRules(ctx, s, report)
	return report
}

// GatesInForce gives each hard gate in the mode of the strictest rule that acts on it, and reports whether any
// does. If the repo's changes to the gates are faulty, it gives the gates without them beside the fault.
func GatesInForce(ctx context.Context, w *workspace.Workspace) (gates []risk.Gate, enforced bool, err error) {
	rules := gateRules(w)
	if len(rules) == 0 {
		gates, err = readGates(w.Config, true)
		return gates, false, err
	}
	strictness := func(gate risk.Gate) int { return slices.Index([]string{risk.Warn, risk.Block}, gate.Mode) }
	for _, rule := range rules {
		seen, fault := gatesSeenBy(ctx, w, rule)
		err = errors.Join(err, fault)
		for _, gate := range seen {
			if at := slices.IndexFunc(gates, func(known risk.Gate) bool { return known.Name == gate.Name }); at < 0 {
				gates = append(gates, gate)
			} else if strictness(gate) > strictness(gates[at]) {
				gates[at] = gate
			}
		}
	}
	return gates, true, err
}

// gatesSeenBy runs a rule on an empty commit, to learn which gates it softens.
func gatesSeenBy(ctx context.Context, w *workspace.Workspace, rule *config.Rule) ([]risk.Gate, error) {
	r := newDryRun().newRun(rule, commitTrigger(w, event.PreCommit, git.NewCommit(w.Git, nil)))
	_ = r.execute(ctx) // a rule that fails softens none
	r.close()
	gates, err := readGates(w.Config, r.seesRepoGates())
	for i, gate := range gates {
		gates[i].Mode = softened(gate.Mode, gate.Name, r.warnGates)
		if gates[i].Mode == risk.Block && !rule.InMode(event.Deny).Traits().Stops {
			gates[i].Mode = risk.Warn
		}
	}
	return gates, err
}

func readGates(manifests *config.Config, withRepo bool) ([]risk.Gate, error) {
	gates, err := manifests.Gates(withRepo)
	if err != nil {
		gates, _ = manifests.Gates(false)
	}
	return slices.Clone(gates), err
}

// gateRules lists the rules in force that act on hard gates.
func gateRules(w *workspace.Workspace) []*config.Rule {
	return slices.DeleteFunc(w.Rules(false), func(rule *config.Rule) bool { return !actsOnGates(rule) })
}

// BuiltinGateRules names the built-in rules that act on hard gates, whether or not they are in force.
func BuiltinGateRules() (names []string) {
	for _, rule := range config.Builtins() {
		if actsOnGates(rule) {
			names = append(names, rule.Name)
		}
	}
	return names
}

// actsOnGates reports whether a rule runs on commits and its code calls gates.scan.
func actsOnGates(rule *config.Rule) bool {
	if !rule.EnforcedOn(event.PreCommit) {
		return false
	}
	source, _ := rule.Source()
	return source != nil && slices.ContainsFunc(source.Chunks(), func(chunk config.Chunk) bool { return strings.Contains(chunk.Text, "gates.scan") })
}

func newDryRun() *Engine {
	return New(event.Event{Name: event.PreCommit, Host: "git"}, Options{NoWrites: true, NoPrograms: true})
}
