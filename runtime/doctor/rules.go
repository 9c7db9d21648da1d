package doctor

import (
	"context"
	"strings"

	"planhooks/runtime/config"
	"planhooks/runtime/engine"
	"planhooks/runtime/workspace"
)

func (e *examination) checkRules(ctx context.Context) {
	if !e.HasManifest(ctx) {
		e.report(Fault, "Run `planhooks init`.", "There is no %s here, so no rule runs.", config.FileName)
		return
	}
	first := len(e.findings)
	around, _ := e.Around(ctx, e.Root) // checkPrograms reports a missing git
	for _, w := range around {
		e.checkManifest(ctx, w)
	}
	e.passUnlessFaulty(first, "The rules are sound and trusted.")
	e.checkManifestShared(ctx)
}

func (e *examination) checkManifest(ctx context.Context, w *workspace.Workspace) {
	for _, fault := range engine.Validate(ctx, w) {
		e.report(Fault, "Mend that, and check it with `planhooks validate`.", "%v", fault)
	}
	var untrusted, onTrial []string
	for _, rule := range w.Config.Rules {
		if rule.Mode == config.Log {
			onTrial = append(onTrial, w.Folder+rule.Name)
		}
		if w.AwaitsTrust(rule) || (rule.UserRule != nil && w.Trusts(rule) != nil) {
			untrusted = append(untrusted, w.Folder+rule.Name)
		}
	}
	if w.Folder == "" && w.TrustsGates() != nil {
		untrusted = append(untrusted, config.GatesName)
	}
	if onTrial != nil {
		e.report(Note, "See what they would have said with `planhooks log`, then change or delete their mode.",
			`These have mode = "log", so they stop nothing: %s.`, strings.Join(onTrial, ", "))
	}
	if untrusted != nil {
		e.report(Fault, "Read them, then run `planhooks trust`.",
			"These are not trusted, so they cannot run programs, write files, approve or change calls: %s.", strings.Join(untrusted, ", "))
	}
}
