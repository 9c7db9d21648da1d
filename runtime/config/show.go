package config

import (
	"encoding/json"
	"maps"
	"reflect"
	"slices"
	"strings"
)

// Value is one setting of a rule, for a person to read.
type Value struct {
	Key   string // such as "mode" or "options.branches"
	Value any
	Layer string // where it came from
}

// Values lists a rule's keys that have a value, then the given options.
func (r *Rule) Values(options map[string]any) (values []Value) {
	add := func(key string, value any) {
		layer := r.Origin(key)
		if layer == "" {
			layer = DefaultLayer
		}
		values = append(values, Value{key, value, layer})
	}
	for _, key := range RuleKeys {
		if value := reflect.ValueOf(key.Field(&r.Settings)).Elem(); key.Name != "options" && !value.IsZero() {
			add(key.Name, value.Interface())
		}
	}
	for _, name := range slices.Sorted(maps.Keys(options)) {
		add("options."+name, options[name])
	}
	return values
}

// String gives "key = value" on one line, with the value as JSON.
func (v Value) String() string {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(v.Value)
	return v.Key + " = " + strings.TrimSpace(text.String())
}
