// Package doctor finds out why rules would not run, and says how to mend it. It changes nothing.
package doctor

import (
	"context"
	"fmt"

	"planhooks/runtime/workspace"
)

// Level is how much a finding matters.
type Level string

// The levels. A note is for what may be meant, or cannot be checked from here.
const (
	OK    Level = "ok"
	Note  Level = "note"
	Fault Level = "fault"
)

// Finding is the result of one check. Each fault and note has a fix.
type Finding struct {
	Level     Level
	Text, Fix string
}

type examination struct {
	*workspace.Workspace
	findings []Finding
}

// Examine checks the machine, the rules, the hooks and the plans of a workspace.
func Examine(ctx context.Context, w *workspace.Workspace) []Finding {
	e := &examination{Workspace: w}
	e.checkPrograms()
	e.checkStateFolder()
	e.checkRules(ctx)
	e.checkRulePrograms(ctx)
	e.checkHosts(ctx)
	e.checkGitHooks(ctx)
	e.checkPlans(ctx)
	return e.findings
}

func (e *examination) report(level Level, fix, format string, values ...any) {
	e.findings = append(e.findings, Finding{level, fmt.Sprintf(format, values...), fix})
}

// passUnlessFaulty reports success, unless one of the findings from index first on is a fault.
func (e *examination) passUnlessFaulty(first int, format string, values ...any) {
	for _, finding := range e.findings[first:] {
		if finding.Level == Fault {
			return
		}
	}
	e.report(OK, "", format, values...)
}
