package config

import (
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strings"
)

// Switch is an environment variable that sets one of a rule's options: an item of the key env.
type Switch struct{ Option, Variable string }

// Switches are a rule's, in the order of their options.
type Switches []Switch

// merge adds a table such as { strict = "STRICT" }. It replaces the switch of an option that has one.
func (s *Switches) merge(table map[string]any) error {
	merged := slices.Clone(*s)
	for option, value := range table {
		variable, ok := value.(string)
		if !ok {
			return wrongType("env."+option, "the name of a variable", value)
		}
		merged = slices.DeleteFunc(merged, func(lower Switch) bool { return strings.EqualFold(lower.Option, option) })
		merged = append(merged, Switch{option, strings.TrimSpace(variable)})
	}
	slices.SortFunc(merged, func(a, b Switch) int { return strings.Compare(a.Option, b.Option) })
	*s = merged
	return nil
}

// MarshalJSON shows the switches as a manifest has them.
func (s Switches) MarshalJSON() ([]byte, error) {
	table := map[string]string{}
	for _, one := range s {
		table[one.Option] = one.Variable
	}
	return json.Marshal(table)
}

// On lists the switches whose variables are set.
func (s Switches) On() (on Switches) {
	for _, one := range s {
		if switchValue(one.Variable) != "" {
			on = append(on, one)
		}
	}
	return on
}

// set gives an option the variable's value, in the type of the option's default.
func (s Switch) set(options map[string]any, name string, declared any) error {
	switch value := switchValue(s.Variable); declared.(type) {
	case bool:
		options[name] = true
	case string:
		options[name] = value
	case []any:
		options[name] = strings.FieldsFunc(value, func(c rune) bool { return c == ',' || c == ' ' })
	default:
		return fmt.Errorf("a variable cannot set the option %s, which is %s", name, typeOf(declared))
	}
	return nil
}

// AddsSwitches reports whether the repo's manifests make the rule read variables that its
// defaults do not. The environment may hold secrets, so that needs trust.
func (r *Rule) AddsSwitches() bool {
	return r.FromRepo && slices.ContainsFunc(r.Env, func(s Switch) bool {
		return s.Variable != "" && !slices.Contains(Default(r.Name).Env, s)
	})
}

// DeniesByStatus reports whether the rule's denials are to end the hook with exit status 2.
func (s *Settings) DeniesByStatus() bool { return switchValue(s.ExitStatusEnv) != "" }

// switchValue is "" for a variable that is unset or off.
func switchValue(variable string) string {
	value := strings.TrimSpace(os.Getenv(variable))
	switch strings.ToLower(value) {
	case "0", "false", "no", "off":
		return ""
	}
	return value
}
