package config

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"planhooks/stdlib/spelling"
)

// Key is a key of a manifest table that fills a field of T.
type Key[T any] struct {
	Name, Doc string
	Choices   []string // the values allowed, if they are few
	// Field gives a *string, *[]string, *float64, **int, *bool, *map[string]any, *Argv, *Switches or *Programs.
	Field func(*T) any

	noun  string         // what an error calls one of the choices, if not Name
	check func(*T) error // runs once the field is set, and may tidy it
	// exact keeps the spaces around a text, as a pattern needs.
	exact bool
	// forPacks marks a key that users seldom set, and whose default `planhooks rules` leaves out.
	forPacks bool
}

// apply sets the keys of a table on target, and reports each that is at fault.
func apply[T any](keys []Key[T], target *T, t table) []error {
	return setKeys(keys, target, t.values, t.fault)
}

func setKeys[T any](keys []Key[T], target *T, values map[string]any, fault func(err error, key ...string) error) (faults []error) {
	var done []string
	for _, name := range slices.Sorted(maps.Keys(values)) {
		key, err := findKey(keys, name)
		switch {
		case err != nil:
		case slices.Contains(done, key.Name):
			err = fmt.Errorf("%s is set twice", key.Name)
		default:
			done = append(done, key.Name)
			err = key.set(target, values[name])
		}
		if err != nil {
			faults = append(faults, fault(err, name))
		}
	}
	return faults
}

func findKey[T any](keys []Key[T], name string) (*Key[T], error) {
	for i := range keys {
		if strings.EqualFold(keys[i].Name, name) {
			return &keys[i], nil
		}
	}
	if strings.EqualFold(name, IncludeKey) {
		return nil, errors.New("include must stand above the first table of the file")
	}
	names := make([]string, len(keys))
	for i, key := range keys {
		names[i] = key.Name
	}
	return nil, spelling.Unknown("key", name, names)
}

func (k *Key[T]) set(target *T, value any) (err error) {
	switch field := k.Field(target).(type) {
	case *string:
		*field, err = k.text(value, "a string")
	case *[]string:
		*field, err = k.list(value)
	case *float64:
		*field, err = k.number(value)
	case **int:
		*field, err = k.count(value)
	case *map[string]any:
		*field, err = k.merged(*field, value)
	case *bool:
		*field, err = k.flag(value)
	case *Argv:
		err = field.set(value)
	case interface{ merge(map[string]any) error }:
		var table map[string]any
		if table, err = k.table(value); err == nil {
			err = field.merge(table)
		}
	}
	if err == nil && k.check != nil {
		err = k.check(target)
	}
	return err
}

func (k *Key[T]) text(value any, want string) (string, error) {
	text, ok := value.(string)
	switch {
	case !ok:
		return "", wrongType(k.Name, want, value)
	case k.exact:
		return text, nil
	case k.Choices == nil:
		return strings.TrimSpace(text), nil
	}
	return canonical(cmp.Or(k.noun, k.Name), text, k.Choices)
}

func (k *Key[T]) list(value any) (list []string, err error) {
	items, ok := value.([]any)
	if !ok {
		items = []any{value}
	}
	list = make([]string, len(items))
	for i, item := range items {
		if list[i], err = k.text(item, "a string or a list of strings"); err != nil {
			return nil, err
		}
	}
	return list, nil
}

func (k *Key[T]) number(value any) (float64, error) {
	switch number := value.(type) {
	case int64:
		return float64(number), nil
	case float64:
		return number, nil
	}
	return 0, wrongType(k.Name, "a number", value)
}

func (k *Key[T]) count(value any) (*int, error) {
	number, ok := value.(int64)
	if !ok {
		return nil, errors.New(k.Name + " must be a whole number")
	}
	return new(int(number)), nil
}

func (k *Key[T]) flag(value any) (bool, error) {
	flag, ok := value.(bool)
	if !ok {
		return false, wrongType(k.Name, "true or false", value)
	}
	return flag, nil
}

func (k *Key[T]) table(value any) (map[string]any, error) {
	table, ok := value.(map[string]any)
	if !ok {
		return nil, wrongType(k.Name, "a table", value)
	}
	if len(table) > maxOptions {
		return nil, fmt.Errorf("%s has more than the limit of %d names", k.Name, maxOptions)
	}
	return table, nil
}

func (k *Key[T]) merged(lower map[string]any, value any) (map[string]any, error) {
	upper, err := k.table(value)
	if err != nil {
		return nil, err
	}
	merged := make(map[string]any, len(lower)+len(upper))
	maps.Copy(merged, lower)
	for name := range upper {
		maps.DeleteFunc(merged, func(below string, _ any) bool { return strings.EqualFold(below, name) })
	}
	maps.Copy(merged, upper)
	return merged, nil
}

func canonical(kind, name string, valid []string) (string, error) {
	if known, ok := spelling.Canonical(name, valid); ok {
		return known, nil
	}
	return "", spelling.Unknown(kind, name, valid)
}

func wrongType(name, want string, value any) error {
	return errors.New(name + " must be " + want + ", not " + typeOf(value))
}

// typeOf names the type of a value from TOML or from Lua.
func typeOf(value any) string {
	switch value.(type) {
	case string:
		return "a string"
	case bool:
		return "true or false"
	case int64, float64:
		return "a number"
	case []any, []map[string]any:
		return "a list"
	case map[string]any:
		return "a table"
	}
	return "a date"
}
