// Package lua51 makes gopher-lua give the answers of real Lua 5.1, within fixed limits.
// It rewrites the syntax that the library compiles wrongly and brings its own standard library.
// Load code only with [Compile] and run it only with [Call].
package lua51

import (
	"context"
	"sync"

	lua "github.com/yuin/gopher-lua"
)

// Host supplies the globals that Lua itself does not define. Either field may be nil.
type Host struct {
	// Resolve gives the value of a global on its first use, or nil if there is none.
	Resolve func(L *lua.LState, name string) lua.LValue
	// Hint gives the name that an unknown one was probably meant to be, or "".
	Hint func(name string) string
}

// sandbox is what a state and its threads have in common.
type sandbox struct {
	host    Host
	defined map[string]bool // globals that have had a value, and so may be nil
	strings *lua.LTable     // the string library, which also holds the methods of strings
	threads []*lua.LState   // threads[n] runs protected calls of depth n; threads[0] is the state
	depth   int             // protected calls in progress
	failure failure         // why the innermost protected call is unwinding
	raised  *Error          // the last error that a binding raised
}

// Storing at an index fills the array up to it, so high indexes must go to the hash part.
var limitArrays = sync.OnceFunc(func() { lua.MaxArrayIndex = maxArrayIndex })

// New returns a state that stops when ctx ends. It has the safe base functions and the string,
// table and math libraries, each made on first use. Any other global comes from host,
// and reading one that neither the host nor the script has defined is an error.
func New(ctx context.Context, host Host) *lua.LState {
	limitArrays()
	L := newThread(ctx, maxFrames)
	box := &sandbox{host: host, defined: map[string]bool{}, threads: []*lua.LState{L}}
	L.G.Registry.Metatable = &lua.LUserData{Value: box} // out of a script's reach, and quick to find

	globals := L.CreateTable(0, 3)
	globals.RawSetString("__index", function(readGlobal))
	globals.RawSetString("__newindex", function(writeGlobal))
	globals.RawSetString("__metatable", lua.LFalse) // replacing it would lose every unused global
	L.G.Global.Metatable = globals

	box.strings = library(L, stringMember)
	L.SetMetatable(lua.LString(""), stringMetatable(L, box.strings))
	return L
}

func newThread(ctx context.Context, frames int) *lua.LState {
	L := lua.NewState(lua.Options{
		SkipOpenLibs:        true,
		MinimizeStackMemory: true,
		CallStackSize:       frames,
		RegistrySize:        initialSlots,
		RegistryGrowStep:    slotsStep,
		RegistryMaxSize:     maxSlots,
	})
	L.SetContext(ctx)
	return L
}

func sandboxOf(L *lua.LState) *sandbox {
	return L.G.Registry.Metatable.(*lua.LUserData).Value.(*sandbox)
}

// function wraps fn for Lua. It needs no environment, so it belongs to no state.
func function(fn lua.LGFunction) *lua.LFunction {
	return &lua.LFunction{IsG: true, GFunction: fn}
}

// give returns values from a library function.
func give(L *lua.LState, values ...lua.LValue) int {
	for _, v := range values {
		L.Push(v)
	}
	return len(values)
}

func readGlobal(L *lua.LState) int {
	box := sandboxOf(L)
	key, ok := L.Get(2).(lua.LString)
	name := string(key)
	if !ok || box.defined[name] {
		return 0
	}
	value := box.builtin(L, name)
	if value == nil && box.host.Resolve != nil {
		value = box.host.Resolve(L, name)
	}
	if value == nil || value == lua.LNil {
		L.RaiseError("unknown global '%s'%s", name, box.hint(name))
	}
	box.defined[name] = true
	L.G.Global.RawSetString(name, value)
	return give(L, value)
}

func writeGlobal(L *lua.LState) int {
	if name, ok := L.Get(2).(lua.LString); ok {
		sandboxOf(L).defined[string(name)] = true
	}
	L.RawSet(L.G.Global, L.Get(2), L.Get(3))
	return 0
}

func (box *sandbox) hint(name string) string {
	if box.host.Hint != nil {
		if meant := box.host.Hint(name); meant != "" {
			return "; did you mean '" + meant + "'?"
		}
	}
	return ""
}
