package engine

import (
	"slices"
	"strings"

	"planhooks/runtime/event"
	"planhooks/stdlib/shell"
)

// After a command, a host may report the folder that a cd in it led to. So the
// folder in which such a line started is kept from the event before.

func (e *Engine) noteStartDir(script *shell.Script, scopes []*scope) {
	writes := slices.ContainsFunc(script.Commands, func(command shell.Command) bool { return len(command.Writes)+len(command.PossibleWrites) > 0 })
	inUse := slices.ContainsFunc(scopes, func(s *scope) bool { return len(s.Config.Layers) > 0 || e.Only != "" })
	if writes && inUse && mayChangeDir(e.event.Command) {
		e.Session.Remember(e.startDirKey(), e.event.Dir)
	}
}

func (e *Engine) startDir() string {
	if event.PhaseOf(e.event.Name) == event.AfterTool && mayChangeDir(e.event.Command) {
		if dir := e.Session.Recall(e.startDirKey()); dir != "" {
			return dir
		}
	}
	return e.event.Dir
}

func (e *Engine) startDirKey() string { return "dir " + e.event.Agent + " " + e.event.Command }

func mayChangeDir(line string) bool {
	return strings.Contains(line, "cd ") || strings.Contains(line, "pushd ")
}
