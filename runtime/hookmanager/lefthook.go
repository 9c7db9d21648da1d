package hookmanager

import (
	"encoding/json"
	"path/filepath"
	"strings"

	"github.com/BurntSushi/toml"
	"github.com/goccy/go-yaml"
)

func lefthook() *Manager {
	m := &Manager{Name: "lefthook", Install: "lefthook install", mark: "call_lefthook", lines: lefthookLines}
	for _, local := range []string{"", "-local"} {
		for _, extension := range []string{".yml", ".yaml", ".json", ".jsonc", ".toml"} {
			for _, start := range []string{"", ".", ".config/"} {
				m.configs = append(m.configs, start+"lefthook"+local+extension)
			}
		}
	}
	m.jobs = func(config table, hook string) []table {
		return tablesIn(config[hook], func(job table) bool { return RunsGate(job["run"], hook) && job["skip"] != true })
	}
	m.whole = func(job table, hook string) bool {
		return hook == Commit || job["use_stdin"] == true && strings.Contains(job["run"].(string), "{files}")
	}
	return m
}

func lefthookLines(config string, hooks []string) (string, error) {
	lines := table{}
	for _, hook := range hooks {
		job := table{"run": gateOf(hook)}
		if hook == Push {
			// lefthook skips a pre-push job if the checked-out branch has the same files as its
			// remote, whatever is pushed, unless the job uses a list of its own. ":" ignores the list.
			job = table{"files": "echo " + config, "run": ": {files}; " + GatePush, "use_stdin": true}
		}
		lines[hook] = table{"commands": table{"planhooks": job}}
	}
	var text []byte
	var err error
	switch filepath.Ext(config) {
	case ".toml":
		text, err = toml.Marshal(lines)
	case ".json", ".jsonc":
		text, err = json.MarshalIndent(lines, "", "  ")
	default:
		text, err = yaml.Marshal(lines)
	}
	return strings.TrimSpace(string(text)), err
}
