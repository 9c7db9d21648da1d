// Package rules is the pack of built-in rules: the manifest rules.toml, one Lua file for each
// rule, and in lib/ what two rules share. After a change here, run `go generate ./rules`.
package rules

import "embed"

//go:generate go run -tags generate ../runtime/generate ..

// Files holds what `rules eject` and `init` copy into a repo.
//
//go:embed *.lua lib/*.lua *.md
var Files embed.FS
