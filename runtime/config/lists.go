package config

import (
	"fmt"
	"slices"
	"strings"

	"planhooks/stdlib/agents"
	"planhooks/stdlib/files"
	"planhooks/stdlib/secret"
	"planhooks/stdlib/spelling"
)

// SampleFolders is a glob on the folders whose manifests are samples or other people's, and so do not apply.
const SampleFolders = "**/{test,tests,__tests__,testdata,test-data,test_data,fixtures,__fixtures__,examples,samples,templates," +
	"vendor,vendored,third_party,third-party,node_modules,site-packages}/**"

// userManifests is a glob that only the list <manifests> has.
const userManifests = "/**/planhooks/" + FileName

// NamesManifests reports whether the rule's paths have the list <manifests>,
// which also stands for the files that Config.SharedFiles gives.
func (s *Settings) NamesManifests() bool { return slices.Contains(s.Paths, userManifests) }

// pathLists are the names that stand for several globs in a rule's paths.
var pathLists = []struct {
	name  string
	globs func() []string
}{
	{"<code>", func() []string { return files.Code }},
	{"<manifests>", func() []string {
		return []string{"**/" + FileName, "**/" + LocalFileName, "!" + SampleFolders + "/planhooks*.toml", userManifests, "**/" + PacksFolder + "/**"}
	}},
	{"<secrets>", func() []string { return secret.Files }},
	{agents.ListName, func() []string { return append(agents.InProject(""), agents.InHome("~/")...) }},
}

// expandPathLists puts each list's globs in place of its name.
func expandPathLists(paths []string) ([]string, error) {
	expanded := make([]string, 0, len(paths))
	for _, path := range paths {
		name, excluded := strings.CutPrefix(path, "!")
		if !strings.HasPrefix(name, "<") || !strings.HasSuffix(name, ">") {
			expanded = append(expanded, path)
			continue
		} else if excluded {
			return nil, fmt.Errorf("the list %s cannot be excluded; write out the globs to leave out", name)
		}
		globs, err := findPathList(name)
		if err != nil {
			return nil, err
		}
		expanded = append(expanded, globs...)
	}
	return expanded, nil
}

func findPathList(name string) ([]string, error) {
	var names []string
	for _, list := range pathLists {
		if strings.EqualFold(list.name, name) {
			return list.globs(), nil
		}
		names = append(names, list.name)
	}
	return nil, spelling.Unknown("list of paths", name, names)
}
