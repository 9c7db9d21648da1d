package host

import (
	"io/fs"
	"slices"
	"time"

	"planhooks/stdlib/agents"

	"github.com/tidwall/gjson"
)

// Setup says how planhooks is registered with a host.
type Setup struct {
	*agents.Files
	Signs []string // files and folders by which a repo shows that it uses the host
	// UserHooksRun is set if the user's hooks run whenever a project's do, so
	// that a project's entry can leave the work to them.
	UserHooksRun bool
	// ProjectVariable names the folder whose hooks the host has loaded, so that
	// the user's entry can leave the work to them.
	ProjectVariable string
	// RunsDuplicatesOnce is set if the same command in two files runs once.
	RunsDuplicatesOnce bool
	// Disabled gives the setting that turns hooks off in another file of the folder that holds them, or "".
	Disabled func(dir string) string
	Trust    string // what the person must do before a project's hooks run

	Events          []Registration
	SessionEndLimit time.Duration // the longest that the host accepts; 0 for any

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
	// Switch gives the setting that turns planhooks' hooks off, or "".
	Switch func(settings gjson.Result) string
}

// Registration pairs a host's name for an event with planhooks' own.
type Registration struct{ HostName, Event string }

// Launch is how a host is to start planhooks for one event.
type Launch struct {
	Shell, PowerShell string
	Limit             time.Duration
}

func (s *Setup) eventOf(hostName string) string {
	for _, registration := range s.Events {
		if registration.HostName == hostName {
			return registration.Event
		}
	}
	return ""
}

// InUse lists the hosts that a repo shows signs of, or else the default one.
func InUse(repo fs.FS) (hosts []*Host) {
	exists := func(name string) bool {
		_, err := fs.Stat(repo, name)
		return err == nil
	}
	for _, host := range All {
		if slices.ContainsFunc(host.Setup.Signs, exists) {
			hosts = append(hosts, host)
		}
	}
	if hosts == nil {
		return []*Host{Default}
	}
	return hosts
}

// commandHook is an entry in the form that most hosts share.
type commandHook struct {
	Name    string `json:"name,omitempty"`
	Type    string `json:"type,omitempty"`
	Command string `json:"command"`
	Timeout int    `json:"timeout"`
}

// group has no matcher, so that a change to the manifest needs no new install.
func group(hook commandHook) any { return map[string][]commandHook{"hooks": {hook}} }

func disableAllHooks(settings gjson.Result) string {
	if settings.Get("disableAllHooks").Type == gjson.True {
		return `"disableAllHooks": true`
	}
	return ""
}
