package install

import (
	"fmt"
	"os"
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

	// defaultLimit is how long a host is told to wait. The hook keeps to the time that
	// the rules need, so a change to them needs no new entry unless they need more.
	defaultLimit = 10 * time.Minute
)

// Needed is how long a host must wait for the rules on one of its events, as far as it can.
func Needed(h *host.Host, name string, inUse []*config.Rule) time.Duration {
	if isCapped(h, name) {
		return h.Setup.SessionEndLimit
	}
	return config.HostLimit(inUse, name)
}

func limit(h *host.Host, name string, inUse []*config.Rule) time.Duration {
	if isCapped(h, name) {
		return h.Setup.SessionEndLimit
	}
	return max(defaultLimit, Needed(h, name, inUse))
}

func isCapped(h *host.Host, name string) bool {
	return name == event.SessionEnd && h.Setup.SessionEndLimit > 0
}

// launch is the same on every machine, since settings are shared. Where the
// binary is missing it blocks nothing, and says so at the start of a session.
func (t Target) launch(name string, inUse []*config.Rule) (launch host.Launch, err error) {
	launch = host.Launch{Event: name, Limit: limit(t.Host, name, inUse), Local: t.Local, Plain: "planhooks hook"}
	if t.Host != host.Default {
		launch.Plain += " --host " + t.Host.Name
	}
	if !t.User && t.Host.Setup.UserHooksRun {
		launch.Plain += projectFlag
	} else if t.User && t.Host.Setup.ProjectVariable != "" {
		launch.Plain += userFlag
	}
	if isCapped(t.Host, name) {
		launch.Plain += fmt.Sprintf(" --timeout %g", launch.Limit.Seconds())
	}
	notice := ""
	if name == event.SessionStart {
		notice, err = t.Host.StartNotice(notOnPath)
	}
	launch.Shell = shellLine(launch.Plain, notice, t.Host.Setup.OnFailure)
	launch.PowerShell = powerShellLine(launch.Plain, notice, t.Host.Can.DenyByStatus)
	// To a POSIX shell, the PowerShell line is a quoted word that echo throws away. To PowerShell,
	// in which a backslash escapes nothing, it is code, and all that follows is a comment.
	launch.Either = `echo \'' >$null; ` + launch.PowerShell + ` #' >/dev/null; ` + launch.Shell
	return launch, err
}

// shellLine ends with what runs the hook, since Cursor, which borrows it, appends the payload as a here-document.
func shellLine(hook, notice, onFailure string) string {
	missing, run := "exit 0", "exec "+hook
	if notice != "" {
		missing = "{ echo '" + notice + "'; exit 0; }"
	}
	if onFailure != "" {
		run = "{ " + hook + " || " + onFailure + "; }"
	}
	return "command -v planhooks >/dev/null || " + missing + "; " + run
}

// powerShellLine has no || or &&, which Windows PowerShell 5.1 lacks.
func powerShellLine(hook, notice string, passesStatus bool) string {
	if passesStatus {
		hook += "; if ($LASTEXITCODE -in 1,2) { exit $LASTEXITCODE }"
	}
	line := "if (Get-Command planhooks -ErrorAction SilentlyContinue) { " + hook + " }"
	if notice != "" {
		line += " else { '" + notice + "' }"
	}
	return line + "; exit 0"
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
