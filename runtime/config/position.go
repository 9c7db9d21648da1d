package config

import (
	"cmp"
	"errors"
	"strings"

	"github.com/BurntSushi/toml"

	"planhooks/stdlib/files"
)

// Fault is a mistake in a manifest, with its file and line.
type Fault struct{ place files.Error }

func (f *Fault) Error() string { return f.place.Error() }

// Places gives the file and line of each fault among the errors.
func Places(errs ...error) (places []files.Place) {
	for _, err := range errs {
		if joined, ok := err.(interface{ Unwrap() []error }); ok {
			places = append(places, Places(joined.Unwrap()...)...)
		} else if fault, ok := errors.AsType[*Fault](err); ok {
			places = append(places, files.Place{Path: fault.place.Path, Line: fault.place.Line})
		}
	}
	return places
}

// IsFault reports whether err is, or wraps, a mistake in a manifest.
func IsFault(err error) bool {
	_, ok := errors.AsType[*Fault](err)
	return ok
}

// byPlace orders faults by file, then by line. Those without one come last.
func byPlace(a, b error) int {
	first, _ := errors.AsType[*Fault](a)
	second, _ := errors.AsType[*Fault](b)
	return cmp.Or(cmp.Compare(first.place.Path, second.place.Path), cmp.Compare(uint(first.place.Line-1), uint(second.place.Line-1)))
}

func (l *Layer) faultAt(line int, text string) error {
	return &Fault{files.Error{Path: l.Path, Line: line, Text: text}}
}

// fault places err at a key, or else at the nearest table around it.
func (l *Layer) fault(err error, key ...string) error {
	if l.placed++; l.placed > maxPlacedFaults {
		return l.faultAt(0, strings.Join(key, ".")+": "+err.Error())
	}
	if l.primitives == nil {
		l.meta, _ = toml.Decode(l.text, &l.primitives)
	}
	return l.faultAt(l.lineOf(l.primitives, key), err.Error())
}

// lineOf makes the decoder fail at the key, since only its errors reveal a line.
func (l *Layer) lineOf(entries map[string]toml.Primitive, key []string) int {
	value, ok := entries[key[0]]
	if !ok {
		return 0
	}
	var inner map[string]toml.Primitive
	_ = l.meta.PrimitiveDecode(value, &inner)
	if len(key) > 1 {
		if line := l.lineOf(inner, key[1:]); line > 0 {
			return line
		}
	}
	refusal, _ := errors.AsType[toml.ParseError](l.meta.PrimitiveDecode(value, &refuser{}))
	line := refusal.Position.Line
	if line == 0 { // a table that only dotted keys imply
		for name := range inner {
			if at := l.lineOf(inner, []string{name}); line == 0 || at < line {
				line = at
			}
		}
	}
	return line
}

type refuser struct{}

func (*refuser) UnmarshalTOML(any) error { return errors.ErrUnsupported }

// tooDeep gives the line at which brackets or a dotted key pass the limit, or 0.
// Brackets in strings count too; no sound manifest leaves that many open.
func tooDeep(text string) int {
	depth, number := 0, 0
	for line := range strings.Lines(text) {
		number++
		key, _, _ := strings.Cut(line, "=")
		opensKey := key != line || strings.HasPrefix(strings.TrimSpace(line), "[")
		if opensKey && strings.Count(key, ".") > maxNesting {
			return number
		}
		for _, c := range []byte(line) {
			switch c {
			case '[', '{':
				if depth++; depth > maxNesting {
					return number
				}
			case ']', '}':
				depth = max(0, depth-1)
			}
		}
	}
	return 0
}
