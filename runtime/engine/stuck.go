package engine

import (
	"fmt"

	"planhooks/runtime/config"
	"planhooks/stdlib/git"
)

// abandon lets the other rules go on after one that could not be stopped. Its goroutine may still
// write to the caches of the workspace and the triggers, so they get new ones. A predicted commit
// cannot be worked out again, so the commit rules that are still to run fail.
func (e *Engine) abandon(stuck *config.Rule, s *scope) {
	e.stuck = fmt.Errorf("it could not run after %s had got stuck", stuck.Name)
	s.Workspace = s.Reopen()
	for i, t := range s.triggers {
		fresh := &trigger{
			name: t.name, workspace: s.Workspace, script: t.script, commands: t.commands, accesses: t.accesses, commitErr: t.commitErr,
			partial: t.partial,
		}
		if t.commit != nil {
			fresh.commit, fresh.commitErr = &git.Commit{Branch: t.commit.Branch}, e.stuck
		}
		s.triggers[i] = fresh
	}
}
