package config

import (
	"cmp"
	"maps"
	"reflect"
	"slices"
	"strings"

	"planhooks/runtime/jsonline"
)

// Value is one setting of a rule, for a person to read.
type Value struct {
	Key   string // such as "mode" or "options.branches"
	Value any
	Layer string // where it came from
	// Included is the manifest that it came from, if the layer includes that.
	Included string
}

// Values lists a rule's keys that have a value, then the given options.
func (r *Rule) Values(options map[string]any) (values []Value) {
	add := func(key string, value any) {
		values = append(values, Value{key, value, cmp.Or(r.Origin(key), DefaultLayer), r.IncludedFrom(key)})
	}
	for _, key := range RuleKeys {
		isListed := key.Name != "options" && (!key.forPacks || r.Origin(key.Name) != "")
		if value := reflect.ValueOf(key.Field(&r.Settings)).Elem(); isListed && !value.IsZero() {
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
	line, _ := jsonline.Marshal(v.Value)
	return v.Key + " = " + strings.TrimSpace(string(line))
}
