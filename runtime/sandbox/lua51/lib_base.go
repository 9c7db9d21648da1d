package lua51

import (
	"strconv"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

// builtin makes the value of one of Lua's own globals, or returns nil.
func (box *sandbox) builtin(L *lua.LState, name string) lua.LValue {
	switch name {
	case "_G":
		return L.G.Global
	case "_VERSION":
		return lua.LString(lua.LuaVersion)
	case "string":
		return box.strings
	case "table":
		return library(L, tableMember)
	case "math":
		return mathLibrary(L)
	case "next":
		return nextFunction
	}
	return find(baseFunctions, name)
}

func isBuiltin(name string) bool {
	switch name {
	case "_G", "_VERSION", "string", "table", "math", "next":
		return true
	}
	return find(baseFunctions, name) != nil
}

// entry is a named library function.
type entry struct {
	name string
	fn   lua.LGFunction
}

func find(entries []entry, name string) lua.LValue {
	for _, e := range entries {
		if e.name == name {
			return function(e.fn)
		}
	}
	return nil
}

// library returns a table that makes each member on first use. member gives nil for other names.
func library(L *lua.LState, member func(name string) lua.LValue) *lua.LTable {
	lib, meta := L.CreateTable(0, 1), L.CreateTable(0, 1)
	meta.RawSetString("__index", function(func(L *lua.LState) int {
		name, _ := L.Get(2).(lua.LString)
		value := member(string(name))
		if value == nil {
			return 0
		}
		lib.RawSetString(string(name), value)
		return give(L, value)
	}))
	lib.Metatable = meta
	return lib
}

var baseFunctions = []entry{
	{"assert", baseAssert},
	{"error", baseError},
	{"getmetatable", func(L *lua.LState) int { return give(L, L.GetMetatable(L.CheckAny(1))) }},
	{"ipairs", func(L *lua.LState) int { return give(L, nextItemFunction, L.CheckTable(1), lua.LNumber(0)) }},
	{"pairs", func(L *lua.LState) int { return give(L, nextFunction, L.CheckTable(1), lua.LNil) }},
	{"pcall", basePcall},
	{"rawequal", func(L *lua.LState) int { return give(L, lua.LBool(L.RawEqual(L.CheckAny(1), L.CheckAny(2)))) }},
	{"rawget", func(L *lua.LState) int { return give(L, L.CheckTable(1).RawGet(L.CheckAny(2))) }},
	{"rawset", baseRawset},
	{"select", baseSelect},
	{"setmetatable", baseSetmetatable},
	{"tonumber", baseTonumber},
	{"tostring", baseTostring},
	{"type", func(L *lua.LState) int { return give(L, lua.LString(L.CheckAny(1).Type().String())) }},
	{"unpack", baseUnpack},
	{"xpcall", baseXpcall},
}

var (
	nextFunction     = &lua.LFunction{IsG: true, GFunction: baseNext}
	nextItemFunction = &lua.LFunction{IsG: true, GFunction: nextItem}
)

func baseAssert(L *lua.LState) int {
	if lua.LVIsFalse(L.CheckAny(1)) {
		raiseAt(L, 1, optText(L, 2, "assertion failed!"))
	}
	return L.GetTop()
}

func baseError(L *lua.LState) int {
	level := optInt(L, 2, 1)
	if text, ok := toText(L.Get(1)); ok && level > 0 {
		raiseAt(L, level, text)
	}
	throw(L, L.Get(1))
	return 0
}

// raiseAt counts levels as Lua does, from 1 for the caller. The library's count is off by one.
func raiseAt(L *lua.LState, level int, text string) {
	checkSize(L, len(text))
	caller, _ := frameAt(L, level)
	throw(L, caller.locate(text))
}

func basePcall(L *lua.LState) int {
	results, failed := catch(L, L.CheckAny(1), values(L, 2)...)
	L.SetTop(0)
	if failed != nil {
		return give(L, lua.LFalse, failed.value)
	}
	return give(L, lua.LTrue) + give(L, results...)
}

func baseXpcall(L *lua.LState) int {
	handler := L.CheckAny(2)
	results, failed := catch(L, L.Get(1))
	if failed == nil {
		return give(L, lua.LTrue) + give(L, results...)
	}
	if results, failed = catch(L, handler, failed.value); failed != nil {
		return give(L, lua.LFalse, lua.LString("error in error handling"))
	}
	return give(L, lua.LFalse, append(results, lua.LNil)[0])
}

// catch is a protected call for scripts, which may catch anything but the end of the context.
func catch(L *lua.LState, fn lua.LValue, args ...lua.LValue) ([]lua.LValue, *failure) {
	results, failed := sandboxOf(L).protect(L, fn, args)
	if failed != nil && L.Context().Err() != nil {
		throw(L, failed.at.locate("stopped"))
	}
	return results, failed
}

func baseNext(L *lua.LState) int {
	t, key := L.CheckTable(1), L.Get(2)
	// From an index that the array has shrunk below, the library skips the first key of the hash part.
	if n, ok := key.(lua.LNumber); ok && n >= 1 && n < maxArrayIndex && n == lua.LNumber(int(n)) && t.RawGet(key) == lua.LNil {
		if last := border(t); last == 0 {
			key = lua.LNil
		} else {
			key = min(n, lua.LNumber(last))
		}
	}
	key, value := t.Next(key)
	if key == lua.LNil {
		return give(L, key)
	}
	return give(L, key, value)
}

func nextItem(L *lua.LState) int {
	i := checkInt(L, 2) + 1
	if value := item(L.CheckTable(1), i); value != lua.LNil {
		return give(L, lua.LNumber(i), value)
	}
	return 0
}

func baseRawset(L *lua.LState) int {
	L.RawSet(L.CheckTable(1), L.CheckAny(2), L.CheckAny(3))
	return give(L, L.Get(1))
}

func baseSelect(L *lua.LState) int {
	count := L.GetTop() - 1
	if text, ok := L.Get(1).(lua.LString); ok && strings.HasPrefix(string(text), "#") {
		return give(L, lua.LNumber(count))
	}
	first := checkInt(L, 1)
	if first < 0 {
		first += count + 1
	}
	if first < 1 {
		L.ArgError(1, "index out of range")
	}
	return max(count-first+1, 0)
}

func baseSetmetatable(L *lua.LState) int {
	t, meta := L.CheckTable(1), L.CheckAny(2)
	if meta != lua.LNil {
		L.CheckTable(2)
	}
	if L.GetMetaField(t, "__metatable") != lua.LNil {
		L.RaiseError("cannot change a protected metatable")
	}
	t.Metatable = meta
	return give(L, t)
}

func baseTonumber(L *lua.LState) int {
	base := optInt(L, 2, 10)
	if base == 10 {
		if number, ok := toNumber(L.CheckAny(1)); ok {
			return give(L, lua.LNumber(number))
		}
		return give(L, lua.LNil)
	}
	digits := strings.ToLower(strings.Trim(checkText(L, 1), whitespace))
	if base < 2 || base > 36 {
		L.ArgError(2, "base out of range")
	}
	digits = strings.TrimPrefix(digits, "+")
	if base == 16 {
		digits = strings.TrimPrefix(digits, "0x")
	}
	if number, err := strconv.ParseUint(digits, base, 64); err == nil {
		return give(L, lua.LNumber(number))
	}
	return give(L, lua.LNil)
}

func baseTostring(L *lua.LState) int {
	value := L.CheckAny(1)
	if handler := L.GetMetaField(value, "__tostring"); handler != lua.LNil {
		return give(L, apply(L, handler, value))
	}
	if text, ok := toText(value); ok {
		return give(L, lua.LString(text))
	}
	return give(L, lua.LString(value.String()))
}

func baseUnpack(L *lua.LState) int {
	t := L.CheckTable(1)
	first, last := optInt(L, 2, 1), optInt(L, 3, border(t))
	checkCount(L, last-first+1)
	for i := first; i <= last; i++ {
		L.Push(item(t, i))
	}
	return max(last-first+1, 0)
}
