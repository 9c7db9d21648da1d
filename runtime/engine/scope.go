package engine

import (
	"slices"

	"planhooks/runtime/config"
	"planhooks/runtime/event"
	"planhooks/stdlib/shell"
)

// scope is the part of an event that falls in one workspace, which judges it by its own manifest.
type scope struct {
	*Workspace
	rules     []*config.Rule
	occasions []*occasion // the event itself, then the commits and pushes that it raises
	// unread is why the event's command line could not be read to its end.
	unread error
}

func (s *scope) choose(only string) error {
	s.rules = s.Rules(false)
	if only == "" {
		return nil
	}
	s.rules = slices.DeleteFunc(s.rules, func(rule *config.Rule) bool { return rule.Name != only })
	if len(s.rules) > 0 {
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

func (s *scope) hasGate() bool {
	return slices.ContainsFunc(s.occasions, func(o *occasion) bool { return event.IsGate(o.name) })
}

func (s *scope) raise(name string, script *shell.Script) *occasion {
	raised := &occasion{name: name, workspace: s.Workspace, script: script, commands: script.Commands}
	s.occasions = append(s.occasions, raised)
	return raised
}

func (s *scope) add(resolved, named string, t touch) {
	t = s.locate(resolved, t)
	if alias, inside := s.Path(named); inside && alias != t.path {
		t.alias = alias
	}
	s.occasions[0].touches = append(s.occasions[0].touches, t)
}
