// Package install registers planhooks with hosts and with git, and takes it out
// again, keeping all else in the files that it edits.
package install

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"planhooks/runtime/event"
	"planhooks/runtime/host"
	"planhooks/stdlib/files"
	"planhooks/stdlib/shell"
)

// Edit is a change to one file that has not been made yet.
type Edit struct {
	Path string
	// change gets nil for an absent file. Giving nil for one that exists removes it.
	change     func(old []byte) ([]byte, error)
	executable bool
}

// Preview gives the file as it is, and as the edit would leave it.
func (e Edit) Preview() (old, updated []byte, err error) {
	if old, err = files.ReadRegular(e.Path); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, nil, err
	}
	updated, err = e.change(old)
	if fault, ok := errors.AsType[*files.Error](err); ok {
		fault.Path = e.Path
	}
	return old, updated, err
}

// Apply makes the edit, and reports whether the file changed.
func (e Edit) Apply() (changed bool, err error) {
	old, updated, err := e.Preview()
	switch {
	case err != nil || bytes.Equal(old, updated):
		return false, err
	case updated == nil:
		return true, os.Remove(e.Path)
	}
	if err := files.Update(e.Path, e.change); err != nil || old != nil || !e.executable {
		return true, err
	}
	return true, os.Chmod(e.Path, 0o755)
}

// SettingsPath is the file in which a host keeps a repo's hooks, or the user's.
func SettingsPath(h *host.Host, root string, user bool) (string, error) {
	if !user {
		return filepath.Join(root, h.Setup.ProjectFile), nil
	}
	home, err := os.UserHomeDir()
	return filepath.Join(home, h.Setup.UserFile), err
}

// Register adds one entry an event to a host's settings, in place of any that
// an earlier install wrote. limit tells how long the rules of an event may take.
func Register(h *host.Host, path string, limit func(event string) time.Duration) Edit {
	var entries []entry
	for _, registration := range h.Setup.Events {
		wait := limit(registration.Event)
		entries = append(entries, entry{registration.HostName, h.Setup.Entry(command(h, registration.Event, wait), wait)})
	}
	return Edit{Path: path, change: func(old []byte) ([]byte, error) { return setEntries(old, entries) }}
}

// Unregister takes planhooks' entries out of a host's settings.
func Unregister(path string) Edit {
	return Edit{Path: path, change: func(old []byte) ([]byte, error) { return setEntries(old, nil) }}
}

// command is the same on every machine, since settings are shared. Where the
// binary is missing it blocks nothing, and says so at the start of a session.
func command(h *host.Host, name string, limit time.Duration) string {
	missing := "exit 0"
	if name == event.SessionStart {
		missing = `{ echo '{"systemMessage":"This project uses planhooks, which is not on your PATH, so its rules are not checked."}'; exit 0; }`
	}
	hook := "planhooks hook"
	if h != host.All[0] {
		hook += " --host " + h.Name
	}
	return fmt.Sprintf("command -v planhooks >/dev/null || %s; exec %s --timeout %g", missing, hook, limit.Seconds())
}

// isOurs takes any command that runs all the rules. One that names a rule is the user's own.
func isOurs(command string) bool {
	script, _ := shell.Parse(command, os.TempDir())
	return slices.ContainsFunc(script.Commands, func(c shell.Command) bool {
		return shell.Match([]string{"planhooks hook"}, c) && !strings.Contains(command, "--rule")
	}) && !slices.ContainsFunc(script.Commands, func(c shell.Command) bool {
		return !slices.Contains([]string{"planhooks", "command", "exit", "echo"}, c.Program)
	})
}
