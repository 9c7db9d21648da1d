package engine

import (
	"errors"
	"fmt"
	"io/fs"

	"planhooks/runtime/store"
	"planhooks/stdlib"
	"planhooks/stdlib/files"
)

// Permit implements stdlib.Engine.
func (r *run) Permit(capability stdlib.Capability, object string) (bool, error) {
	if capability != stdlib.RecordDecision {
		if err := r.trusted(); err != nil {
			return false, fmt.Errorf("the rule is not trusted to %s: %w", capability, err)
		}
	}
	switch {
	case (capability == stdlib.WriteFiles || capability == stdlib.RecordDecision) && r.engine.NoWrites:
		r.note("would write " + object)
		return false, nil
	case capability == stdlib.RunPrograms && r.engine.NoPrograms:
		r.note("would run " + object + ", so the dry run of this rule ends here")
		return false, errDryRun
	}
	return true, nil
}

// trusted takes a rule that is named on the command line on trust, unless a
// cloned manifest has put something else under a built-in's name.
func (r *run) trusted() error {
	if r.engine.TrustAll || (r.engine.Only != "" && !r.rule.ChangesBuiltin()) {
		return nil
	}
	if r.trust == nil {
		r.trust = new(r.trigger.workspace.Trusts(r.rule))
	}
	return *r.trust
}

// State implements stdlib.Engine.
func (r *run) State(forRepo bool) (stdlib.Values, string) {
	root := r.trigger.workspace.Root
	prefix := "state " + root + "\n" + r.rule.Name + "\n"
	if !forRepo {
		return r.session, prefix
	}
	if r.repoValues == nil {
		r.repoValues = store.OpenValues("repo "+root, r.engine.NoWrites)
	}
	return r.repoValues, prefix
}

// Proposed implements stdlib.Engine.
func (r *run) Proposed(path string) (text string, known bool, err error) {
	text, err = files.ReadText(r.trigger.workspace.FS, path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return "", false, err
	}
	for _, file := range r.trigger.files() {
		switch {
		case file.read || (file.path != path && file.alias != path):
		case file.change != nil:
			if text, known = file.change.Apply(text); !known {
				return "", false, nil
			}
		case file.removes:
			text = ""
		case file.content == nil:
			return "", false, nil
		case file.appends:
			text += *file.content
		default:
			text = *file.content
		}
	}
	return text, true, nil
}

// RuleScripts implements stdlib.Engine.
func (r *run) RuleScripts() (paths []string) {
	w := r.trigger.workspace
	add := func(path string) {
		path, _ = w.Path(files.Resolve(files.Absolute(w.Root, path)))
		paths = append(paths, path)
	}
	for _, rule := range w.Config.Rules {
		if rule.Script == "" {
			continue
		}
		source, err := rule.Source()
		if err != nil {
			add(rule.Script)
			continue
		}
		for _, chunk := range source.Chunks() {
			add(chunk.Path)
		}
	}
	return paths
}
