package doctor

import (
	"context"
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
	file *install.HookFile
}

func (e *examination) checkHosts(ctx context.Context) {
	for _, h := range host.InUse(e.FS) {
		first, hookFiles := len(e.findings), e.readHookFiles(h)
		shared := hookFiles[0]
		var hooks []placedHook
		for _, file := range hookFiles {
			if !e.checkFile(file) {
				continue
			}
			for _, hook := range file.Hooks {
				// A local file only repeats the shared one, and has checks of its own.
				isShared := slices.ContainsFunc(h.Setup.Events, func(r host.Registration) bool { return r.HostName == hook.HostEvent })
				if isShared && (!file.Local || len(shared.Hooks) == 0) {
					hooks = append(hooks, placedHook{hook, file})
				}
			}
		}
		if len(hooks) > 0 || h.ShowsIn(e.FS) {
			e.checkSwitches(h)
			e.checkShared(ctx, shared)
		}
		if len(hooks) == 0 {
			e.reportMissing(h, shared)
			continue
		}
		e.checkEvents(h, hooks)
		if problem := localProblem(h, e.Workspace); problem != "" {
			e.report(Fault, reinstall(shared), "%s", problem)
		} else {
			e.checkNewEvents(h, hookFiles)
		}
		e.passUnlessFaulty(first, "%s has its hooks in %s.", h.Title, e.places(hooks))
		if step := hooks[len(hooks)-1].file.TrustStep(); step != "" {
			e.report(Note, step, "Whether %s trusts them cannot be checked from here.", h.Title)
		}
	}
}

// checkNewEvents looks at the person's own settings, which alone can list the events that old clients object to.
func (e *examination) checkNewEvents(h *host.Host, hookFiles []*install.HookFile) {
	for _, registration := range h.Setup.NewEvents {
		at := slices.IndexFunc(hookFiles, func(file *install.HookFile) bool {
			return slices.ContainsFunc(file.Hooks, func(hook install.Hook) bool { return hook.HostEvent == registration.HostName })
		})
		own := hookFiles[0]
		if len(own.Hooks) == 0 {
			own = hookFiles[len(hookFiles)-1]
		}
		switch old := install.OldClient(h); {
		case old != "":
			e.report(Note, "Update it to "+h.Setup.NewSince+" or later. "+reinstall(own),
				"%s %s does not know %s, so no rule sees a skill's commands.", h.Title, old, registration.HostName)
		case at < 0:
			e.report(Fault, reinstall(own), "The hooks for %s are missing on %s.", h.Title, registration.HostName)
		}
	}
}

// readHookFiles reads each file from which the host takes hooks: the project's first, the user's last.
func (e *examination) readHookFiles(h *host.Host) (hookFiles []*install.HookFile) {
	targets := []install.Target{install.ProjectTarget(h, e.Root)}
	if local, exists := install.LocalTarget(h, e.Root, e.Git); exists {
		targets = append(targets, local)
	}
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
		hookFiles = append(hookFiles, new(target.Read()))
	}
	return hookFiles
}

// checkFile reports whether the host reads the file.
func (e *examination) checkFile(file *install.HookFile) bool {
	title := file.Host.Title
	e.checkOwnSwitch(file)
	if file.Dropped != nil {
		e.report(Fault, "Mend the file, then run `"+installCommand(file, "install")+"`.",
			"%s drops every hook in %s: %v.", title, e.name(file), file.Dropped)
	}
	if file.Edited {
		e.report(Note, reinstall(file),
			"%s was edited, or is from another version. %s skips a broken plugin in silence.", e.name(file), title)
	}
	if slices.ContainsFunc(file.Hooks, install.Hook.IsOutdated) {
		e.report(Note, reinstall(file), "The hooks in %s are from an earlier version, whose lines may not run on Windows.", e.name(file))
	}
	return file.Dropped == nil
}

