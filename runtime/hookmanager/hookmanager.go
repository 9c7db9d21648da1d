// Package hookmanager knows the programs that write git's hooks from a config
// file of their own, and what that file must say for them to run the gate.
package hookmanager

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/BurntSushi/toml"
	"github.com/goccy/go-yaml"
	"github.com/tailscale/hujson"

	"planhooks/stdlib/files"
)

// The hooks of git that run the gate.
const (
	Commit = "pre-commit"
	Push   = "pre-push"
)

// The commands that they run.
const (
	GateStaged = "planhooks gate --staged" + ifManifest
	GatePush   = "planhooks gate --push" + ifManifest
	ifManifest = " --if-manifest"
)

func gateOf(hook string) string {
	if hook == Push {
		return GatePush
	}
	return GateStaged
}

// Manager is such a program, in one repo.
type Manager struct {
	Name   string
	Config string // from the repo's root
	// Install is the command with which it writes both hooks.
	Install string
	// HidesRefs is set if it names only one ref of a push to its jobs. See SaveRefs.
	HidesRefs bool

	root, hooksDir string
	mark           string   // is in each hook that it writes
	configs        []string // every file that it may read, the main ones first
	// jobs finds, in a parsed config, the jobs that are meant to be a hook's gate.
	jobs func(config table, hook string) []table
	// whole reports whether a job gets all that the gate needs.
	whole func(job table, hook string) bool
	// lines gives what to add to the config for these hooks.
	lines func(config string, hooks []string) (string, error)
}

// table is a config, or a part of one such as a job.
type table = map[string]any

// Find gives the manager that wrote the hooks in a folder, or else the one that is set up to. It is nil if there is none.
func Find(root, hooksDir string) *Manager {
	// Neither writes to a folder that core.hooksPath names, unless it is forced to.
	_, err := os.Stat(filepath.Join(filepath.Dir(hooksDir), "HEAD"))
	isGitsOwn := err == nil
	var configured *Manager
	for _, m := range []*Manager{lefthook(), preCommit(hooksDir)} {
		m.root, m.hooksDir = root, hooksDir
		at := slices.IndexFunc(m.configs, func(name string) bool {
			_, err := os.Stat(files.Absolute(root, name))
			return err == nil
		})
		if at < 0 {
			continue
		}
		if m.Config = m.configs[at]; m.Wrote(Commit) || m.Wrote(Push) {
			return m
		} else if configured == nil && isGitsOwn {
			configured = m
		}
	}
	return configured
}

// Wrote reports whether a hook is the manager's own script.
func (m *Manager) Wrote(hook string) bool {
	script, _ := files.ReadRegular(filepath.Join(m.hooksDir, hook))
	return strings.Contains(string(script), m.mark)
}

// Lists reports whether the config names a hook's gate, and whether it does so in a way that works.
func (m *Manager) Lists(hook string) (listed, whole bool, err error) {
	for _, name := range m.configs {
		data, err := files.ReadRegular(files.Absolute(m.root, name))
		if errors.Is(err, fs.ErrNotExist) {
			continue
		}
		var config table
		if err == nil {
			config, err = parse(name, files.Text(data))
		}
		if err != nil {
			return false, false, fmt.Errorf("%s cannot be read: %w", name, err)
		}
		for _, job := range m.jobs(config, hook) {
			listed, whole = true, whole || m.whole(job, hook)
		}
	}
	return listed, whole, nil
}

// Lines gives what the config must say for these hooks, in its own format.
func (m *Manager) Lines(hooks []string) (string, error) { return m.lines(m.Config, hooks) }

func parse(name, text string) (config table, err error) {
	data := []byte(text)
	switch filepath.Ext(name) {
	case ".toml":
		err = toml.Unmarshal(data, &config)
		return config, err
	case ".json", ".jsonc":
		if data, err = hujson.Minimize(data); err != nil {
			return nil, err
		}
	}
	err = yaml.Unmarshal(data, &config)
	return config, err
}

// tablesIn lists the tables at any depth of a value that pass a test.
func tablesIn(value any, test func(table) bool) (found []table) {
	switch value := value.(type) {
	case table:
		if test(value) {
			return []table{value}
		}
		for _, inner := range value {
			found = append(found, tablesIn(inner, test)...)
		}
	case []table:
		for _, inner := range value {
			found = append(found, tablesIn(inner, test)...)
		}
	case []any:
		for _, inner := range value {
			found = append(found, tablesIn(inner, test)...)
		}
	}
	return found
}

// RunsGate reports whether a script, or a value of a config, calls a hook's gate.
func RunsGate(command any, hook string) bool {
	text, _ := command.(string)
	for line := range strings.Lines(text) {
		if !strings.HasPrefix(strings.TrimSpace(line), "#") && strings.Contains(line, strings.TrimSuffix(gateOf(hook), ifManifest)) {
			return true
		}
	}
	return false
}
