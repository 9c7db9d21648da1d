package engine

import (
	"fmt"

	"planhooks/runtime/config"
	"planhooks/stdlib/git"
)

// abandon leaves to a stuck rule every cache that its last call may still be
// filling, and gives the rules after it new ones. A pending commit cannot be
// made anew, so the rules that wait for one fail.
func (e *Engine) abandon(stuck *config.Rule, s *scope) {
	e.stuck = fmt.Errorf("it could not run after %s had got stuck", stuck.Name)
	s.Workspace = &Workspace{Checkout: openAt(s.Root), Config: s.Config, Folder: s.Folder, trust: s.trust}
	for i, o := range s.occasions {
		fresh := &occasion{
			name: o.name, workspace: s.Workspace, script: o.script, commands: o.commands, touches: o.touches, unknown: o.unknown,
			partial: o.partial,
		}
		if o.commit != nil {
			fresh.commit, fresh.unknown = &git.Commit{Branch: o.commit.Branch}, e.stuck
		}
		s.occasions[i] = fresh
	}
}
