package install

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"planhooks/runtime/event"
	"planhooks/runtime/host"
	"planhooks/stdlib/git"
)

// Call is a start of the hook by one entry in a host's settings.
type Call struct {
	Named         *host.Host // whose settings hold the entry
	Caller        *host.Host // Named, or a host that borrows its hooks
	Payload       host.Payload
	Project, User bool // the entry's flags
}

// Yields reports whether another entry answers the named event, so that the rules do not run twice.
func (c Call) Yields(name string, session host.Session) bool {
	return c.isOutranked() || c.leavesToProject(name, session)
}

// isOutranked puts the user's own entry first, then the project's, then a borrowed one.
func (c Call) isOutranked() bool {
	hostEvent := c.Caller.HostEvent(c.Payload)
	if c.Caller.Setup.Files == c.Named.Setup.Files {
		return c.Project && coveredByUser(c.Caller, hostEvent)
	}
	// A project's hooks start in its root, and a borrowed one is told where that is.
	roots := []string{".", os.Getenv(c.Named.Setup.ProjectVariable)}
	return coveredByUser(c.Caller, hostEvent) ||
		slices.ContainsFunc(roots, func(root string) bool { return coveredByProject(c.Caller, root, hostEvent) })
}

// leavesToProject reports whether the user's entry may stay silent. A host can be
// told to skip a project's settings, so the project's entry must first show itself,
// at the session's start. Nothing can be denied there, so its file is proof enough.
func (c Call) leavesToProject(name string, session host.Session) bool {
	const seen = "project's hooks run"
	root := os.Getenv(c.Named.Setup.ProjectVariable)
	switch {
	case root == "":
	case c.User:
		if name != event.SessionStart && session.Recall(seen) == "" {
			return false
		}
		hostEvent := c.Named.HostEvent(c.Payload)
		local, _ := LocalTarget(c.Named, root, git.Find(root))
		return coveredByProject(c.Named, root, hostEvent) || local.ReadFor(hostEvent).Covers(hostEvent)
	case name == event.SessionStart:
		if user, err := UserTarget(c.Named); err == nil && len(user.ReadFor(name).Hooks) > 0 {
			session.Remember(seen, "true")
		}
	}
	return false
}

func coveredByUser(h *host.Host, hostEvent string) bool {
	target, err := UserTarget(h)
	return err == nil && h.Setup.UserHooksRun && target.ReadFor(hostEvent).Covers(hostEvent)
}

func coveredByProject(h *host.Host, root, hostEvent string) bool {
	return ProjectTarget(h, root).ReadFor(hostEvent).Covers(hostEvent)
}

// YieldsTo reports whether the entry leaves the work to one in that file.
func (h Hook) YieldsTo(other Target) bool {
	if other.User {
		return strings.Contains(h.Command, projectFlag)
	}
	return strings.Contains(h.Command, userFlag) &&
		(other.Local || strings.HasSuffix(filepath.ToSlash(other.Path), other.Host.Setup.ProjectFile))
}

// Covers reports whether the file is sure to run planhooks for every call of an
// event, so that another entry may stay silent.
func (f HookFile) Covers(hostEvent string) bool {
	return f.Dropped == nil && f.Switch == "" && slices.ContainsFunc(f.Hooks, func(hook Hook) bool {
		return hook.HostEvent == hostEvent && hook.Matcher == "" && !hook.YieldsTo(f.Target)
	})
}
