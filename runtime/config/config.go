// Package config reads the manifests and merges them into rules and gates.
package config

import (
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"planhooks/runtime/event"
	"planhooks/stdlib/spelling"
)

// Config is what the three layers say together.
type Config struct {
	Layers  []*Layer // those whose file exists, lowest first
	Rules   []*Rule  // the sound ones, in manifest order
	Plans   Plans
	Presets []Preset
	Faults  []error // each a *Fault
	// Included are the manifests that others name, whether or not they exist, each as its Layer.File.
	Included []string

	repo  Repo
	gates []table
}

// Repo is where a repo's layers come from.
type Repo struct {
	Manifests fs.FS
	Scripts   fs.FS // confined to the repo, since they run untrusted
	// Folder is set for the manifests of a subfolder, such as "svc/". The user's layer is not among those.
	Folder string
	// Outer is the whole repo around such a folder, since its manifests may include from there.
	Outer fs.FS
}

// Load never fails as a whole: what is sound applies, and the rest is in Faults.
func Load(repo Repo) *Config {
	config := &Config{repo: repo}
	if repo.Folder == "" {
		user := UserPath()
		config.add(&Layer{Name: UserLayer, Path: user, File: user}, os.DirFS(filepath.Dir(user)), FileName)
	}
	config.add(&Layer{Name: RepoLayer, Path: repo.Folder + FileName, File: FileName, scripts: repo.Scripts}, repo.Manifests, FileName)
	config.add(&Layer{Name: LocalLayer, Path: repo.Folder + LocalFileName, File: LocalFileName, scripts: repo.Scripts}, repo.Manifests, LocalFileName)
	config.dropIncomplete()
	for _, rule := range config.Rules {
		if rule.addStrictEvents(); rule.UserRule != nil {
			rule.UserRule.addStrictEvents()
		}
	}
	return config
}

// ReadPack reads one manifest by itself, with its scripts beside it.
func ReadPack(folder fs.FS, name string) *Config {
	config := &Config{repo: Repo{Scripts: folder}}
	config.add(&Layer{Name: RepoLayer, Path: name, File: name, scripts: folder}, folder, name)
	config.dropIncomplete()
	return config
}

// dropIncomplete takes out the rules that lack something once all layers are merged.
func (c *Config) dropIncomplete() {
	broken := len(c.Faults) > 0
	c.Rules = slices.DeleteFunc(c.Rules, func(rule *Rule) bool {
		err := rule.complete()
		// A rule that amends a table which was dropped is no further fault.
		if err != nil && (!broken || rule.tables[0].layer == c.Layers[0] && c.Layers[0].includes == nil) {
			c.Faults = append(c.Faults, err)
		}
		if err != nil && rule.UserRule != nil {
			*rule = *rule.UserRule
			return rule.complete() != nil
		}
		return err != nil
	})
	slices.SortStableFunc(c.Faults, byPlace)
}

func (c *Config) add(layer *Layer, fsys fs.FS, name string) {
	if found, err := layer.read(fsys, name); err != nil {
		c.Layers, c.Faults = append(c.Layers, layer), append(c.Faults, layer.faultAt(0, err.Error()))
	} else if found {
		c.merge(layer)
	}
}

func (c *Config) merge(layer *Layer) {
	tables, faults := layer.parse()
	c.Faults = append(c.Faults, faults...)
	c.include(layer)
	c.Layers = append(c.Layers, layer)
	for _, t := range tables {
		switch strings.ToLower(strings.TrimSpace(t.section)) {
		case "gates":
			c.addGate(t)
		case "plans":
			c.addPlans(t)
		case "presets":
			c.addPreset(t)
		default:
			c.addRule(t)
		}
	}
}

func (c *Config) addRule(t table) {
	name := t.name
	if !HasBuiltin(name) {
		if builtin, ok := spelling.Canonical(name, BuiltinNames()); ok {
			name = builtin
		}
	}
	at := slices.IndexFunc(c.Rules, func(rule *Rule) bool { return rule.Name == name })
	lower := Default(name)
	if at >= 0 {
		lower = c.Rules[at]
	}
	rule, faults := lower.with(t)
	switch {
	case faults != nil:
		c.Faults = append(c.Faults, faults...)
	case at >= 0:
		c.Rules[at] = rule
	default:
		c.Rules = append(c.Rules, rule)
	}
}

// Written gives the named rule as the manifests have it, or nil.
func (c *Config) Written(name string) *Rule {
	if at := slices.IndexFunc(c.Rules, func(rule *Rule) bool { return rule.Name == name }); at >= 0 {
		return c.Rules[at]
	}
	return nil
}

// Find gives the named rule as the manifests have it, or else the built-in.
func (c *Config) Find(name string) (*Rule, error) {
	if rule := c.Written(name); rule != nil {
		return rule, nil
	} else if HasBuiltin(name) {
		return Default(name), nil
	}
	names := BuiltinNames()
	for _, rule := range c.Rules {
		if !HasBuiltin(rule.Name) {
			names = append(names, rule.Name)
		}
	}
	return nil, spelling.Unknown("rule", name, names)
}

// Has reports whether the named layer's file exists.
func (c *Config) Has(layer string) bool {
	return slices.ContainsFunc(c.Layers, func(l *Layer) bool { return l.Name == layer })
}

// HostLimit is how long a host should wait on the named event: room for the
// slowest rule, and for the others beside it.
func HostLimit(rules []*Rule, name string) time.Duration {
	const quick, margin = 5 * time.Second, 10 * time.Second
	phase := event.PhaseOf(name)
	var slowest time.Duration
	for _, rule := range rules {
		for _, on := range rule.On {
			// A tool call may commit, and one that fails reaches the rules for one that succeeds.
			isRaised := on == name || (phase == event.BeforeTool && event.PhaseOf(on) == event.BeforeCommit) ||
				(phase == event.AfterTool && event.PhaseOf(on) == event.AfterTool)
			if isRaised && rule.Mode != Off {
				slowest = max(slowest, rule.TimeLimit(on))
			}
		}
	}
	if slowest <= defaultCommitTimeout*time.Second {
		return quick
	}
	return time.Duration(math.Ceil(slowest.Seconds()))*time.Second + margin
}
