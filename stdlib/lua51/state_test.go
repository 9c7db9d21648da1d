package lua51

import (
	"errors"
	"io/fs"
	"slices"
	"testing"

	lua "github.com/yuin/gopher-lua"
)

// testHost has a value, a binding that fails and a binding that calls back.
var testHost = Host{
	Resolve: func(ls *lua.LState, name string) lua.LValue {
		switch name {
		case "output":
			return ls.NewTable()
		case "open":
			return ls.NewFunction(func(ls *lua.LState) int {
				Raise(ls, fs.ErrNotExist)
				return 0
			})
		case "call":
			return ls.NewFunction(func(ls *lua.LState) int {
				results, err := Call(ls, ls.Get(1))
				if err != nil {
					Raise(ls, err)
				}
				return give(ls, results...)
			})
		}
		return lua.LNil
	},
	Hint: func(name string) string { return map[string]string{"outptu": "output"}[name] },
}

func TestResultsAndErrors(t *testing.T) {
	for _, c := range []struct{ code, want string }{
		{"return output == output", "true"},
		{"x = nil; return x", "nil"},
		{"x = 1; x = nil; return x", "nil"},
		{"output = nil; return output", "nil"},
		{"return rawget(_G, 'absent')", "nil"},
		{"\uFEFF#!/usr/bin/lua\r\nreturn 1\r\n", "1"},
		{"return select(2, pcall(function() open() end))", "t.lua:1: file does not exist"},
		{"local n = 0; local function f() n = n + 1 end; pcall(call, error); f(); return n", "1"},
		{"\nreturn outptu.x", "t.lua:2: unknown global 'outptu'; did you mean 'output'?"},
		{"\nstring.formt('x')", "t.lua:2: attempt to call 'formt', which is not a function"},
		{"\nreturn tostring(1), ('x'):fnd()", "t.lua:2: attempt to call 'fnd', which is not a function"},
		{"\nreturn table.isnert({})", "t.lua:2: attempt to call 'isnert', which is not a function"},
		{"return string.dump(type)", "t.lua:1: attempt to call 'dump', which is not a function"},
		{"\nreturn 'a' .. nil", "t.lua:2: attempt to concatenate a nil value"},
		{"\nreturn #nil", "t.lua:2: attempt to get length of a nil value"},
		{"\nerror('bare', 0)", "t.lua:2: bare"},
		{"\nerror({})", "t.lua:2: error raised with a table value"},
		{"error(setmetatable({}, {__tostring = function() return 'told' end}))", "t.lua:1: told"},
		{"call(function()\nerror('inner')\nend)", "t.lua:2: inner"},
		{"setmetatable(_G, {})", "t.lua:1: cannot change a protected metatable"},
		{"x = 1\nx = = 2", "t.lua:2: syntax error near '='"},
		{"x = 'open\ny = 1", "t.lua:1: unterminated string near 'open'"},
		{"if x then\ny = 1\n", "t.lua:2: syntax error at the end of the file: is something left unclosed?"},
		{"\nx = 1e+", "t.lua:2: malformed number"},
		{"\nbreak", "t.lua:2: no loop to break"},
		{"\ngoto done\n::done::", "t.lua:2: Lua 5.1 has no goto: use if, break or return"},
	} {
		got, err := run(t.Context(), testHost, c.code)
		if fault, ok := errors.AsType[*Error](err); ok {
			got = fault.Error()
		}
		if got != c.want {
			t.Errorf("%q: got %q, want %q", c.code, got, c.want)
		}
	}
}

func TestUnsafeGlobalsAreAbsent(t *testing.T) {
	for _, name := range []string{"io", "os", "debug", "load", "loadstring", "loadfile", "dofile", "require", "print", "coroutine", "getfenv", "setfenv", "collectgarbage"} {
		if got, err := run(t.Context(), Host{}, "return "+name); err == nil {
			t.Errorf("%s is %s", name, got)
		}
	}
}

func TestRaiseKeepsItsCause(t *testing.T) {
	for code, want := range map[string]bool{
		"open()":                             true,
		"call(function() open() end)":        true,
		"local _, e = pcall(open); error(e)": true,
		"pcall(open); error('other')":        false,
	} {
		if _, err := run(t.Context(), testHost, code); err == nil || errors.Is(err, fs.ErrNotExist) != want {
			t.Errorf("%s: got %v, want the cause kept: %v", code, err, want)
		}
	}
}

func TestStatesShareNothing(t *testing.T) {
	for _, code := range []string{
		"x = 1; string.upper = nil; string.len = 1; math.pi = 3; getmetatable('').__add = type; getmetatable(table).__index = nil",
		"assert(rawget(_G, 'x') == nil and ('a'):len() == 1 and math.pi > 3 and '010' + 0 == 10 and table.concat)",
	} {
		if _, err := run(t.Context(), Host{}, code); err != nil {
			t.Error(err)
		}
	}
}

func TestGlobals(t *testing.T) {
	got, err := Globals("t.lua", "local a = input.x .. input.y\nfunction helper(b) return a, b, outptu, later end\nlater = helper(#string, pairs)")
	if want := []Use{{"input", 1}, {"outptu", 2}}; err != nil || !slices.Equal(got, want) {
		t.Errorf("got %v, %v; want %v", got, err, want)
	}
}

// BenchmarkFirstCall is what each rule costs on each tool call.
func BenchmarkFirstCall(b *testing.B) {
	source := readTestdata(b, "rule.lua")
	b.ReportAllocs()
	for b.Loop() {
		if got, err := run(b.Context(), Host{}, source); err != nil || got != "2 problems: a.py:2 breakpoint, a.py:3 TODO" {
			b.Fatal(got, err)
		}
	}
}

func BenchmarkNew(b *testing.B) {
	b.ReportAllocs()
	for b.Loop() {
		New(b.Context(), Host{})
	}
}
