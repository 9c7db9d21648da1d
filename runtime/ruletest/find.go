package ruletest

import (
	"context"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"planhooks/runtime/config"
	"planhooks/runtime/workspace"
	"planhooks/stdlib/checkout"
	"planhooks/stdlib/files"
)

const extension = ".txtar"

// Find lists a repo's tests by absolute path. Go projects keep other testscript
// suites too, so there it leaves out, and counts, the files that do not use send.
func Find(ctx context.Context, repo *checkout.Checkout) (tests []string, leftOut int, err error) {
	var names []string
	if repo.Git != nil {
		names, err = repo.Git.Files(ctx)
	} else {
		names, err = doublestar.Glob(os.DirFS(repo.Root), "**/*"+extension, doublestar.WithNoFollow())
	}
	isGo := slices.ContainsFunc(names, func(name string) bool { return path.Base(name) == "go.mod" })
	sends := regexp.MustCompile(`(?m)^\s*(\[.*\]\s+)?send\s`)
	for _, name := range slices.Sorted(slices.Values(names)) {
		if path.Ext(name) != extension {
			continue
		}
		// One that cannot be read is kept, to fail with its cause.
		switch text, err := files.ReadText(repo.FS, name); {
		case os.IsNotExist(err):
		case err == nil && isGo && !sends.MatchString(text):
			leftOut++
		default:
			tests = append(tests, filepath.Join(repo.Root, name))
		}
	}
	return tests, leftOut, err
}

// At lists the named files, and the tests in the named folders, by absolute path.
func At(paths []string) (tests []string, err error) {
	for _, named := range paths {
		absolute, err := filepath.Abs(named)
		if err != nil {
			return nil, err
		}
		absolute = files.Resolve(absolute)
		found := []string{absolute}
		if info, err := os.Stat(named); os.IsNotExist(err) {
			return nil, fmt.Errorf("there is no %s; name a folder or a test's file, such as hooks/no-todo%s", named, extension)
		} else if err != nil {
			return nil, err
		} else if info.IsDir() {
			if found, err = doublestar.Glob(os.DirFS(absolute), "**/*"+extension, doublestar.WithNoFollow()); err != nil {
				return nil, err
			}
			for i, name := range found {
				found[i] = filepath.Join(absolute, name)
			}
		}
		if len(found) == 0 || !strings.HasSuffix(found[0], extension) {
			return nil, fmt.Errorf("found no test at %s; a test is a %s file", named, extension)
		}
		tests = append(tests, found...)
	}
	slices.Sort(tests)
	return slices.Compact(tests), nil
}

// RepoFiles gives a workspace's manifest, those that it includes and the rules' own files, for Suite.Files.
// The other layers are left out, so that a test means the same on every machine.
func RepoFiles(w *workspace.Workspace) (map[string]string, error) {
	repo := w.OnDisk()
	repo.Manifests = sharedManifest{repo.Manifests}
	text, err := files.ReadText(repo.Manifests, config.FileName)
	if os.IsNotExist(err) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	found, shared := map[string]string{config.FileName: text}, config.Load(repo)
	for _, layer := range shared.Layers {
		if layer.Name == config.RepoLayer && layer.File != config.FileName {
			found[layer.File], _ = files.ReadText(files.Dir(w.Root), layer.File) // it has just been read
		}
	}
	for _, rule := range shared.Rules {
		key := "script"
		if rule.Run != nil {
			key = "run"
		}
		chunks, _ := rule.OwnFiles() // one that cannot be read fails the tests that reach it
		for _, chunk := range chunks {
			if rule.Origin(key) != config.RepoLayer {
				continue
			} else if !filepath.IsLocal(path.Join(w.Folder, chunk.Path)) || path.IsAbs(chunk.Path) {
				return nil, rule.Fault(key, fmt.Errorf("write %s as a path from the manifest, so that it holds in any clone", chunk.Path))
			}
			found[chunk.Path] = chunk.Text
		}
	}
	return withinRoot(found, w.Folder), nil
}

// withinRoot serves a subfolder's manifest that includes files from above it, where a test's repo has no room.
// All files move into one folder, and the test's manifest includes the real one from there.
func withinRoot(found map[string]string, folder string) map[string]string {
	if !slices.ContainsFunc(slices.Collect(maps.Keys(found)), func(name string) bool { return !filepath.IsLocal(name) }) {
		return found
	}
	folder = path.Join(".planhooks/repo", folder)
	manifest := path.Join(folder, "included."+config.FileName)
	moved := map[string]string{config.FileName: fmt.Sprintf("include = [%q]\n", manifest), manifest: found[config.FileName]}
	for name, text := range found {
		if name != config.FileName {
			moved[path.Join(folder, name)] = text
		}
	}
	return moved
}

// sharedManifest hides the local manifest.
type sharedManifest struct{ fs.FS }

func (m sharedManifest) Open(name string) (fs.File, error) {
	if name == config.LocalFileName {
		return nil, fs.ErrNotExist
	}
	return m.FS.Open(name)
}
