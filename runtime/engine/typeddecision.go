package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"planhooks/runtime/config"
	"planhooks/runtime/workspace"
	"planhooks/stdlib/checkout"
	"planhooks/stdlib/escalation"
)

// Each workspace numbers its own escalations, so a prompt such as "approve E001" may fit
// several. The engine settles which one it is for before any rule can record it.

// entryOwner is a workspace that has the entry which a prompt names.
type entryOwner struct {
	*workspace.Workspace
	slug  string
	waits bool
}

// PersonsPrompt implements stdlib.Engine.
func (r *run) PersonsPrompt() string {
	if root := r.engine.decisionRoot; root != nil && *root != r.trigger.workspace.Root {
		return ""
	}
	return r.engine.personsPrompt()
}

func (e *Engine) personsPrompt() string {
	if e.event.IsPersonsPrompt() {
		return e.event.Prompt
	}
	return ""
}

// routeDecision lets only one workspace see a decision that the person has typed, or none if it fits
// several. It gives the scopes, with that workspace's added if the session has not worked there yet.
func (e *Engine) routeDecision(ctx context.Context, scopes []*scope) []*scope {
	typed, ok := escalation.ParseTyped(e.personsPrompt())
	if !ok {
		return scopes
	}
	ctx, cancel := context.WithTimeout(ctx, workspace.GitTimeout)
	defer cancel()
	top := scopes[0]
	all, _ := top.Around(ctx, top.Root) // without git, those that the session has worked in are still known
	for _, s := range scopes {
		if !slices.Contains(all, s.Workspace) {
			all = append(all, s.Workspace)
		}
	}
	if len(all) == 1 {
		return scopes
	}
	switch found := e.findEntryOwners(ctx, all, typed); {
	case len(found) == 1:
		w := found[0].Workspace
		e.decisionRoot = &w.Root
		if !slices.ContainsFunc(scopes, func(s *scope) bool { return s.Workspace == w }) {
			scopes = append(scopes, &scope{Workspace: w, triggers: []*trigger{top.triggers[0].within(w)}})
		}
	case len(found) > 1:
		e.decisionRoot, top.decisionErr = new(""), ambiguous(typed, found)
	}
	return scopes
}

// findEntryOwners gives the workspaces in which the entry waits, or else those in which it could be decided anew.
func (e *Engine) findEntryOwners(ctx context.Context, all []*workspace.Workspace, typed escalation.Typed) (found []entryOwner) {
	for _, w := range all {
		if !slices.ContainsFunc(w.Rules(false), func(rule *config.Rule) bool { return rule.RunsOn(e.event.Name) }) {
			continue
		}
		w.TrackDecisions(e.NoWrites)
		s, err := w.SpecWithEntry(ctx, typed.Spec, typed.ID)
		if err == nil {
			entries, _ := s.Escalations() // the rule that records the decision names a fault
			if entry := escalation.Find(entries, typed.ID); entry != nil {
				found = append(found, entryOwner{w, s.Slug, entry.Decision == escalation.Pending})
			}
		} else if typed.Spec == "" && !errors.Is(err, checkout.ErrNoEntry) {
			found = append(found, entryOwner{w, "SLUG", true}) // several of its specs have the entry
		}
	}
	if slices.ContainsFunc(found, func(a entryOwner) bool { return a.waits }) {
		return slices.DeleteFunc(found, func(a entryOwner) bool { return !a.waits })
	}
	return found
}

func ambiguous(typed escalation.Typed, found []entryOwner) error {
	var commands []string
	for _, a := range found {
		commands = append(commands, fmt.Sprintf("\n- in %s: `planhooks decide %s %s --spec %s`",
			cmp.Or(a.Folder, "the repo's root"), typed.ID, typed.Choice, a.slug))
	}
	return fmt.Errorf("several folders have an entry %s, so the person must run the command for the one that they mean:%s",
		typed.ID, strings.Join(commands, ""))
}
