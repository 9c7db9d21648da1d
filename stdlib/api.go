package stdlib

import _ "embed"

// Annotations is api.lua: the API as lua-language-server reads it.
//
//go:embed api.lua
var Annotations string
