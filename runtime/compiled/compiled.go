// Package compiled holds the scripts in rules/ as bytecode, so that no event waits for
// the Lua compiler. `go generate ./rules` writes a file here for each script.
package compiled

import "planhooks/stdlib/lua51"

// Rule is a built-in rule's script, with all the modules that it may require.
type Rule struct {
	Script  *lua51.Precompiled
	Modules []Module
}

// Module is a file in rules/lib.
type Module struct {
	Name string // as require gets it
	Code *lua51.Precompiled
}
