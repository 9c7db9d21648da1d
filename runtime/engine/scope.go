package engine

import (
	"slices"

	"planhooks/runtime/config"
	"planhooks/runtime/event"
	"planhooks/runtime/workspace"
	"planhooks/stdlib/shell"
)

// scope is the part of an event that falls in one workspace, which judges it by its own manifest.
type scope struct {
	*workspace.Workspace
	rules    []*config.Rule
	triggers []*trigger // the event itself, then the commits and pushes that it raises
	// onlyPlanRules is set if the event is from another worktree, and comes here for the work on a plan.
	onlyPlanRules bool
	// parseErr is why the event's command line could not be read to its end.
	parseErr error
	// decisionErr is why no rule may record the decision that the person has typed.
	decisionErr error
}

// chooseRules sets the rules to run: those in force, or only the named one.
func (s *scope) chooseRules(only string) error {
	s.rules = s.Rules(false)
	if s.onlyPlanRules {
		s.rules = slices.DeleteFunc(s.rules, func(rule *config.Rule) bool { return rule.Needs != config.Plan })
	}
	if only == "" {
		return nil
	}
	s.rules = slices.DeleteFunc(s.rules, func(rule *config.Rule) bool { return rule.Name != only })
	if len(s.rules) > 0 || s.onlyPlanRules {
		return nil
	}
	rule, err := s.Config.Find(only)
	if err == nil {
		s.rules = []*config.Rule{rule}
	} else if len(s.Config.Faults) > 0 {
		return nil // the fault, which is reported, may be why the rule is missing
	}
	return err
}

func (s *scope) hasCommit() bool {
	return slices.ContainsFunc(s.triggers, func(t *trigger) bool { return event.PhaseOf(t.name) == event.BeforeCommit })
}

// raise adds a trigger for a commit or push.
func (s *scope) raise(name string, script *shell.Script) *trigger {
	raised := &trigger{name: name, workspace: s.Workspace, script: script, commands: script.Commands}
	s.triggers = append(s.triggers, raised)
	return raised
}

// addAccess adds a file to the event's own trigger. named is its path as the agent gave it.
func (s *scope) addAccess(resolved, named string, file fileAccess) {
	file = locate(s.Workspace, resolved, file)
	if alias, inside := s.Path(named); inside && alias != file.path {
		file.alias = alias
	}
	s.triggers[0].accesses = append(s.triggers[0].accesses, file)
}
