package main

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"planhooks/runtime/config"
	"planhooks/stdlib/lua51"
)

const (
	manifestName  = "rules.toml"
	manifestFile  = "runtime/config/builtin_gen.go"
	scriptsFolder = "runtime/compiled"

	scriptHead = `package compiled

import (
	lua "github.com/yuin/gopher-lua"

	"planhooks/stdlib/lua51"
)

`
)

// compilePack gives the manifest's Go file, and one for each script and module.
func compilePack(pack fs.FS) ([]goFile, error) {
	manifest := config.ReadPack(pack, manifestName)
	if manifest.Faults != nil {
		return nil, errors.Join(manifest.Faults...)
	}
	var generated []goFile
	var entries strings.Builder
	for _, rule := range manifest.Rules {
		if err := checkEntry(rule, manifest.Presets, pack); err != nil {
			return nil, fmt.Errorf("%s: %s: %w", manifestName, rule.Name, err)
		}
		scripts, err := compileRule(rule)
		if err != nil {
			return nil, err
		}
		generated = append(generated, scripts...)
		settings := rule.Settings
		settings.Script = "" // that marks a built-in
		fmt.Fprintf(&entries, "{\nname: %q,\ncode: &compiled.%s,\nsettings: %s,\n},\n", rule.Name, goName(rule.Script), literal(settings, "config"))
	}
	text := fmt.Sprintf("package config\n\nimport \"planhooks/runtime/compiled\"\n\nvar builtinPresets = %s\n\nvar builtins = []builtin{\n%s}\n",
		literal(manifest.Presets, "config"), entries.String())
	return append(generated, goFile{manifestFile, manifestName, text}), nil
}

func checkEntry(rule *config.Rule, presets []config.Preset, pack fs.FS) error {
	if rule.Script != rule.Name+".lua" {
		return errors.New("the script must have the rule's name")
	} else if rule.Options != nil {
		return errors.New("the defaults of options belong in the script")
	}
	for _, name := range rule.Presets {
		if !slices.ContainsFunc(presets, func(preset config.Preset) bool { return preset.Name == name }) {
			return fmt.Errorf("there is no [presets.%s]", name)
		}
	}
	for _, file := range rule.SlashCommands {
		if _, err := fs.Stat(pack, file); err != nil {
			return err
		}
	}
	return nil
}

// compileRule gives the Go files of a rule's modules and of its script.
func compileRule(rule *config.Rule) (generated []goFile, err error) {
	source, err := rule.Source()
	if err != nil {
		return nil, err
	}
	var modules strings.Builder
	for _, name := range slices.Sorted(maps.Keys(source.Modules)) {
		module := source.Modules[name]
		file, err := compileChunk(module, func(code string) string { return code })
		if err != nil {
			return nil, err
		}
		generated = append(generated, file)
		fmt.Fprintf(&modules, "{%q, &%s},", name, goName(module.Path))
	}
	file, err := compileChunk(source.Chunk, func(code string) string {
		return fmt.Sprintf("Rule{\nModules: []Module{%s},\nScript: &%s,\n}", modules.String(), code)
	})
	return append(generated, file), err
}

// compileChunk declares a variable, whose value wrap makes of the literal of the chunk's bytecode.
func compileChunk(chunk config.Chunk, wrap func(code string) string) (goFile, error) {
	code, err := lua51.Precompile(config.BuiltinFolder+"/"+chunk.Path, chunk.Text)
	if err != nil {
		return goFile{}, err
	}
	value := wrap("lua51.Precompiled{Proto: " + literal(code.Proto, "compiled") + "}")
	path := scriptsFolder + "/" + strings.Join(wordsOf(chunk.Path), "_") + "_gen.go"
	return goFile{path, chunk.Path, scriptHead + "var " + goName(chunk.Path) + " = " + value + "\n"}, nil
}

// goName makes BranchGuard of branch-guard.lua, and LibHits of lib/hits.lua.
func goName(path string) (name string) {
	for _, word := range wordsOf(path) {
		name += strings.ToUpper(word[:1]) + word[1:]
	}
	return name
}

func wordsOf(path string) []string {
	return strings.FieldsFunc(strings.TrimSuffix(path, ".lua"), func(c rune) bool { return strings.ContainsRune("/-_", c) })
}
