package doctor

import (
	"context"

	"planhooks/runtime/config"
	"planhooks/runtime/host"
	"planhooks/runtime/install"
	"planhooks/runtime/workspace"
)

// Obstacles finds what keeps hooks that were just installed from running, here or in a teammate's clone.
func Obstacles(ctx context.Context, w *workspace.Workspace, targets []install.Target) []Finding {
	e := &examination{Workspace: w}
	for _, target := range targets {
		file := new(target.Read())
		if file.Dropped != nil {
			e.report(Fault, "", "%s ignores %s until you mend it: %s.", target.Host.Title, e.name(file), file.Dropped)
		}
		e.checkOwnSwitch(file)
		e.checkSwitches(target.Host)
		e.checkShared(ctx, file)
	}
	e.checkManifestShared(ctx)
	return e.findings
}

func (e *examination) checkOwnSwitch(file *install.HookFile) {
	if file.Switch != "" {
		e.reportSwitch(file.Host, host.Switch{Setting: file.Switch, File: file.Path})
	}
}

func (e *examination) checkSwitches(h *host.Host) {
	for _, found := range install.Switches(h, e.Root, e.Git) {
		e.reportSwitch(h, found)
	}
}

func (e *examination) reportSwitch(h *host.Host, found host.Switch) {
	place := "your environment"
	if found.File != "" {
		place, _ = e.Path(found.File)
	}
	if found.Unsure {
		e.report(Note, "Remove that setting to be sure.", "Some versions of %s may disable the hooks for %s (%s).", h.Title, found.Setting, place)
	} else {
		e.report(Fault, "Remove that setting.", "The hooks of %s are disabled by %s (%s).", h.Title, found.Setting, place)
	}
}

func (e *examination) checkShared(ctx context.Context, file *install.HookFile) {
	if !file.User && len(file.Hooks) > 0 {
		e.reportIfIgnored(ctx, e.name(file), "hooks for "+file.Host.Title)
	}
}

func (e *examination) checkManifestShared(ctx context.Context) {
	if e.Config.Has(config.RepoLayer) {
		e.reportIfIgnored(ctx, config.FileName, "rules")
	}
}

func (e *examination) reportIfIgnored(ctx context.Context, name, lacking string) {
	if e.Git == nil {
		return
	}
	if ignored, _ := e.Git.Ignored(ctx, []string{name}); ignored[name] {
		e.report(Note, "To share it, run `git add -f "+name+"`.", "git ignores %s, so other clones get no %s.", name, lacking)
	}
}
