package lua51

import (
	"errors"
	"strings"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/parse"
)

// Compile parses, rewrites and compiles a chunk. The result can be shared between states.
// A fault in the source is an [*Error].
func Compile(name, source string) (*lua.FunctionProto, error) {
	chunk, err := parse.Parse(strings.NewReader(source), name)
	if syntax, ok := errors.AsType[*parse.Error](err); ok {
		return nil, &Error{File: name, Line: syntax.Pos.Line, Text: syntax.Message}
	}
	return lua.Compile(chunk, name)
}
