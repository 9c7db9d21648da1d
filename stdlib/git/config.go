package git

import (
	"context"
	"slices"
	"strings"
)

// Config is git's configuration, in the order that git reads it: for one key, the last value counts.
type Config []Setting

// Setting is one key and its value.
type Setting struct{ key, value string }

// ParseSetting reads "key=value" as git -c does. Only a key's middle part keeps its letter case.
func ParseSetting(text string) Setting {
	key, value, hasValue := strings.Cut(text, "=")
	if !hasValue {
		value = "true"
	}
	return Setting{canonicalKey(key), value}
}

func canonicalKey(key string) string {
	first, last := strings.Index(key, ".")+1, strings.LastIndex(key, ".")+1
	return strings.ToLower(key[:first]) + key[first:last] + strings.ToLower(key[last:])
}

// Config reads the whole configuration, with one process however often it is asked.
func (r *Repo) Config(ctx context.Context) (Config, error) {
	out, err := r.query(ctx, "config", "-z", "--list")
	var all Config
	for _, record := range splitNUL(out) {
		key, value, hasValue := strings.Cut(record, "\n")
		if !hasValue {
			value = "true"
		}
		all = append(all, Setting{key, value})
	}
	return all, err
}

// All returns each value of any of the keys.
func (s Config) All(keys ...string) (values []string) {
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

// Get returns the last value of any of the keys.
func (s Config) Get(keys ...string) (value string, ok bool) {
	values := s.All(keys...)
	if len(values) == 0 {
		return "", false
	}
	return values[len(values)-1], true
}

// Text returns a key's value, or "".
func (s Config) Text(key string) string {
	value, _ := s.Get(key)
	return value
}

// IsTrue reads a boolean value as git does.
func IsTrue(value string) bool {
	return slices.Contains([]string{"true", "yes", "on", "1"}, strings.ToLower(value))
}

// Alias returns what a subcommand stands for, or "".
func (s Config) Alias(name string) string {
	text, _ := s.Get("alias."+name, "alias."+name+".command")
	return text
}

// withoutHooks returns the options that switch off each hook which the
// configuration defines. Those run whatever core.hooksPath says.
func (s Config) withoutHooks() (options []string) {
	for _, entry := range s {
		if hook, ok := strings.CutSuffix(entry.key, ".event"); ok && strings.HasPrefix(hook, "hook.") {
			options = append(options, "-c", hook+".enabled=false")
		}
	}
	return options
}
