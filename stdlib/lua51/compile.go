package lua51

import (
	"errors"
	"fmt"
	"strings"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/parse"
)

// Compile parses, rewrites and compiles a chunk. The result can be shared between states.
// A fault in the source is an [*Error].
func Compile(name, source string) (*lua.FunctionProto, error) {
	proto, err := compile(name, source)
	if err == nil {
		eachFunction(proto, linkOperators)
	}
	return proto, err
}

// compile leaves markers in place of the operators that run in Go.
func compile(name, source string) (*lua.FunctionProto, error) {
	if len(source) > maxSource {
		return nil, &Error{File: name, Line: 1, Text: fmt.Sprintf("script too large: the limit is %d KB", maxSource>>10)}
	}
	source = strings.TrimPrefix(source, "\uFEFF")
	if strings.HasPrefix(source, "#") {
		source = "-- " + source // a #! line
	}
	chunk, err := parse.Parse(strings.NewReader(source), name)
	if syntax, ok := errors.AsType[*parse.Error](err); ok {
		return nil, syntaxError(name, source, syntax)
	} else if err != nil {
		return nil, &Error{File: name, Line: 1, Text: err.Error()}
	}

	r := rewriter{file: name}
	if r.block(chunk); r.fault != nil {
		return nil, r.fault
	}
	proto, err := lua.Compile(chunk, name)
	if refused, ok := errors.AsType[*lua.CompileError](err); ok {
		return nil, &Error{File: name, Line: max(refused.Line, 1), Text: refused.Message}
	}
	return proto, nil
}

func syntaxError(name, source string, syntax *parse.Error) *Error {
	if syntax.Pos.Line == parse.EOF {
		last := strings.Count(strings.TrimRight(source, "\r\n"), "\n") + 1
		return &Error{File: name, Line: last, Text: syntax.Message + " at the end of the file: is something left unclosed?"}
	}
	line := syntax.Pos.Line
	if syntax.Pos.Column == 0 && line > 1 {
		line-- // the scanner has just read the line break that an open string ran into
	}
	return &Error{File: name, Line: line, Text: fmt.Sprintf("%s near '%.40s'", syntax.Message, syntax.Token)}
}
