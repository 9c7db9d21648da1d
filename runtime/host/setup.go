package host

import (
	"io/fs"
	"slices"
	"time"

	"github.com/tidwall/gjson"

	"planhooks/stdlib/agents"
)

// Setup says how planhooks is registered with a host.
type Setup struct {
	*agents.Files
	Signs []string // files and folders by which a repo shows that it uses the host
	Hint  string   // a file that the host reads, but other agents too
	// UserHooksRun is set if the user's hooks run whenever a project's do, so
	// that a project's entry can leave the work to them.
	UserHooksRun bool
	// ProjectVariable names the folder whose hooks the host has loaded, so that
	// the user's entry can leave the work to them.
	ProjectVariable string
	// RunsDuplicatesOnce is set if the same command in two files runs once.
	RunsDuplicatesOnce bool
	// Switches lists the ways to turn the hooks off, beside Format.Switch.
	Switches func(Folders) []Switch
	Trust    string // what the person must do before a project's hooks run

	Events []Registration
	// NewEvents are those that a client before the version NewSince calls invalid, so
	// that only the person's own settings may list them. Program is the client.
	NewEvents         []Registration
	Program, NewSince string
	SessionEndLimit   time.Duration // the longest that the host accepts; 0 for any

	// Plugin is the whole file, for a host that has no settings for hooks.
	Plugin *string
	Format Format
	// Entry gives the item for an event's list under "hooks".
	Entry func(Launch) any
	// OnFailure is shell code for a status other than 0, if the host could take a crash for a denial.
	OnFailure string
}

// Format is what a host demands of a settings file.
type Format struct {
	Comments  bool     // allowed
	Versioned bool     // needs "version": 1
	OnlyKeys  []string // at the top level; nil for any
	Grouped   bool     // an event lists groups, each with a matcher and hooks
	NoSymlink bool

	TimeoutKey                  string
	TimeoutUnit, DefaultTimeout time.Duration
	// Switch gives the setting in such a file that turns planhooks' hooks off, or "". It may be nil.
	Switch func(settings gjson.Result) string
}

// Registration pairs a host's name for an event with planhooks' own.
type Registration struct{ HostName, Event string }

// Launch is how a host is to start planhooks for one event.
type Launch struct {
	Event string
	Limit time.Duration
	Local bool // the entry is for Files.LocalFile

	// Plain runs in any shell, and fails where planhooks is missing. The other lines
	// do not fail then. Either is for a host that gives one line to both shells.
	Plain, Shell, PowerShell, Either string
}

// AllEvents includes the new ones.
func (s *Setup) AllEvents() []Registration { return slices.Concat(s.Events, s.NewEvents) }

func (s *Setup) eventOf(hostName string) string {
	for _, registration := range s.AllEvents() {
		if registration.HostName == hostName {
			return registration.Event
		}
	}
	return ""
}

// InUse lists the hosts that a repo shows signs of, or else the default one, and with them those that it hints at.
func InUse(repo fs.FS) []*Host {
	noSigns := !slices.ContainsFunc(All, func(h *Host) bool { return h.ShowsIn(repo) })
	return slices.DeleteFunc(slices.Clone(All), func(h *Host) bool {
		return !h.ShowsIn(repo) && !exists(repo, h.Setup.Hint) && (h != Default || !noSigns)
	})
}

// ShowsIn reports whether a repo has a sure sign of the host.
func (h *Host) ShowsIn(repo fs.FS) bool {
	return slices.ContainsFunc(h.Setup.Signs, func(name string) bool { return exists(repo, name) })
}

func exists(repo fs.FS, name string) bool {
	_, err := fs.Stat(repo, name)
	return name != "" && err == nil
}

// commandHook is an entry in the form that most hosts share.
type commandHook struct {
	Name       string `json:"name,omitempty"`
	Type       string `json:"type,omitempty"`
	Command    string `json:"command"`
	Windows    string `json:"commandWindows,omitempty"`
	Bash       string `json:"bash,omitempty"`
	PowerShell string `json:"powershell,omitempty"`
	Timeout    int    `json:"timeout"`
}

// hookGroup has no matcher on tools, so that a change to the manifest needs no new install.
type hookGroup struct {
	Matcher string        `json:"matcher,omitempty"`
	Hooks   []commandHook `json:"hooks"`
}

func group(hook commandHook) hookGroup { return hookGroup{Hooks: []commandHook{hook}} }
