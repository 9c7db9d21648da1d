package doctor

import (
	"context"
	"path"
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
}

func (e *examination) checkManifest(ctx context.Context, w *workspace.Workspace) {
	for _, fault := range engine.Validate(ctx, w) {
		e.report(Fault, "Mend that, and check it with `planhooks validate`.", "%v", fault)
	}
	var untrusted []string
	for _, rule := range w.Config.Rules {
		// A fixed message needs no trust, unless it changes a rule of the user's.
		needsTrust := rule.UserRule != nil || (rule.Message == "" && rule.Mode != config.Off)
		if _, err := rule.Digest(); err == nil && needsTrust && w.Trusts(rule) != nil {
			untrusted = append(untrusted, w.Folder+rule.Name)
		}
	}
	if w.Folder == "" && w.TrustsGates() != nil {
		untrusted = append(untrusted, config.GatesName)
	}
	if untrusted != nil {
		e.report(Fault, "Read them, then run `planhooks trust`.",
			"These are not trusted, so they cannot run programs, write files or approve: %s.", strings.Join(untrusted, ", "))
	}
}

// checkPythonTools goes by the options, since a manifest may name other programs.
func (e *examination) checkPythonTools(ctx context.Context) {
	for _, use := range []struct{ rule, option string }{{"ruff-on-edit", "check"}, {"commit-quality-gate", "pytest"}} {
		rule := e.Config.Written(use.rule)
		if rule == nil || rule.Mode == config.Off {
			continue
		}
		declared, _ := engine.Inspect(ctx, e.Workspace, rule) // checkRules has reported any fault
		argv, _ := declared.Options[use.option].([]any)
		if len(argv) == 0 {
			continue
		}
		program, _ := argv[0].(string)
		if !e.pythonLacks(ctx, program) {
			continue
		}
		level, text := Fault, "This repo has Python files, but %s cannot find %s."
		switch {
		case program == "ruff":
			level, text = Note, "%s cannot find %s, which it needs if this repo uses it."
		case program == "pytest" && (!e.pythonLacks(ctx, "python") || !e.pythonLacks(ctx, "python3")):
			level, text = Note, "%s cannot find %s, so it will try `python -m pytest`."
		}
		e.report(level, "Install "+program+" in .venv or on PATH, or change options."+use.option+" of that rule.", text, use.rule, program)
	}
}

// pythonLacks reports whether the repo has Python files, and a program is found for none of them.
func (e *examination) pythonLacks(ctx context.Context, program string) bool {
	if e.Git == nil {
		return false
	}
	paths, _ := e.Git.Files(ctx)
	tried := map[string]bool{}
	for _, file := range paths {
		if dir := path.Dir(file); path.Ext(file) == ".py" && !tried[dir] {
			if found, _ := e.Which(ctx, program, dir); found != "" {
				return false
			}
			tried[dir] = true
		}
	}
	return len(tried) > 0
}
