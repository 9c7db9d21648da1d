package engine

import (
	"context"
	"os"

	"planhooks/runtime/event"
	"planhooks/stdlib/files"
)

// An agent may do a turn's work in another worktree, by absolute paths, while its host
// keeps reporting the folder that it started in. This file has the stop judged in that worktree too.

const worktreeKey = "last worked in"

func (e *Engine) noteWorktree(s *scope) {
	if s.Git != nil && !files.Contains(s.Root, files.Resolve(e.event.Dir)) && e.Session.Recall(worktreeKey) != s.Root {
		e.Session.Remember(worktreeKey, s.Root)
	}
}

// addWorktree does nothing if the turn has changed the agent's own checkout, as a merge of that work does.
func (s *splitter) addWorktree(ctx context.Context, e *Engine) {
	if e.event.Name != event.Stop || e.event.Agent != "" {
		return
	}
	home, root := s.home(), e.Session.Recall(worktreeKey)
	if _, err := os.Stat(root); err != nil || root == home.Root || e.tracker(home.Workspace).HasChangedCode(ctx) {
		return
	}
	if other := s.at(root); other.Identity() == home.Identity() {
		other.onlyPlanRules = other != home
	} else {
		s.scopes = []*scope{home}
	}
}
