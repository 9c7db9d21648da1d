package lua51

import (
	"context"
	"fmt"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

// failure is a Lua error on its way out of a protected call.
type failure struct {
	value lua.LValue
	at    frame
}

// Call calls fn with args and returns its results. It is the one protected way to call Lua
// from Go, also from inside a binding. The error is an [*Error]; once the state's context
// has ended, its cause is the context's and its line the one that was running.
func Call(ls *lua.LState, fn lua.LValue, args ...lua.LValue) ([]lua.LValue, error) {
	box := sandboxOf(ls)
	results, failed := box.protect(ls, fn, args)
	if failed == nil {
		return results, nil
	}
	return nil, box.explain(ls, failed)
}

// protect runs fn on a thread of its own. An error closes the upvalues of every frame on its
// thread, which would detach the closures of callers that go on running.
func (box *sandbox) protect(ls *lua.LState, fn lua.LValue, args []lua.LValue) ([]lua.LValue, *failure) {
	if box.depth >= maxProtected {
		at := running(ls)
		return nil, &failure{at.locate("stack overflow: protected calls are nested too deeply"), at}
	}
	thread := box.nextThread(ls)
	box.depth++
	defer func() { box.depth-- }()

	base := thread.GetTop()
	thread.Push(guarded)
	thread.Push(fn)
	thread.Push(&lua.LUserData{Value: args}) // pushing each could overflow the stack before it is guarded
	if thread.PCall(2, lua.MultRet, nil) != nil {
		failed := box.failure
		if failed.at.proto == nil && thread != ls {
			failed.at = running(ls)
		}
		return nil, &failed
	}
	results := values(thread, base+1)
	thread.SetTop(base)
	return results, nil
}

func (box *sandbox) nextThread(ls *lua.LState) *lua.LState {
	if box.depth == len(box.threads) {
		frames := maxFrames
		if box.depth >= roomyDepth {
			frames = fewFrames
		}
		thread := newThread(ls.Context(), frames)
		thread.G, thread.Env = ls.G, ls.Env
		box.threads = append(box.threads, thread)
	}
	return box.threads[box.depth]
}

// values copies the stack from index first to the top.
func values(ls *lua.LState, first int) []lua.LValue {
	list := make([]lua.LValue, max(ls.GetTop()-first+1, 0))
	for i := range list {
		list[i] = ls.Get(first + i)
	}
	return list
}

var guarded = &lua.LFunction{IsG: true, GFunction: guard}

// guard makes the call, and notes a failure while the frames that explain it still exist.
func guard(ls *lua.LState) int {
	defer func() {
		if cause := recover(); cause != nil {
			sandboxOf(ls).failure = describe(cause, running(ls))
			ls.Panic = unwind
			throw(ls, lua.LString("")) // closes the upvalues that a Go panic leaves open
		}
	}()
	args := ls.Get(2).(*lua.LUserData).Value.([]lua.LValue)
	ls.Pop(1)
	ls.Call(give(ls, args...), lua.MultRet)
	return ls.GetTop()
}

// unwind brings its own traceback. PCall would build one with a line for every tail call ever made.
func unwind(*lua.LState) { panic(&lua.ApiError{Object: lua.LNil, StackTrace: "-"}) }

// describe turns a panic into the value that Lua sees, rewording what the library leaves obscure.
func describe(cause any, at frame) failure {
	raised, ok := cause.(*lua.ApiError)
	switch {
	case cause == "lua callstack overflow":
		return failure{at.locate("stack overflow"), at}
	case !ok:
		return failure{at.locate(fmt.Sprint("internal error: ", cause)), at}
	}
	value := raised.Object
	switch value {
	case at.locate("registry overflow"):
		value = at.locate("stack overflow")
	case at.locate("attempt to call a non-function object"):
		if name := at.callee(); name != "" {
			value = at.locate("attempt to call '" + name + "', which is not a function")
		}
	}
	return failure{value, at}
}

func (box *sandbox) explain(ls *lua.LState, failed *failure) *Error {
	err := &Error{Text: box.errorText(ls, failed.value)}
	err.File, err.Line = failed.at.position()
	if box.raised != nil && strings.HasSuffix(err.Text, box.raised.Error()) { // perhaps caught and raised again
		err.cause = box.raised.cause
	}
	if file, line, text, ok := splitPosition(err.Text); ok {
		err.File, err.Line, err.Text = file, line, text
	}
	if cause := context.Cause(ls.Context()); cause != nil {
		err.Text, err.cause = cause.Error(), cause
	}
	return err
}

func (box *sandbox) errorText(ls *lua.LState, value lua.LValue) string {
	if describer := ls.GetMetaField(value, "__tostring"); describer != lua.LNil {
		if results, _ := box.protect(ls, describer, []lua.LValue{value}); len(results) > 0 {
			value = results[0]
		}
	}
	if text, ok := toText(value); ok {
		return text
	}
	return "error raised with a " + value.Type().String() + " value"
}
