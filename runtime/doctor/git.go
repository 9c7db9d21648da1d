package doctor

import (
	"context"
	"path/filepath"
	"slices"

	"planhooks/runtime/install"
)

// checkGitHooks says nothing where git's hooks were never installed, since they are optional.
func (e *examination) checkGitHooks(ctx context.Context) {
	if e.Git == nil {
		return
	}
	dir, err := e.Git.HooksDir(ctx)
	if err != nil {
		return // checkPrograms reports a missing git
	}
	first, gates := len(e.findings), install.GitGates(e.Root, dir)
	isListed := func(gate install.GitGate) bool { return gate.Listed }
	if !slices.ContainsFunc(gates, isListed) {
		if slices.ContainsFunc(install.GitGates(e.Root, filepath.Join(e.Git.CommonDir, "hooks")), isListed) {
			e.report(Fault, gates[0].Fix, "git skips the pre-commit and pre-push hooks of planhooks, since core.hooksPath names %s.", dir)
		}
		return
	}
	for _, gate := range gates {
		switch {
		case gate.Runs:
		case gate.Listed:
			e.report(Fault, gate.Fix, "git's %s hook %s.", gate.Hook, gate.Why)
		case gate.Manager != "": // a team may want the gate in one hook only
			e.report(Note, gate.Fix, "%s does not run planhooks in %s.", gate.Manager, gate.Hook)
		default:
			e.report(Fault, gate.Fix, "git's %s hook does not run planhooks, though the other one does.", gate.Hook)
		}
	}
	if len(e.findings) == first {
		e.report(OK, "", "git's pre-commit and pre-push hooks run planhooks.")
	}
}
