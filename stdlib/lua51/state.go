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
	Resolve func(ls *lua.LState, name string) lua.LValue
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
	ls := newThread(ctx, maxFrames)
	box := &sandbox{host: host, defined: map[string]bool{}, threads: []*lua.LState{ls}}
	ls.G.Registry.Metatable = &lua.LUserData{Value: box} // out of a script's reach, and quick to find

	globals := ls.CreateTable(0, 3)
	globals.RawSetString("__index", function(readGlobal))
	globals.RawSetString("__newindex", function(writeGlobal))
	globals.RawSetString("__metatable", lua.LFalse) // replacing it would lose every unused global
	ls.G.Global.Metatable = globals

	box.strings = library(ls, stringMember)
	ls.SetMetatable(lua.LString(""), stringMetatable(ls, box.strings))
	return ls
}

func newThread(ctx context.Context, frames int) *lua.LState {
	ls := lua.NewState(lua.Options{
		SkipOpenLibs:        true,
		MinimizeStackMemory: true,
		CallStackSize:       frames,
		RegistrySize:        initialSlots,
		RegistryGrowStep:    slotsStep,
		RegistryMaxSize:     maxSlots,
	})
	ls.SetContext(ctx)
	return ls
}

func sandboxOf(ls *lua.LState) *sandbox {
	return ls.G.Registry.Metatable.(*lua.LUserData).Value.(*sandbox)
}

// function wraps fn for Lua. It needs no environment, so it belongs to no state.
func function(fn lua.LGFunction) *lua.LFunction {
	return &lua.LFunction{IsG: true, GFunction: fn}
}

// give returns values from a library function.
func give(ls *lua.LState, values ...lua.LValue) int {
	for _, v := range values {
		ls.Push(v)
	}
	return len(values)
}

func readGlobal(ls *lua.LState) int {
	box := sandboxOf(ls)
	key, ok := ls.Get(2).(lua.LString)
	name := string(key)
	if !ok || box.defined[name] {
		return 0
	}
	value := box.builtin(ls, name)
	if value == nil && box.host.Resolve != nil {
		value = box.host.Resolve(ls, name)
	}
	if value == nil || value == lua.LNil {
		ls.RaiseError("unknown global '%s'%s", name, box.hint(name))
	}
	box.defined[name] = true
	ls.G.Global.RawSetString(name, value)
	return give(ls, value)
}

func writeGlobal(ls *lua.LState) int {
	if name, ok := ls.Get(2).(lua.LString); ok {
		sandboxOf(ls).defined[string(name)] = true
	}
	ls.RawSet(ls.G.Global, ls.Get(2), ls.Get(3))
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
