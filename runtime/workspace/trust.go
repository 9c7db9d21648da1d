package workspace

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"planhooks/runtime/config"
	"planhooks/runtime/store"
)

// errUntrusted marks a rule that the person has not trusted in its present form.
var errUntrusted = errors.New("a person must run `planhooks trust`")

// Rules lists the rules in force. Until the person trusts a repo's change to
// one of their own rules, it can only make that rule block.
func (w *Workspace) Rules(trustAll bool) []*config.Rule {
	rules := slices.Clone(w.Config.Rules)
	for i, rule := range rules {
		if rule.UserRule == nil || trustAll || w.Trusts(rule) == nil {
			continue
		}
		own := *rule.UserRule
		if rule.Mode == config.Block && own.Mode != config.Off && own.Mode != config.Log {
			own.Mode = config.Block
		}
		rules[i] = &own
	}
	return rules
}

// Trusts gives nil if the rule may run programs, write files, approve and change calls, or else why not.
func (w *Workspace) Trusts(rule *config.Rule) error {
	if !rule.FromRepo {
		return nil
	}
	return w.trusts(rule.Name, rule.Digest)
}

// AwaitsTrust reports whether a rule is not trusted, and appears to do something that needs it.
func (w *Workspace) AwaitsTrust(rule *config.Rule) bool {
	needsIt := rule.Run != nil
	if source, _ := rule.Source(); source != nil {
		for _, chunk := range source.Chunks() {
			needsIt = needsIt || CallsThatNeedTrust(chunk.Text) != nil
		}
	}
	needsIt = needsIt && rule.Mode != config.Log || rule.AddsSwitches()
	return needsIt && rule.Mode != config.Off && errors.Is(w.Trusts(rule), errUntrusted)
}

// CallsThatNeedTrust lists those that a script names. It is a guide for the person; the engine checks each call as it is made.
func CallsThatNeedTrust(script string) (calls []string) {
	for _, call := range []string{
		"exec.run", "files.write", "files.append", "files.update", ".escalate", "output.allow", "output.rewrite", "output.replace",
	} {
		if strings.Contains(script, call) {
			calls = append(calls, strings.TrimPrefix(call, "."))
		}
	}
	return calls
}

// Switches lists the environment variables that are set for a rule, if it may read them.
func (w *Workspace) Switches(rule *config.Rule) config.Switches {
	if rule.AddsSwitches() && w.Trusts(rule) != nil {
		return nil
	}
	return rule.Env.On()
}

// TrustsGates gives nil if the repo's [gates] tables hold for the user's own rules too.
func (w *Workspace) TrustsGates() error { return w.trusts(config.GatesName, w.Config.GatesDigest) }

func (w *Workspace) trusts(name string, digestOf func() (string, error)) error {
	digest, err := digestOf()
	if err != nil || digest == "" {
		return err
	}
	trust, err := w.trust()
	if err != nil {
		return fmt.Errorf("%w; %w", err, errUntrusted)
	}
	if !trust.Covers(name, digest) {
		return errUntrusted
	}
	return nil
}

// Grant trusts the rules as they are now, and the repo's gates if asked.
// A rule whose script cannot be read is passed over.
func (w *Workspace) Grant(rules []*config.Rule, gates bool) error {
	digests := map[string]string{}
	for _, rule := range rules {
		if digest, err := rule.Digest(); err == nil && rule.FromRepo {
			digests[rule.Name] = digest
		}
	}
	if digest, err := w.Config.GatesDigest(); err == nil && digest != "" && gates {
		digests[config.GatesName] = digest
	}
	return store.Grant(w.trustKey(), w.Root, digests)
}

// trustKey names the trust file. All worktrees of a repo share one, and each subfolder's manifest has its own.
func (w *Workspace) trustKey() string {
	if w.Folder == "" {
		return w.Identity()
	}
	return w.Identity() + " " + w.Folder
}
