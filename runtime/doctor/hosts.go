package doctor

import (
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"planhooks/runtime/host"
	"planhooks/runtime/install"
)

// placedHook is a hook with the file that holds it.
type placedHook struct {
	install.Hook
	in *install.Survey
}

func (e *examination) checkHosts() {
	for _, h := range host.InUse(e.FS) {
		first, surveys := len(e.findings), e.survey(h)
		var hooks []placedHook
		for _, survey := range surveys {
			if e.checkFile(survey) {
				for _, hook := range survey.Hooks {
					hooks = append(hooks, placedHook{hook, survey})
				}
			}
		}
		if len(hooks) == 0 {
			e.reportMissing(h, surveys[0])
			continue
		}
		e.checkEvents(h, hooks)
		e.passUnlessFaulty(first, "%s has its hooks in %s.", h.Title, e.places(hooks))
		if step := hooks[len(hooks)-1].in.TrustStep(); step != "" {
			e.report(Note, step, "Whether %s trusts them cannot be checked from here.", h.Title)
		}
	}
}

// survey reads each file from which the host takes hooks: the project's first, the user's last.
func (e *examination) survey(h *host.Host) (surveys []*install.Survey) {
	targets := []install.Target{install.ProjectTarget(h, e.Root)}
	others, _ := fs.Glob(e.FS, h.Setup.AlsoReads)
	for _, name := range others {
		if name != "" && name != h.Setup.ProjectFile {
			targets = append(targets, install.Target{Host: h, Path: filepath.Join(e.Root, name)})
		}
	}
	if user, err := install.UserTarget(h); err == nil && !sameFile(user.Path, targets[0].Path) {
		targets = append(targets, user)
	}
	for _, target := range targets {
		surveys = append(surveys, new(target.Survey()))
	}
	return surveys
}

// checkFile reports whether the host reads the file.
func (e *examination) checkFile(survey *install.Survey) bool {
	title := survey.Host.Title
	if survey.Switch != "" {
		e.report(Fault, "Remove that setting.", "The hooks of %s are disabled by %s (%s).", title, survey.Switch, e.name(survey))
	}
	if survey.Dropped != nil {
		e.report(Fault, "Mend the file, then run `"+installCommand(survey, "install")+"`.",
			"%s drops every hook in %s: %v.", title, e.name(survey), survey.Dropped)
	}
	if survey.Edited {
		e.report(Note, reinstall(survey),
			"%s was edited, or is from another version. %s skips a broken plugin in silence.", e.name(survey), title)
	}
	return survey.Dropped == nil
}

func (e *examination) reportMissing(h *host.Host, project *install.Survey) {
	fix := reinstall(project)
	switch {
	case project.Dropped != nil: // reported already
	case h.Borrows != nil && len(install.ProjectTarget(h.Borrows, e.Root).Survey().Hooks) > 0:
		e.report(Note, fix, "%s has no hooks of its own, and runs those of %s.", h.Title, h.Borrows.Title)
	default:
		e.report(Fault, fix, "The hooks for %s are missing.", h.Title)
	}
}

func (e *examination) checkEvents(h *host.Host, hooks []placedHook) {
	var missing, doubled []string
	var twins, hasty []placedHook
	for _, registration := range h.Setup.Events {
		running := runningOn(registration.HostName, hooks)
		switch {
		case len(running) == 0:
			missing = append(missing, registration.HostName)
		case runsTwice(running):
			doubled, twins = append(doubled, registration.HostName), append(twins, running...)
		}
		needed := install.Limit(h, registration.Event, e.Config.Rules)
		for _, hook := range running {
			if hook.Limit < needed && !slices.ContainsFunc(hasty, func(other placedHook) bool { return other.in == hook.in }) {
				hasty = append(hasty, hook)
				e.report(Fault, reinstall(hook.in), "The timeout for %s in %s is too short: %g s, where the rules need %g s.",
					hook.Moment, e.name(hook.in), hook.Limit.Seconds(), needed.Seconds())
			}
		}
	}
	if missing != nil {
		e.report(Fault, reinstall(hooks[0].in), "The hooks for %s are missing on %s.", h.Title, strings.Join(missing, ", "))
	}
	if first, last := hooks[0].in, hooks[len(hooks)-1].in; doubled != nil {
		e.report(Fault, fixForDoubles(twins), "The hooks for %s are doubled in %s, on %s.",
			h.Title, e.places(twins), strings.Join(doubled, ", "))
	} else if first != last {
		e.report(Note, fixForDoubles(hooks), "The hooks for %s are doubled in %s, though each rule runs once.", h.Title, e.places(hooks))
	}
}

// runningOn leaves out the entries that give way to another.
func runningOn(moment string, hooks []placedHook) []placedHook {
	return slices.DeleteFunc(slices.Clone(hooks), func(hook placedHook) bool {
		return hook.Moment != moment || slices.ContainsFunc(hooks, func(other placedHook) bool {
			return hook.YieldsTo(other.in.Target) && other.in.Covers(moment)
		})
	})
}

func runsTwice(hooks []placedHook) bool {
	for i, a := range hooks {
		for _, b := range hooks[:i] {
			merged := a.in != b.in && a.in.Host.Setup.MergesTwins && a.Command == b.Command
			if !merged && (a.Matcher == b.Matcher || a.Matcher == "" || b.Matcher == "") {
				return true
			}
		}
	}
	return false
}

func fixForDoubles(hooks []placedHook) string {
	switch first, last := hooks[0].in, hooks[len(hooks)-1].in; {
	case first == last:
		return "Run `" + installCommand(first, "install") + "`, which leaves one entry an event."
	case last.User:
		return "Keep one: `" + installCommand(last, "uninstall") + "` removes your own."
	}
	return "Keep the entries in one of these files, and remove the others."
}

func reinstall(survey *install.Survey) (fix string) {
	return "Run `" + installCommand(survey, "install") + "`."
}

func installCommand(survey *install.Survey, verb string) string {
	command := "planhooks " + verb
	if survey.Host != host.Default {
		command += " --host " + survey.Host.Name
	}
	if survey.User {
		command += " --user"
	}
	return command
}

func (e *examination) name(survey *install.Survey) string {
	name, _ := e.Path(survey.Path)
	return name
}

func (e *examination) places(hooks []placedHook) string {
	var names []string
	for _, hook := range hooks {
		if name := e.name(hook.in); !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return strings.Join(names, " and ")
}
