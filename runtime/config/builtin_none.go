//go:build generate

package config

// The generator is built with this file in place of builtin_gen.go, which may be stale or missing.
var (
	builtins       []builtin
	builtinPresets []Preset
)
