// Package scaffold makes the files that people start from: a first manifest, a
// new rule, a copy of a built-in, and help for the editor. The functions that
// write give the paths that they wrote.
package scaffold

import (
	_ "embed"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"

	"planhooks/runtime/config"
	"planhooks/runtime/engine"
	"planhooks/runtime/workspace"
	"planhooks/stdlib/files"
	"planhooks/stdlib/spelling"
)

const (
	folder     = "hooks"
	maxNameLen = 64
)

var (
	//go:embed template/rule.lua
	ruleTemplate string
	//go:embed template/rule.txtar
	testTemplate string
	//go:embed template/entry.toml
	entryTemplate string
)

type file struct{ path, text string }

// New writes a rule, its test and its manifest entry, and trusts that rule alone.
func New(w *workspace.Workspace, name string) ([]string, error) {
	if err := checkName(w.Config, name); err != nil {
		return nil, err
	}
	named := strings.NewReplacer("NAME", name).Replace
	created := []file{{path.Join(folder, name+".lua"), ruleTemplate}, {path.Join(folder, name+".txtar"), named(testTemplate)}}
	written, err := write(w, created, func(m manifest) (manifest, error) { return m.withEntry(named(entryTemplate)) })
	if err != nil {
		return written, err
	}
	w = workspace.Nearest(w.Root)
	// Another layer may have had a table of this name that was of no effect until now.
	if rule := w.Config.Written(name); rule != nil && !rule.InLayer(config.LocalLayer) && !rule.InLayer(config.UserLayer) {
		err = w.Grant([]*config.Rule{rule}, false)
	}
	return written, err
}

func checkName(known *config.Config, name string) error {
	if !regexp.MustCompile(`^[A-Za-z0-9][\w-]*$`).MatchString(name) || len(name) > maxNameLen {
		return fmt.Errorf("%q cannot name a rule; use up to %d letters, digits, - and _, as in no-todo", name, maxNameLen)
	}
	if builtin, ok := spelling.Canonical(name, config.BuiltinNames()); ok {
		return fmt.Errorf("%s is a built-in rule; choose another name, or copy it with `planhooks rules eject %[1]s`", builtin)
	}
	taken := []string{engine.OwnName, "new", "eject", "add", "update", "help"}
	for _, rule := range known.Rules {
		taken = append(taken, rule.Name)
	}
	if _, ok := spelling.Canonical(name, taken); ok {
		return fmt.Errorf("the name %s is taken; choose another", name)
	}
	return nil
}

// Eject copies a built-in's script and modules into the repo, and points the
// manifest at them. The rule keeps its name, and with that its defaults.
func Eject(w *workspace.Workspace, name string) ([]string, error) {
	if rule := w.Config.Written(name); rule != nil && !rule.IsBuiltin() {
		return nil, fmt.Errorf("%s runs no built-in script, so there is nothing to copy; see `planhooks rules %[1]s`", name)
	} else if !config.HasBuiltin(name) {
		return nil, spelling.Unknown("built-in rule", name, config.BuiltinNames())
	}
	source, err := config.Default(name).Source()
	if err != nil {
		return nil, err
	}
	copies := copiesIn(w.FS, folder, name, source)
	// A module that another rule's copy brought may have been edited since.
	if slices.ContainsFunc(copies[1:], func(module file) bool { return exists(w.FS, module.path) }) {
		copies = copiesIn(w.FS, path.Join(folder, name), name, source)
	}
	return write(w, copies, func(m manifest) (manifest, error) { return m.withSchema().withScript(name, copies[0].path) })
}

// copiesIn lists the script, then the modules that a folder does not hold unchanged.
func copiesIn(repo fs.FS, dir, name string, source *config.Source) []file {
	var modules []file
	for module, chunk := range source.Modules {
		copied := file{path.Join(dir, config.ModuleFile(module)), chunk.Text}
		if text, _ := files.ReadText(repo, copied.path); text != copied.text {
			modules = append(modules, copied)
		}
	}
	slices.SortFunc(modules, func(a, b file) int { return strings.Compare(a.path, b.path) })
	return append([]file{{path.Join(dir, name+".lua"), source.Text}}, modules...)
}

// write creates files and edits the manifest. It first checks that it can do
// both, and overwrites nothing.
func write(w *workspace.Workspace, created []file, edit func(manifest) (manifest, error)) (written []string, err error) {
	if faults := w.Config.Faults; len(faults) > 0 {
		return nil, fmt.Errorf("%w\nmend this first; nothing was written", errors.Join(faults...))
	}
	for _, f := range created {
		if exists(w.FS, f.path) {
			return nil, fmt.Errorf("%s exists already; nothing was written", f.path)
		}
	}
	err = w.Disk.Update(config.FileName, func(old []byte) ([]byte, error) {
		edited, err := edit(manifest(old))
		if err != nil {
			return nil, err
		}
		// Before the manifest, so that a hook never meets an entry without its script.
		written, err = put(w, created)
		return []byte(edited), err
	})
	if err == nil {
		written = append(written, config.FileName)
	}
	return written, err
}

// put gives the files their texts, and lists those that changed.
func put(w *workspace.Workspace, all []file) (written []string, err error) {
	for _, f := range all {
		var changed bool
		err := w.Disk.Update(f.path, func(old []byte) ([]byte, error) {
			if changed = files.Text(old) != f.text; !changed {
				return old, nil
			}
			return []byte(f.text), nil
		})
		if err != nil {
			return written, err
		}
		if changed {
			written = append(written, f.path)
		}
	}
	return written, nil
}

func exists(repo fs.FS, name string) bool {
	_, err := fs.Stat(repo, name)
	return err == nil
}

// Include has the manifest include another, once prepare has put that in place. If the
// manifest cannot be edited, prepare is not called.
func Include(w *workspace.Workspace, name string, prepare func() error) error {
	if slices.Contains(w.Config.Included, name) {
		return prepare()
	}
	return w.Disk.Update(config.FileName, func(old []byte) ([]byte, error) {
		edited, err := manifest(old).withInclude(name)
		if err != nil {
			return nil, err
		}
		return []byte(edited), prepare()
	})
}
