package config

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"planhooks/rules"
	"planhooks/runtime/store"
	"planhooks/stdlib/files"
	"planhooks/stdlib/lua51"
)

const maxModules = 100

// BuiltinFolder is where messages say that the built-in scripts lie.
const BuiltinFolder = "planhooks/rules"

// Chunk is a Lua file.
type Chunk struct {
	Path, Text string
	Compiled   *lua51.Precompiled // set in place of Text by Code, for a built-in
}

// Source is all the Lua that a rule can run. It is read once, so the code that
// runs is the code whose trust was checked.
type Source struct {
	Chunk
	Modules map[string]Chunk // by the name that require gets
}

// Chunks lists the script, then its modules.
func (s *Source) Chunks() []Chunk {
	chunks := []Chunk{s.Chunk}
	for _, name := range slices.Sorted(maps.Keys(s.Modules)) {
		chunks = append(chunks, s.Modules[name])
	}
	return chunks
}

// Code gives what runs for the rule: its Source, or for a built-in the same in bytecode.
func (r *Rule) Code() (*Source, error) {
	b := findBuiltin(r.Name)
	if b == nil || !r.IsBuiltin() {
		return r.Source()
	}
	chunkOf := func(code *lua51.Precompiled) Chunk { return Chunk{Path: code.Proto.SourceName, Compiled: code} }
	source := &Source{Chunk: chunkOf(b.code.Script), Modules: make(map[string]Chunk, len(b.code.Modules))}
	for _, module := range b.code.Modules {
		source.Modules[module.Name] = chunkOf(module.Code)
	}
	return source, nil
}

// Source reads the rule's script and the modules that it names in a require.
// It is nil for a rule without Lua.
func (r *Rule) Source() (*Source, error) {
	if r.source != nil || !r.RunsLua() {
		return r.source, nil
	}
	fsys, name, shownDir := r.scriptPlace()
	text, err := files.ReadText(fsys, name)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, r.Fault("script", fmt.Errorf("the script %s does not exist", r.Script))
	case errors.Is(err, fs.ErrInvalid): // a commit's tree has no other word for it
		return nil, r.Fault("script", fmt.Errorf("the script %s lies outside the repo", r.Script))
	case err != nil:
		return nil, r.Fault("script", fmt.Errorf("cannot read the script: %w", err))
	}
	source := &Source{Chunk: Chunk{Path: path.Join(shownDir, name), Text: text}}
	for wanted := requiredNames(text); len(wanted) > 0 && len(source.Modules) < maxModules; wanted = wanted[1:] {
		if _, known := source.Modules[wanted[0]]; known {
			continue
		}
		file := path.Join(path.Dir(name), ModuleFile(wanted[0]))
		// One that cannot be read is an error only if the script does require it.
		if text, err := files.ReadText(fsys, file); err == nil {
			if source.Modules == nil {
				source.Modules = map[string]Chunk{}
			}
			source.Modules[wanted[0]] = Chunk{Path: path.Join(shownDir, file), Text: text}
			wanted = append(wanted, requiredNames(text)...)
		}
	}
	r.source = source
	return source, nil
}

// ModuleFile gives the file of a module, from the script's folder. No name can
// lead above that folder.
func ModuleFile(name string) string {
	return path.Clean(strings.TrimLeft(strings.NewReplacer(".", "/", `\`, "/").Replace(name), "/") + ".lua")
}

// ScriptPath is the script's, whether or not it exists: from the workspace's root, or absolute.
func (r *Rule) ScriptPath() string {
	_, name, shownDir := r.scriptPlace()
	return path.Join(shownDir, name)
}

func (r *Rule) scriptPlace() (fsys fs.FS, name, shownDir string) {
	t, _, ok := r.setter("script")
	switch {
	case !ok || r.Script == "":
		return rules.Files, r.Name + ".lua", BuiltinFolder
	case t.layer.scripts != nil:
		return t.layer.scripts, t.layer.repoPath(r.Script), ""
	}
	dir, name := filepath.Split(t.layer.userPath(r.Script))
	return files.Dir(dir), name, filepath.ToSlash(dir)
}

// requiredNames finds each quoted name after the word require.
func requiredNames(text string) (names []string) {
	for {
		_, rest, found := strings.Cut(text, "require")
		if !found {
			return names
		}
		text = strings.TrimLeft(rest, " \t\n(,")
		if text != "" && (text[0] == '"' || text[0] == '\'') {
			name, _, _ := strings.Cut(text[1:], text[:1])
			names = append(names, name)
		}
	}
}

// OwnFiles reads the code that a manifest brings for the rule: its script and modules, or its {here} files.
func (r *Rule) OwnFiles() ([]Chunk, error) {
	if r.Script == "" {
		return r.runChunks()
	}
	source, err := r.Source()
	if err != nil {
		return nil, err
	}
	return source.Chunks(), nil
}

// Digest identifies what the person trusts in a rule: the repo's tables for it
// and its own files. A built-in's script is left out, so an upgrade keeps trust.
func (r *Rule) Digest() (string, error) {
	tables, err := digestOfRepoTables(r.tables)
	if err != nil {
		return "", err
	}
	chunks, err := r.OwnFiles()
	if err != nil {
		return "", err
	} else if chunks == nil {
		return tables, nil
	}
	parts := []string{tables}
	for _, chunk := range chunks {
		parts = append(parts, chunk.Path, store.Digest(chunk.Text))
	}
	return store.Digest(parts...), nil
}

// digestOfRepoTables looks at values, so comments and key order do not count.
func digestOfRepoTables(tables []table) (string, error) {
	var parts []string
	for _, t := range tables {
		if t.layer.Name == UserLayer {
			continue
		}
		values, err := json.Marshal(t.values)
		if err != nil {
			return "", t.fault(errors.New("a number is not finite"))
		}
		parts = append(parts, t.name, string(values))
	}
	if parts == nil {
		return "", nil
	}
	return store.Digest(parts...), nil
}
