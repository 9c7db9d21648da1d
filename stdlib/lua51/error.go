package lua51

import (
	"reflect"
	"strconv"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

// Error is a fault in Lua code, found while compiling or running it.
type Error struct {
	File  string // empty when no Lua code was running
	Line  int
	Text  string
	cause error
}

// Error returns "file:line: text".
func (e *Error) Error() string {
	if e.File == "" {
		return e.Text
	}
	return e.File + ":" + strconv.Itoa(e.Line) + ": " + e.Text
}

// Unwrap returns the error that a binding raised or that ended the context, if any.
func (e *Error) Unwrap() error { return e.cause }

// Raise raises err from a binding, at the calling Lua line, and does not return.
// A script that catches it sees a string. If none does, the error from [Call] wraps err.
// An [*Error] from a nested Call or from Compile keeps its own position.
func Raise(ls *lua.LState, err error) {
	raised := &Error{Text: err.Error(), cause: err}
	if located, ok := err.(*Error); !ok || located.File == "" { //nolint:errorlint // a wrapper's text does not start with the position
		raised.File, raised.Line = running(ls).position()
	}
	sandboxOf(ls).raised = raised
	throw(ls, lua.LString(raised.Error()))
}

// throw raises value as it is.
func throw(ls *lua.LState, value lua.LValue) { ls.Error(value, 0) }

// splitPosition takes a leading "file:line: " off a message.
func splitPosition(message string) (file string, line int, text string, ok bool) {
	head, text, found := strings.Cut(message, ": ")
	colon := strings.LastIndexByte(head, ':')
	if !found || colon < 1 || strings.Contains(head, "\n") {
		return "", 0, "", false
	}
	line, err := strconv.Atoi(head[colon+1:])
	return head[:colon], line, text, err == nil
}

// frame is a call in progress. The zero frame stands for a Go function or for none.
type frame struct {
	proto *lua.FunctionProto
	pc    int
}

// frameAt returns the call that is level steps up the stack; ok is false above the top.
func frameAt(ls *lua.LState, level int) (f frame, ok bool) {
	info, ok := ls.GetStack(level)
	if !ok {
		return frame{}, false
	}
	fn, _ := ls.GetInfo("f", info, nil)
	// The library exports the line but not the instruction, which is what names a failed call.
	next := reflect.ValueOf(info).Elem().FieldByName("frame").Elem().FieldByName("Pc").Int()
	return frame{fn.(*lua.LFunction).Proto, max(int(next)-1, 0)}, true
}

// running returns the innermost call of a Lua function.
func running(ls *lua.LState) frame {
	for level := 0; ; level++ {
		if f, ok := frameAt(ls, level); !ok || f.proto != nil {
			return f
		}
	}
}

func (f frame) position() (file string, line int) {
	if f.proto == nil {
		return "", 0
	}
	return f.proto.SourceName, f.proto.DbgSourcePositions[f.pc]
}

// locate puts the frame's position before text.
func (f frame) locate(text string) lua.LString {
	file, line := f.position()
	return lua.LString((&Error{File: file, Line: line, Text: text}).Error())
}

// callee returns the name of the function that the frame is calling, or "".
func (f frame) callee() string {
	if f.proto != nil {
		for _, call := range f.proto.DbgCalls {
			if call.Pc == f.pc && call.Name != "?" {
				return call.Name
			}
		}
	}
	return ""
}
