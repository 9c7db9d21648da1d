package lua51

import (
	"strconv"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

// builtin makes the value of one of Lua's own globals, or returns nil.
func (box *sandbox) builtin(ls *lua.LState, name string) lua.LValue {
	switch name {
	case "_G":
		return ls.G.Global
	case "_VERSION":
		return lua.LString(lua.LuaVersion)
	case "string":
		return box.strings
	case "table":
		return library(ls, tableMember)
	case "math":
		return mathLibrary(ls)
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
func library(ls *lua.LState, member func(name string) lua.LValue) *lua.LTable {
	lib, meta := ls.CreateTable(0, 1), ls.CreateTable(0, 1)
	meta.RawSetString("__index", function(func(ls *lua.LState) int {
		name, _ := ls.Get(2).(lua.LString)
		value := member(string(name))
		if value == nil {
			return 0
		}
		lib.RawSetString(string(name), value)
		return give(ls, value)
	}))
	lib.Metatable = meta
	return lib
}

var baseFunctions = []entry{
	{"assert", baseAssert},
	{"error", baseError},
	{"getmetatable", func(ls *lua.LState) int { return give(ls, ls.GetMetatable(ls.CheckAny(1))) }},
	{"ipairs", func(ls *lua.LState) int { return give(ls, nextItemFunction, ls.CheckTable(1), lua.LNumber(0)) }},
	{"pairs", func(ls *lua.LState) int { return give(ls, nextFunction, ls.CheckTable(1), lua.LNil) }},
	{"pcall", basePcall},
	{"rawequal", func(ls *lua.LState) int { return give(ls, lua.LBool(ls.RawEqual(ls.CheckAny(1), ls.CheckAny(2)))) }},
	{"rawget", func(ls *lua.LState) int { return give(ls, ls.CheckTable(1).RawGet(ls.CheckAny(2))) }},
	{"rawset", baseRawset},
	{"select", baseSelect},
	{"setmetatable", baseSetmetatable},
	{"tonumber", baseTonumber},
	{"tostring", baseTostring},
	{"type", func(ls *lua.LState) int { return give(ls, lua.LString(ls.CheckAny(1).Type().String())) }},
	{"unpack", baseUnpack},
	{"xpcall", baseXpcall},
}

var (
	nextFunction     = &lua.LFunction{IsG: true, GFunction: baseNext}
	nextItemFunction = &lua.LFunction{IsG: true, GFunction: nextItem}
)

func baseAssert(ls *lua.LState) int {
	if lua.LVIsFalse(ls.CheckAny(1)) {
		raiseAt(ls, 1, optText(ls, 2, "assertion failed!"))
	}
	return ls.GetTop()
}

func baseError(ls *lua.LState) int {
	level := optInt(ls, 2, 1)
	if text, ok := toText(ls.Get(1)); ok && level > 0 {
		raiseAt(ls, level, text)
	}
	throw(ls, ls.Get(1))
	return 0
}

// raiseAt counts levels as Lua does, from 1 for the caller. The library's count is off by one.
func raiseAt(ls *lua.LState, level int, text string) {
	checkSize(ls, len(text))
	caller, _ := frameAt(ls, level)
	throw(ls, caller.locate(text))
}

func basePcall(ls *lua.LState) int {
	results, failed := catch(ls, ls.CheckAny(1), values(ls, 2)...)
	ls.SetTop(0)
	if failed != nil {
		return give(ls, lua.LFalse, failed.value)
	}
	return give(ls, lua.LTrue) + give(ls, results...)
}

func baseXpcall(ls *lua.LState) int {
	handler := ls.CheckAny(2)
	results, failed := catch(ls, ls.Get(1))
	if failed == nil {
		return give(ls, lua.LTrue) + give(ls, results...)
	}
	if results, failed = catch(ls, handler, failed.value); failed != nil {
		return give(ls, lua.LFalse, lua.LString("error in error handling"))
	}
	return give(ls, lua.LFalse, append(results, lua.LNil)[0])
}

// catch is a protected call for scripts, which may catch anything but the end of the context.
func catch(ls *lua.LState, fn lua.LValue, args ...lua.LValue) ([]lua.LValue, *failure) {
	results, failed := sandboxOf(ls).protect(ls, fn, args)
	if failed != nil && ls.Context().Err() != nil {
		throw(ls, failed.at.locate("stopped"))
	}
	return results, failed
}

func baseNext(ls *lua.LState) int {
	t, key := ls.CheckTable(1), ls.Get(2)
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
		return give(ls, key)
	}
	return give(ls, key, value)
}

func nextItem(ls *lua.LState) int {
	i := checkInt(ls, 2) + 1
	if value := item(ls.CheckTable(1), i); value != lua.LNil {
		return give(ls, lua.LNumber(i), value)
	}
	return 0
}

func baseRawset(ls *lua.LState) int {
	ls.RawSet(ls.CheckTable(1), ls.CheckAny(2), ls.CheckAny(3))
	return give(ls, ls.Get(1))
}

func baseSelect(ls *lua.LState) int {
	count := ls.GetTop() - 1
	if text, ok := ls.Get(1).(lua.LString); ok && strings.HasPrefix(string(text), "#") {
		return give(ls, lua.LNumber(count))
	}
	first := checkInt(ls, 1)
	if first < 0 {
		first += count + 1
	}
	if first < 1 {
		ls.ArgError(1, "index out of range")
	}
	return max(count-first+1, 0)
}

func baseSetmetatable(ls *lua.LState) int {
	t, meta := ls.CheckTable(1), ls.CheckAny(2)
	if meta != lua.LNil {
		ls.CheckTable(2)
	}
	if ls.GetMetaField(t, "__metatable") != lua.LNil {
		ls.RaiseError("cannot change a protected metatable")
	}
	t.Metatable = meta
	return give(ls, t)
}

func baseTonumber(ls *lua.LState) int {
	base := optInt(ls, 2, 10)
	if base == 10 {
		if number, ok := toNumber(ls.CheckAny(1)); ok {
			return give(ls, lua.LNumber(number))
		}
		return give(ls, lua.LNil)
	}
	digits := strings.ToLower(strings.Trim(checkText(ls, 1), whitespace))
	if base < 2 || base > 36 {
		ls.ArgError(2, "base out of range")
	}
	digits = strings.TrimPrefix(digits, "+")
	if base == 16 {
		digits = strings.TrimPrefix(digits, "0x")
	}
	if number, err := strconv.ParseUint(digits, base, 64); err == nil {
		return give(ls, lua.LNumber(number))
	}
	return give(ls, lua.LNil)
}

func baseTostring(ls *lua.LState) int {
	value := ls.CheckAny(1)
	if handler := ls.GetMetaField(value, "__tostring"); handler != lua.LNil {
		return give(ls, apply(ls, handler, value))
	}
	if text, ok := toText(value); ok {
		return give(ls, lua.LString(text))
	}
	return give(ls, lua.LString(value.String()))
}

func baseUnpack(ls *lua.LState) int {
	t := ls.CheckTable(1)
	first, last := optInt(ls, 2, 1), optInt(ls, 3, border(t))
	checkCount(ls, last-first+1)
	for i := first; i <= last; i++ {
		ls.Push(item(t, i))
	}
	return max(last-first+1, 0)
}
