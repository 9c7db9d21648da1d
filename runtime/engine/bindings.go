package engine

import (
	"errors"
	"fmt"
	"io/fs"

	"planhooks/runtime/config"
	"planhooks/runtime/event"
	"planhooks/runtime/store"
	"planhooks/stdlib"
	"planhooks/stdlib/files"
)

// Permit implements stdlib.Engine.
func (r *run) Permit(capability stdlib.Capability, object string) (bool, error) {
	if r.rule.Mode == config.Log && capability != stdlib.ReadEnvironment {
		return r.permitOnTrial(capability, object)
	} else if capability != stdlib.RecordDecision {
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

// permitOnTrial needs no trust, since nothing is done. What a rule says is withheld later, with its findings.
func (r *run) permitOnTrial(capability stdlib.Capability, object string) (bool, error) {
	switch capability {
	case stdlib.RunPrograms:
		r.withhold(wouldRun, object)
		return false, errDryRun
	case stdlib.WriteFiles, stdlib.RecordDecision:
		r.withhold(wouldWrite, object)
		return false, nil
	}
	return true, nil
}

// What a rule on trial would have done, beside the kinds of finding.
const (
	wouldRun   event.Kind = "run"
	wouldWrite event.Kind = "write"
)

func (r *run) withhold(kind event.Kind, text string) { r.add(message{kind: kind, text: text}) }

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
	text, known = r.trigger.applied(path, text)
	return text, known, nil
}

// applied gives what the action makes of a file's text.
func (t *trigger) applied(path, text string) (_ string, known bool) {
	for _, file := range t.files() {
		switch {
		case file.read || (file.name() != path && file.alias != path):
		case file.change != nil:
			if text, known = file.change.Apply(text); !known {
				return "", false
			}
		case file.removes:
			text = ""
		case file.content == nil:
			return "", false
		case file.appends:
			text += *file.content
		default:
			text = *file.content
		}
	}
	return text, true
}
