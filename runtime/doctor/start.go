package doctor

import (
	"slices"
	"strings"

	"planhooks/runtime/config"
	"planhooks/runtime/engine"
	"planhooks/runtime/event"
	"planhooks/runtime/host"
	"planhooks/runtime/install"
	"planhooks/runtime/store"
	"planhooks/runtime/workspace"
)

// AtStart tells the person at the start of a session what a clone lacks that git could not bring. A clone hears each notice once.
func AtStart(h *host.Host, dir string) (verdict event.Verdict) {
	w := workspace.Open(dir)
	if !w.Config.Has(config.RepoLayer) {
		return verdict
	}
	var notices, waiting []string
	for _, rule := range w.Config.Rules {
		if w.Trusts(rule) != nil && w.AwaitsTrust(rule) { // the first test spares reading the scripts
			waiting = append(waiting, rule.Name)
		}
	}
	if waiting != nil {
		notices = append(notices, "These rules cannot run programs, write files, approve or change calls until you read them and run `planhooks trust`: "+
			strings.Join(waiting, ", ")+".")
	}
	if problem := localProblem(h, w); problem != "" {
		notices = append(notices, problem+" Run `planhooks install` once in this clone.")
	}
	told := store.OpenLasting("notices", w.Identity(), false)
	for _, text := range notices {
		if told.Get(text) == "" {
			_ = told.Update(text, func(string) string { return "true" }) // without a state folder it is said again
			verdict.Findings = append(verdict.Findings, event.Finding{Rule: engine.OwnName, Kind: event.Notify, Text: text})
		}
	}
	return verdict
}

// localProblem says what follows if the host's local file does not repeat the shared entries, or gives "".
func localProblem(h *host.Host, w *workspace.Workspace) string {
	target, exists := install.LocalTarget(h, w.Root, w.Git)
	project := install.ProjectTarget(h, w.Root)
	if !exists || w.Git == nil || install.StartsAlike(project, target) {
		return ""
	}
	shared, local := project.ReadFor(event.SessionStart), target.ReadFor(event.SessionStart)
	user, _ := install.UserTarget(h)
	switch {
	case len(shared.Hooks) == 0 || local.Dropped != nil:
	case len(local.Hooks) == 0 && len(user.ReadFor(event.SessionStart).Hooks) == 0:
		return h.Title + " runs no rule when it is started in a subfolder, and none on a skill's commands."
	case len(local.Hooks) > 0 && !slices.ContainsFunc(local.Hooks, shared.Has):
		return "The hooks in " + h.Setup.LocalFile + " differ from the shared ones, so each rule runs twice."
	}
	return ""
}
