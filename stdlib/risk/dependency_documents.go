package risk

// The readers of dependency files in JSON, TOML and YAML.

import (
	"cmp"
	"encoding/json"
	"iter"
	"maps"
	"slices"
	"strings"

	"planhooks/stdlib/anyof"

	"github.com/BurntSushi/toml"
	"github.com/goccy/go-yaml"
)

type table = map[string]any

// valuesAt returns what a document holds at the paths. A path is keys joined by dots, with * for any key.
func valuesAt(document any, paths ...string) (values []any) {
	parent, _ := document.(table)
	for _, path := range paths {
		key, rest, deeper := strings.Cut(path, ".")
		children := []any{parent[key]}
		if key == "*" {
			children = slices.Collect(maps.Values(parent))
		}
		for _, child := range children {
			if deeper {
				values = append(values, valuesAt(child, rest)...)
			} else if child != nil {
				values = append(values, child)
			}
		}
	}
	return values
}

// entriesAt yields the keys and values of the tables at the paths.
func entriesAt(document any, paths ...string) iter.Seq2[string, any] {
	return func(yield func(string, any) bool) {
		for _, value := range valuesAt(document, paths...) {
			entries, _ := value.(table)
			for key, value := range entries {
				if !yield(key, value) {
					return
				}
			}
		}
	}
}

// textAt returns the string at a path, or "".
func textAt(document any, path string) (text string) {
	if values := valuesAt(document, path); len(values) > 0 {
		text, _ = values[0].(string)
	}
	return text
}

// isLocal reports whether a dependency's table points into the project or at its toolchain.
func isLocal(source any) bool { return len(valuesAt(source, "path", "workspace", "sdk")) > 0 }

// jsonExtra matches a string, to keep it, or else a comment or a trailing comma, which Bun and Deno allow.
var jsonExtra = lazyRegexp{source: `("(?:[^"\\\n]|\\.)*")|//.*|/\*(?s:.*?)\*/|,(\s*[}\]])`}

func parseJSON(text string) (document any, err error) {
	if json.Unmarshal([]byte(text), &document) == nil {
		return document, nil
	}
	for range 2 { // A comment can stand between a comma and its bracket.
		text = jsonExtra.get().ReplaceAllString(text, "$1$2")
	}
	err = json.Unmarshal([]byte(text), &document)
	return document, err
}

func readPackageJSON(text string) (names []string, err error) {
	document, err := parseJSON(text)
	for name, value := range entriesAt(document, "dependencies", "devDependencies", "optionalDependencies", "peerDependencies") {
		version, _ := value.(string)
		if !anyof.Prefix(version, "workspace:", "file:", "link:", "portal:", ".") {
			names = append(names, cmp.Or(registryName(version), name))
		}
	}
	return names, err
}

func readDenoJSON(text string) (names []string, err error) {
	document, err := parseJSON(text)
	for name, value := range entriesAt(document, "imports") {
		if source, _ := value.(string); anyof.Prefix(source, "npm:", "jsr:", "http") {
			names = append(names, cmp.Or(registryName(source), strings.TrimSuffix(name, "/")))
		}
	}
	return names, err
}

// registryName returns the package that a source such as "npm:@scope/kit@1" names, or "".
func registryName(source string) string {
	registry, target, _ := strings.Cut(source, ":")
	if registry != "npm" && registry != "jsr" || target == "" {
		return ""
	}
	rest, _, _ := strings.Cut(target[1:], "@") // The first @ may begin a scope.
	return target[:1] + rest
}

func readComposerJSON(text string) (names []string, err error) {
	document, err := parseJSON(text)
	for name := range entriesAt(document, "require", "require-dev") {
		if strings.Contains(name, "/") { // The others are PHP and its extensions.
			names = append(names, name)
		}
	}
	return names, err
}

func readPythonTOML(text string) (names []string, err error) {
	var document table
	err = toml.Unmarshal([]byte(text), &document)
	for _, value := range valuesAt(document, "project.dependencies", "project.optional-dependencies.*", "dependency-groups.*",
		"tool.uv.dev-dependencies", "tool.pdm.dev-dependencies.*", "tool.rye.dev-dependencies",
		"tool.hatch.envs.*.dependencies", "tool.hatch.envs.*.extra-dependencies") {
		names = append(names, requirementNames(value)...)
	}
	own := []string{"python", textAt(document, "project.name")}
	for name, source := range entriesAt(document, "packages", "dev-packages", "tool.poetry.dependencies", "tool.poetry.dev-dependencies",
		"tool.poetry.group.*.dependencies", "tool.pixi.dependencies", "tool.pixi.pypi-dependencies") {
		if !isLocal(source) {
			names = append(names, name)
		}
	}
	for name, source := range entriesAt(document, "tool.uv.sources") {
		if isLocal(source) {
			own = append(own, name)
		}
	}
	return without(names, own), err
}

func requirementNames(list any) (names []string) {
	items, _ := list.([]any)
	for _, item := range items {
		requirement, _ := item.(string)
		names = append(names, requirementName(requirement)...)
	}
	return names
}

func readCargoTOML(text string) (names []string, err error) {
	var document table
	err = toml.Unmarshal([]byte(text), &document)
	for _, section := range append(valuesAt(document, "workspace", "target.*"), document) {
		for name, source := range entriesAt(section, "dependencies", "dev-dependencies", "build-dependencies") {
			if !isLocal(source) {
				names = append(names, cmp.Or(textAt(source, "package"), name))
			}
		}
	}
	return names, err
}

func readGradleCatalog(text string) (names []string, err error) {
	var document table
	err = toml.Unmarshal([]byte(text), &document)
	for _, library := range entriesAt(document, "libraries") {
		short, _ := library.(string)
		coordinates := cmp.Or(short, textAt(library, "module"), textAt(library, "group")+":"+textAt(library, "name"))
		if parts := strings.Split(coordinates, ":"); len(parts) > 1 {
			names = append(names, parts[0]+":"+parts[1])
		}
	}
	return names, err
}

func readCondaYAML(text string) (names []string, err error) {
	var document table
	err = yaml.Unmarshal([]byte(text), &document)
	items, _ := document["dependencies"].([]any)
	for _, item := range items {
		if spec, isConda := item.(string); isConda {
			name, _, _ := strings.Cut(spec[strings.LastIndexByte(spec, ':')+1:], "=") // channel::name=1.2
			names = append(names, requirementName(strings.TrimRight(name, "!~"))...)
		}
		for _, list := range valuesAt(item, "pip") {
			names = append(names, requirementNames(list)...)
		}
	}
	return without(names, []string{"python", "pip"}), err
}

func readPubspec(text string) (names []string, err error) {
	var document any
	err = yaml.Unmarshal([]byte(text), &document)
	for name, source := range entriesAt(document, "dependencies", "dev_dependencies") {
		if !isLocal(source) {
			names = append(names, name)
		}
	}
	return names, err
}
