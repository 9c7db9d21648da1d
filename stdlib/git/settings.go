package git

import (
	"context"
	"slices"
	"strings"
)

// settings is git's configuration, in the order that git reads it: for one key, the last value counts.
type settings []setting

type setting struct{ key, value string }

// newSetting reads "key=value" as git -c does. Only a key's middle part keeps its letter case.
func newSetting(text string) setting {
	key, value, hasValue := strings.Cut(text, "=")
	if !hasValue {
		value = "true"
	}
	return setting{canonicalKey(key), value}
}

func canonicalKey(key string) string {
	first, last := strings.Index(key, ".")+1, strings.LastIndex(key, ".")+1
	return strings.ToLower(key[:first]) + key[first:last] + strings.ToLower(key[last:])
}

// settings reads the whole configuration, with one process however often it is asked.
func (r *Repo) settings(ctx context.Context) (settings, error) {
	out, err := r.ask(ctx, "config", "-z", "--list")
	var all settings
	for _, record := range splitNUL(out) {
		key, value, hasValue := strings.Cut(record, "\n")
		if !hasValue {
			value = "true"
		}
		all = append(all, setting{key, value})
	}
	return all, err
}

// all returns each value of any of the keys.
func (s settings) all(keys ...string) (values []string) {
	for i, key := range keys {
		keys[i] = canonicalKey(key)
	}
	for _, entry := range s {
		if slices.Contains(keys, entry.key) {
			values = append(values, entry.value)
		}
	}
	return values
}

// get returns the last value of any of the keys.
func (s settings) get(keys ...string) (value string, ok bool) {
	values := s.all(keys...)
	if len(values) == 0 {
		return "", false
	}
	return values[len(values)-1], true
}

// text returns a key's value, or "".
func (s settings) text(key string) string {
	value, _ := s.get(key)
	return value
}

func isTrue(value string) bool {
	return slices.Contains([]string{"true", "yes", "on", "1"}, strings.ToLower(value))
}

// alias returns what a subcommand stands for, or "".
func (s settings) alias(name string) string {
	text, _ := s.get("alias."+name, "alias."+name+".command")
	return text
}

// withoutHooks returns the options that switch off each hook which the
// configuration defines. Those run whatever core.hooksPath says.
func (s settings) withoutHooks() (options []string) {
	for _, entry := range s {
		if hook, ok := strings.CutSuffix(entry.key, ".event"); ok && strings.HasPrefix(hook, "hook.") {
			options = append(options, "-c", hook+".enabled=false")
		}
	}
	return options
}
