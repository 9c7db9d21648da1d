package ruletest

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"planhooks/runtime/config"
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

// RepoFiles gives a repo's manifest and the scripts that it names, for Suite.Files.
// The other layers are left out, so that a test means the same on every machine.
func RepoFiles(repo *checkout.Checkout) (map[string]string, error) {
	manifests := sharedManifest{os.DirFS(repo.Root)}
	text, err := files.ReadText(manifests, config.FileName)
	if os.IsNotExist(err) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	found := map[string]string{config.FileName: text}
	for _, rule := range config.Load(config.Repo{Manifests: manifests, Scripts: repo.Disk}).Rules {
		// A script that cannot be read fails the tests that reach it.
		source, _ := rule.Source()
		if source == nil || rule.Script == "" || rule.Origin("script") != config.RepoLayer {
			continue
		}
		for _, chunk := range source.Chunks() {
			if !filepath.IsLocal(chunk.Path) {
				return nil, rule.Fault("script", fmt.Errorf("write %s as a path from the manifest, so that it holds in any clone", chunk.Path))
			}
			found[chunk.Path] = chunk.Text
		}
	}
	return found, nil
}

// sharedManifest hides the local manifest.
type sharedManifest struct{ fs.FS }

func (m sharedManifest) Open(name string) (fs.File, error) {
	if name == config.LocalFileName {
		return nil, fs.ErrNotExist
	}
	return m.FS.Open(name)
}
