package config

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"planhooks/stdlib/spelling"
)

// Rule is a rule with the keys of all layers merged.
type Rule struct {
	Name string
	Settings
	// FromRepo is set if the repo's manifests have a say in the rule. Then it
	// needs the person's trust to run programs, write files or approve.
	FromRepo bool
	// UserRule is the rule as the user's layer has it, if the repo changes it.
	// That one holds until the change is trusted.
	UserRule *Rule

	tables    []table
	currentOn []string // what FormerOn stands for
	source    *Source
}

// IsBuiltin reports whether the rule runs an embedded script.
func (r *Rule) IsBuiltin() bool { return r.Script == "" && r.RunsLua() }

// Origin names the layer that gave a key, or "options.NAME", its value. It is
// "" if none did.
func (r *Rule) Origin(key string) string {
	if t, _, ok := r.setter(key); ok {
		return t.layer.Name
	}
	return ""
}

// IncludedFrom names the included manifest that gave a key its value, or gives "".
func (r *Rule) IncludedFrom(key string) string {
	if t, _, ok := r.setter(key); ok && t.layer.includedBy != nil {
		return t.layer.Path
	}
	return ""
}

// ManifestOf gives the Layer.File of the manifest that gave a key its value, or "".
func (r *Rule) ManifestOf(key string) string {
	if t, _, ok := r.setter(key); ok {
		return t.layer.File
	}
	return ""
}

// InLayer reports whether the named layer has a table for the rule.
func (r *Rule) InLayer(name string) bool {
	return slices.ContainsFunc(r.tables, func(t table) bool { return t.layer.Name == name })
}

// Fault places err at the line that set a key, or "options.NAME".
func (r *Rule) Fault(key string, err error) error {
	t, path, ok := r.setter(key)
	if !ok {
		return err
	}
	return t.fault(err, path...)
}

// setter finds the last table that sets a key, and how it spells the key.
func (r *Rule) setter(key string) (t table, path []string, ok bool) {
	key, option, isOption := strings.Cut(key, ".")
	for _, t := range slices.Backward(r.tables) {
		for name, value := range t.values {
			options, _ := value.(map[string]any)
			switch {
			case !strings.EqualFold(name, key):
			case !isOption:
				return t, []string{name}, true
			case options[option] != nil:
				return t, []string{name, option}, true
			}
		}
	}
	return table{}, nil, false
}

// with gives the rule as a further table changes it.
func (r *Rule) with(t table) (*Rule, []error) {
	next := *r
	next.tables = append(slices.Clip(r.tables), t)
	next.Script, next.Message, next.Run, next.FormerOn = "", "", nil, nil
	if faults := apply(RuleKeys, &next.Settings, t); faults != nil {
		return nil, faults
	}
	ownScript := next.Script != ""
	keepsCode := !ownScript && next.RunsLua()
	switch {
	case ownScript && next.Message != "":
		return nil, []error{next.Fault("message", errors.New("a rule has a script or a message, not both"))}
	case ownScript && next.Run != nil:
		return nil, []error{next.Fault("run", errors.New("a rule has a script or a program to run, not both"))}
	case keepsCode:
		next.Script, next.Message, next.Run = r.Script, r.Message, r.Run
	case next.Run != nil:
		next.Message = cmp.Or(next.Message, r.Message)
	case !ownScript:
		next.Run = r.Run
	}
	// An earlier `on` stands for the current one only with the code that it was written for.
	if next.FormerOn != nil {
		next.currentOn = next.On
	} else if keepsCode {
		if next.FormerOn = r.FormerOn; r.FormerOn != nil && slices.Equal(next.On, r.FormerOn) {
			next.On = r.currentOn
		}
	}
	if t.layer.Name != UserLayer && !r.FromRepo {
		byUser := r.InLayer(UserLayer)
		next.FromRepo = !byUser || ownScript || !reflect.DeepEqual(r.Settings, next.Settings)
		if byUser && next.FromRepo {
			next.UserRule = r
		}
	}
	return &next, nil
}

// addStrictEvents lets a rule listen to more while it is strict, so that it costs those events nothing otherwise.
func (r *Rule) addStrictEvents() {
	if r.StrictOn == nil || r.setsOnLast() {
		return
	}
	isStrict := slices.ContainsFunc(r.Env.On(), func(s Switch) bool { return strings.EqualFold(s.Option, "strict") })
	for name, value := range r.Options {
		isStrict = isStrict || strings.EqualFold(name, "strict") && value == true
	}
	if isStrict {
		r.On = slices.Concat(r.On, r.StrictOn)
	}
}

// setsOnLast reports whether a layer above the one that gave strict_on has chosen the rule's events.
func (r *Rule) setsOnLast() bool {
	height := func(key string) int {
		set, _, _ := r.setter(key)
		return slices.IndexFunc(r.tables, func(t table) bool { return t.layer == set.layer })
	}
	return height("on") > height("strict_on")
}

// ChangesBuiltin reports whether the repo's manifests make the rule differ from
// the built-in of its name.
func (r *Rule) ChangesBuiltin() bool {
	return r.FromRepo && HasBuiltin(r.Name) && !reflect.DeepEqual(r.Settings, Default(r.Name).Settings)
}

// complete checks what only the merged rule can show.
func (r *Rule) complete() error {
	first := r.tables[0]
	switch {
	case r.Mode == Off && first.layer.Name == LocalLayer:
		return nil // the rule may exist on another branch only
	case r.IsBuiltin() && !HasBuiltin(r.Name):
		hint := "give it a script, a message or a program to run, or see `planhooks rules --all`"
		if nearest := spelling.Nearest(r.Name, BuiltinNames()); nearest != "" {
			hint = fmt.Sprintf("did you mean %q? A rule of your own needs a script, a message or a program to run", nearest)
		}
		return first.fault(fmt.Errorf("unknown built-in rule %q; %s", r.Name, hint))
	case len(r.On) == 0:
		return first.fault(fmt.Errorf(`rule %q needs an event, such as on = "PreToolUse"`, r.Name))
	case !r.RunsLua() && len(r.Options) > 0:
		return r.Fault("options", errors.New("only a rule with a script has options"))
	}
	return nil
}
