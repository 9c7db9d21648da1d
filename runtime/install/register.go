package install

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"planhooks/runtime/config"
	"planhooks/runtime/event"
	"planhooks/runtime/host"
	"planhooks/stdlib/shell"
)

const (
	notOnPath = "This project uses planhooks, which is not on your PATH, so its rules are not checked."
	// projectFlag marks an entry that leaves the work to the user's own.
	projectFlag = " --project"
	// userFlag marks one that leaves it to the project's.
	userFlag = " --user"
)

// Target is a file in which a host looks for hooks.
type Target struct {
	Host *host.Host
	Path string
	User bool
}

// ProjectTarget is the file that install writes for a repo.
func ProjectTarget(h *host.Host, root string) Target {
	return Target{Host: h, Path: filepath.Join(root, h.Setup.ProjectFile)}
}

// UserTarget is the file that install writes for the user.
func UserTarget(h *host.Host) (Target, error) {
	path, err := h.Setup.UserPath()
	return Target{Host: h, Path: path, User: true}, err
}

// Register adds one entry an event, in place of any that an earlier install
// wrote, with time enough for the rules.
func (t Target) Register(inUse []*config.Rule) Edit {
	// These settings will serve manifests that are not known yet.
	if t.User || len(inUse) == 0 {
		inUse = slices.Concat(inUse, config.Builtins())
	}
	return Edit{Path: t.Path, change: func(old []byte) ([]byte, error) {
		if t.Host.Setup.Plugin != nil {
			return setPlugin(old, t.Host, inUse)
		}
		var entries []entry
		for _, registration := range t.Host.Setup.Events {
			launch, err := t.launch(registration.Event, Limit(t.Host, registration.Event, inUse))
			if err != nil {
				return nil, err
			}
			entries = append(entries, entry{registration.HostName, t.Host.Setup.Entry(launch)})
		}
		return setEntries(old, t.Host.Setup.Format, entries)
	}}
}

// Unregister takes planhooks' entries out, and the file if it held nothing else.
func (t Target) Unregister() Edit {
	own := t.Host.Setup.ProjectFile
	if t.User {
		own = t.Host.Setup.UserFile
	}
	return Edit{Path: t.Path, folders: strings.Count(own, "/"), change: func(old []byte) ([]byte, error) {
		if t.Host.Setup.Plugin != nil {
			return removePlugin(old, t.Host), nil
		}
		updated, err := setEntries(old, t.Host.Setup.Format, nil)
		if emptied := updated == nil && old != nil; emptied && isLink(t.Path) {
			return []byte(noSettings), err
		}
		return updated, err
	}}
}

// TrustStep is what the person must do before the host runs this file's hooks, or "".
func (t Target) TrustStep() string {
	if t.User && t.Host.Setup.UserHooksRun {
		return ""
	}
	return t.Host.Setup.Trust
}

// Limit is how long a host should wait for the rules on one of its events.
func Limit(h *host.Host, name string, inUse []*config.Rule) time.Duration {
	limit := config.HostLimit(inUse, name)
	if name == event.SessionEnd && h.Setup.SessionEndLimit > 0 {
		return min(limit, h.Setup.SessionEndLimit)
	}
	return limit
}

// launch is the same on every machine, since settings are shared. Where the
// binary is missing it blocks nothing, and says so at the start of a session.
func (t Target) launch(name string, limit time.Duration) (launch host.Launch, err error) {
	hook := "planhooks hook"
	if t.Host != host.Default {
		hook += " --host " + t.Host.Name
	}
	if !t.User && t.Host.Setup.UserHooksRun {
		hook += projectFlag
	} else if t.User && t.Host.Setup.ProjectVariable != "" {
		hook += userFlag
	}
	hook += fmt.Sprintf(" --timeout %g", limit.Seconds())

	instead := strings.TrimSpace(string(t.Host.Silence().Stdout))
	if name == event.SessionStart {
		instead, err = t.Host.Greeting(notOnPath)
	}
	missing, otherwise, run := "exit 0", "", "exec "+hook
	if instead != "" {
		missing, otherwise = "{ echo '"+instead+"'; exit 0; }", " else { '"+instead+"' }"
	}
	if t.Host.Setup.OnFailure != "" {
		run = hook + " || " + t.Host.Setup.OnFailure
	}
	return host.Launch{
		Shell:      "command -v planhooks >/dev/null || " + missing + "; " + run,
		PowerShell: "if (Get-Command planhooks -ErrorAction SilentlyContinue) { " + hook + " }" + otherwise + "; exit 0",
		Limit:      limit,
	}, err
}

// isOurs takes any command that runs all the rules. One that names a rule is the user's own.
func isOurs(command string) bool {
	if !strings.Contains(command, "planhooks") || strings.Contains(command, "--rule") {
		return false
	}
	script, _ := shell.Parse(command, os.TempDir())
	isHook := func(c shell.Command) bool { return shell.Match([]string{"planhooks hook"}, c) }
	isForeign := func(c shell.Command) bool {
		return !slices.Contains([]string{"planhooks", "command", "exit", "echo"}, c.Program)
	}
	return slices.ContainsFunc(script.Commands, isHook) && !slices.ContainsFunc(script.Commands, isForeign)
}
