package engine

import (
	"slices"
	"strings"

	"planhooks/runtime/event"
	"planhooks/stdlib/anyof"
	"planhooks/stdlib/shell"
)

// After a command, a host may report the folder that a cd in it led to. So the
// folder in which such a line started is kept from the event before.

func (e *Engine) noteStartDir(script *shell.Script, scopes []*scope) {
	writes := slices.ContainsFunc(script.Commands, func(command shell.Command) bool { return len(command.Writes)+len(command.PossibleWrites) > 0 })
	inUse := slices.ContainsFunc(scopes, func(s *scope) bool { return len(s.Config.Layers) > 0 || e.Only != "" })
	if writes && inUse && e.mayChangeDir() {
		e.Session.Remember(e.startDirKey(), e.event.Dir)
	}
}

func (e *Engine) startDir() string {
	if event.PhaseOf(e.event.Name) == event.AfterTool && e.mayChangeDir() {
		if dir := e.Session.Recall(e.startDirKey()); dir != "" {
			return dir
		}
	}
	return e.event.Dir
}

func (e *Engine) startDirKey() string { return "dir " + e.event.Agent + " " + e.event.Command }

func (e *Engine) mayChangeDir() bool {
	if e.event.PowerShell {
		return anyof.Part(strings.ToLower(e.event.Command), "cd", "chdir", "pushd", "-location", "sl ")
	}
	return anyof.Part(e.event.Command, "cd ", "pushd ")
}
