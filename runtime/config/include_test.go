package config

import (
	"errors"
	"path/filepath"
	"testing"
	"testing/fstest"
)

// FuzzIncluded covers the keys include, run, content and agents, in a manifest that is itself included.
func FuzzIncluded(f *testing.F) {
	setUserLayer(f, "")
	for _, keys := range []string{
		"run = 'sh {here}/a {paths}'", "run = ['a=b', '{here}', '']", "run = ['~/a', '-c={here}/../..']", "content = ['(?i)a', '\\n']\nmessage = 'x'",
		"agents = ['!a', '{']\nmessage = 'x'",
	} {
		f.Add("include = ['rules.toml', '../planhooks.toml', '../../x', 'a']\n[rules.r]\non = 'Stop'\n" + keys)
	}
	f.Fuzz(func(t *testing.T, manifest string) {
		repo := fstest.MapFS{FileName: {Data: []byte("include = 'team/rules.toml'")}, "team/rules.toml": {Data: []byte(manifest)}, "team/a": {}}
		config := Load(Repo{Manifests: repo, Scripts: repo})
		for _, fault := range config.Faults {
			if placed, ok := errors.AsType[*Fault](fault); !ok || placed.place.Text == "" {
				t.Errorf("a fault without place or cause: %v", fault)
			}
		}
		for _, name := range config.Included {
			if !filepath.IsLocal(name) {
				t.Errorf("%s lies outside the repo", name)
			}
		}
		for _, rule := range config.Rules {
			if rule.Run != nil && rule.Command(".")[0] == "" {
				t.Errorf("%q names no program", rule.Run)
			}
			chunks, _ := rule.OwnFiles()
			for _, chunk := range chunks {
				if !filepath.IsLocal(chunk.Path) {
					t.Errorf("%s lies outside the repo", chunk.Path)
				}
			}
		}
	})
}