func (e *examination) reportMissing(h *host.Host, project *install.HookFile) {
	fix := reinstall(project)
	switch {
	case project.Dropped != nil: // reported already
	case h.Borrows != nil && len(install.ProjectTarget(h.Borrows, e.Root).Read().Hooks) > 0:
		e.report(Note, fix, "%s has no hooks of its own, and runs those of %s.", h.Title, h.Borrows.Title)
	case h != host.Default && !h.ShowsIn(e.FS):
		e.report(Note, "If anyone uses it here, run `"+installCommand(project, "install")+"`.",
			"%s has no hooks, and the repo has %s.", h.Title, h.Setup.Hint)
	default:
		e.report(Fault, fix, "The hooks for %s are missing.", h.Title)
	}
}

func (e *examination) checkEvents(h *host.Host, hooks []placedHook) {
	var missing, doubled []string
	var duplicates, tooShort []placedHook
	for _, registration := range h.Setup.Events {
		running := runningOn(registration.HostName, hooks)
		switch {
		case len(running) == 0:
			missing = append(missing, registration.HostName)
		case runsTwice(running):
			doubled, duplicates = append(doubled, registration.HostName), append(duplicates, running...)
		}
		needed := install.Needed(h, registration.Event, e.Config.Rules)
		for _, hook := range running {
			if hook.Limit < needed && !slices.ContainsFunc(tooShort, func(other placedHook) bool { return other.file == hook.file }) {
				tooShort = append(tooShort, hook)
				e.report(Fault, reinstall(hook.file), "The timeout for %s in %s is too short: %g s, where the rules need %g s.",
					hook.HostEvent, e.name(hook.file), hook.Limit.Seconds(), needed.Seconds())
			}
		}
	}
	if missing != nil {
		e.report(Fault, reinstall(hooks[0].file), "The hooks for %s are missing on %s.", h.Title, strings.Join(missing, ", "))
	}
	if first, last := hooks[0].file, hooks[len(hooks)-1].file; doubled != nil {
		e.report(Fault, fixForDoubles(duplicates), "The hooks for %s are doubled in %s, on %s.",
			h.Title, e.places(duplicates), strings.Join(doubled, ", "))
	} else if first != last {
		e.report(Note, fixForDoubles(hooks), "The hooks for %s are doubled in %s, though each rule runs once.", h.Title, e.places(hooks))
	}
}

// runningOn leaves out the entries that give way to another.
func runningOn(hostEvent string, hooks []placedHook) []placedHook {
	return slices.DeleteFunc(slices.Clone(hooks), func(hook placedHook) bool {
		return hook.HostEvent != hostEvent || slices.ContainsFunc(hooks, func(other placedHook) bool {
			return hook.YieldsTo(other.file.Target) && other.file.Covers(hostEvent)
		})
	})
}

func runsTwice(hooks []placedHook) bool {
	for i, a := range hooks {
		for _, b := range hooks[:i] {
			merged := a.file != b.file && a.file.Host.Setup.RunsDuplicatesOnce && a.Command == b.Command
			if !merged && (a.Matcher == b.Matcher || a.Matcher == "" || b.Matcher == "") {
				return true
			}
		}
	}
	return false
}

func fixForDoubles(hooks []placedHook) string {
	switch first, last := hooks[0].file, hooks[len(hooks)-1].file; {
	case first == last:
		return "Run `" + installCommand(first, "install") + "`, which leaves one entry an event."
	case last.User:
		return "Keep one: `" + installCommand(last, "uninstall") + "` removes your own."
	}
	return "Keep the entries in one of these files, and remove the others."
}

func reinstall(file *install.HookFile) (fix string) {
	return "Run `" + installCommand(file, "install") + "`."
}

func installCommand(file *install.HookFile, verb string) string {
	command := "planhooks " + verb
	if file.Host != host.Default {
		command += " --host " + file.Host.Name
	}
	if file.User {
		command += " --user"
	}
	return command
}

func (e *examination) name(file *install.HookFile) string {
	name, _ := e.Path(file.Path)
	return name
}

func (e *examination) places(hooks []placedHook) string {
	var names []string
	for _, hook := range hooks {
		if name := e.name(hook.file); !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return strings.Join(names, " and ")
}
