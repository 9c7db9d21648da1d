package install

import (
	"path/filepath"
	"strings"

	"planhooks/runtime/config"
	"planhooks/runtime/host"
	"planhooks/stdlib/git"
)

// Target is a file in which a host looks for hooks.
type Target struct {
	Host  *host.Host
	Path  string
	User  bool
	Local bool // it is the host's LocalFile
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
	events := t.Host.Setup.Events
	if (t.User || t.Local) && OldClient(t.Host) == "" {
		events = t.Host.Setup.AllEvents()
	}
	return Edit{Path: t.Path, change: func(old []byte) ([]byte, error) {
		if t.Host.Setup.Plugin != nil {
			return setPlugin(old, t.Host, inUse)
		}
		var entries []entry
		for _, registration := range events {
			launch, err := t.launch(registration.Event, inUse)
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

// Switches lists what turns the hooks off, beside the settings in the files that hold them.
func Switches(h *host.Host, root string, repo *git.Repo) []host.Switch {
	if h.Setup.Switches == nil {
		return nil
	}
	user, _ := UserTarget(h) // without a home folder there are no settings of the user's
	return h.Setup.Switches(host.Folders{Root: root, MainRoot: mainRoot(root, repo), User: filepath.Dir(user.Path)})
}
