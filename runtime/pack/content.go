package pack

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"planhooks/runtime/config"
	"planhooks/runtime/sandbox"
	"planhooks/stdlib/anyof"
	"planhooks/stdlib/files"
)

// file is one of a pack's, by its path in the pack.
type file struct {
	path       string
	data       []byte
	executable bool
}

// readContent checks a pack, and gives its manifests, its rules' own files and its licence.
// The rest of its repo is left out: a planhooks.toml or notes for agents would take effect where they were copied.
func readContent(tree fs.FS, manifest *config.Config) (content []file, err error) {
	if len(manifest.Layers) == 0 {
		return nil, errors.New("it has no " + manifestName + " in its root")
	}
	names, faults := append([]string{manifestName}, manifest.Included...), manifest.Faults
	for _, rule := range manifest.Rules {
		chunks, err := rule.OwnFiles()
		for _, chunk := range chunks {
			names = append(names, chunk.Path)
		}
		if faults = append(faults, err); err == nil && rule.Script != "" {
			source, _ := rule.Source()
			faults = append(faults, sandbox.Lint(source)...)
		}
	}
	_, gatesFault := manifest.Gates(true)
	if err := errors.Join(append(faults, gatesFault)...); err != nil {
		return nil, err
	}
	names = append(names, licences(tree)...)
	slices.Sort(names)
	for _, name := range slices.Compact(names) {
		one, err := readFile(tree, name)
		if err != nil {
			return nil, err
		}
		content = append(content, one)
	}
	return content, nil
}

// settingsOf names what a pack's manifest adds or changes.
func settingsOf(manifest *config.Config) (names []string) {
	for _, rule := range manifest.Rules {
		name := rule.Name
		if config.HasBuiltin(name) {
			name = "the built-in " + name
		}
		if rule.Mode == config.Off || rule.Mode == config.Log {
			name += fmt.Sprintf(" (mode = %q)", rule.Mode)
		}
		names = append(names, name)
	}
	if !reflect.DeepEqual(manifest.Plans, config.Plans{}) {
		names = append(names, "the table [plans]")
	}
	if digest, _ := manifest.GatesDigest(); digest != "" {
		names = append(names, "the hard gates")
	}
	return names
}

func licences(tree fs.FS) (names []string) {
	entries, _ := fs.ReadDir(tree, ".")
	for _, entry := range entries {
		stem := strings.ToLower(entry.Name()[:strings.IndexAny(entry.Name()+".", ".-")])
		if entry.Type().IsRegular() && stem != "" && anyof.Word(stem, "license licence copying notice") {
			names = append(names, entry.Name())
		}
	}
	return names
}

func readFile(tree fs.FS, name string) (file, error) {
	info, err := fs.Stat(tree, name)
	switch base := strings.ToLower(filepath.Base(name)); {
	case err != nil:
		return file{}, err
	case !filepath.IsLocal(name) || anyof.Word(base, config.FileName+" "+config.LocalFileName+" "+recordName):
		return file{}, fmt.Errorf("a pack cannot have a file named %s", name)
	case info.Size() > files.MaxSize:
		return file{}, fmt.Errorf("%s is larger than the limit of %d MB", name, files.MaxSize>>20)
	}
	data, err := fs.ReadFile(tree, name)
	return file{name, data, info.Mode()&0o100 != 0}, err
}
