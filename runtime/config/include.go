package config

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"planhooks/stdlib/files"
)

// IncludeKey is the one key that stands outside any table.
const IncludeKey = "include"

// PacksFolder holds a folder for each pack that was copied into a repo.
const PacksFolder = ".planhooks/packs"

const maxIncludes = 100

// Include describes that key.
var Include = Key[[]string]{
	Name: IncludeKey, Doc: "Manifests to merge under this one, by their paths from it.",
	Field: func(names *[]string) any { return names },
}

// include merges the manifests that a layer names, so that its own tables come on top.
func (c *Config) include(by *Layer) {
	for _, name := range by.includes {
		if err := c.includeOne(by, name); err != nil {
			c.Faults = append(c.Faults, by.fault(fmt.Errorf("cannot include %s: %w", name, err), by.includeKey))
		}
	}
}

func (c *Config) includeOne(by *Layer, name string) error {
	if strings.Contains(name, "://") || strings.HasPrefix(name, "git@") {
		return errors.New("hooks never fetch; copy it in with `planhooks rules add URL`")
	}
	layer := &Layer{Name: by.Name, includedBy: by}
	var fsys fs.FS
	if by.scripts == nil {
		layer.Path = filepath.Clean(by.userPath(name))
		layer.File, fsys, name = layer.Path, files.Dir(filepath.Dir(layer.Path)), filepath.Base(layer.Path)
	} else {
		layer.File = by.repoPath(name)
		layer.Path, layer.scripts = path.Join(c.repo.Folder, layer.File), c.repo.withOuter()
		if strings.HasPrefix(name, "~") || !filepath.IsLocal(layer.Path) || isAbsolute(name) {
			return errors.New("it lies outside the repo; give a path from this manifest, or copy it in with `planhooks rules add`")
		}
		fsys, name = layer.scripts, layer.File
	}
	switch loop := layer.loop(); {
	case loop != nil:
		return errors.New("that makes a loop: " + strings.Join(loop, " → "))
	case slices.Contains(c.Included, layer.File):
		return nil // by another way; a second time, it would undo what has been set since
	case len(c.Included) == maxIncludes:
		return fmt.Errorf("more than the limit of %d included manifests", maxIncludes)
	}
	c.Included = append(c.Included, layer.File)
	switch found, err := layer.read(fsys, name); {
	case !found:
		return fmt.Errorf("there is no %s", layer.Path)
	case err != nil:
		return err
	}
	c.merge(layer)
	return nil
}

// loop lists the manifests through which a layer includes itself, or gives nil.
func (l *Layer) loop() []string {
	chain := []string{l.Path}
	for by := l.includedBy; by != nil; by = by.includedBy {
		if chain = slices.Insert(chain, 0, by.Path); by.Path == l.Path {
			return chain
		}
	}
	return nil
}

// isUnder reports whether another layer includes this one, however indirectly.
func (l *Layer) isUnder(other *Layer) bool {
	return l.includedBy != nil && (l.includedBy == other || l.includedBy.isUnder(other))
}

func (l *Layer) setIncludes(key string, value any) error {
	l.includeKey = key
	return Include.set(&l.includes, value)
}

// repoPath gives a file that a repo's layer names by its path from the workspace's root.
func (l *Layer) repoPath(name string) string {
	if name = strings.ReplaceAll(name, `\`, "/"); isAbsolute(name) {
		return path.Clean(name)
	}
	return path.Join(path.Dir(l.File), name)
}

// userPath gives a file that the user's layer names by its absolute path.
func (l *Layer) userPath(name string) string {
	return files.Absolute(filepath.Dir(l.Path), withHome(name))
}

func withHome(name string) string {
	if home, err := os.UserHomeDir(); err == nil && strings.HasPrefix(name, "~/") {
		return home + name[1:]
	}
	return name
}

func isAbsolute(name string) bool { return path.IsAbs(name) || filepath.IsAbs(name) }

// withOuter gives the workspace's files, and through ".." the rest of the repo.
func (r Repo) withOuter() fs.FS {
	if r.Outer == nil {
		return r.Scripts
	}
	return subfolder{r.Outer, r.Folder}
}

// subfolder is fs.Sub that lets a name lead upwards.
type subfolder struct {
	repo fs.FS
	dir  string
}

func (s subfolder) Open(name string) (fs.File, error) { return s.repo.Open(path.Join(s.dir, name)) }

// SharedFiles lists the included manifests, and the files beside a manifest that a rule's `run` names.
// Those of the repo have their paths from the workspace's root.
func (c *Config) SharedFiles() []string {
	names := slices.Clone(c.Included)
	for _, rule := range c.Rules {
		names = append(names, rule.RunFiles()...)
	}
	return names
}
