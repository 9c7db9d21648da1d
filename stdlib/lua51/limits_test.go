package lua51

import (
	"context"
	"errors"
	"runtime/debug"
	"strings"
	"testing"
	"time"

	lua "github.com/yuin/gopher-lua"
)

func TestLimits(t *testing.T) {
	defer debug.SetMaxStack(debug.SetMaxStack(128 << 20))
	const big = "local s = ('x'):rep(2^20); "
	for _, c := range []struct{ name, code, want string }{
		{"rep", "return ('x'):rep(1e10)", "string too long"},
		{"rep overflow", big + "return s:rep(1e300)", "string too long"},
		{"chain", big + "return s" + strings.Repeat("..s", 100), "string too long"},
		{"concat", big + "return table.concat({" + strings.Repeat("s,", 100) + "})", "string too long"},
		{"gsub", big + "return s:gsub('.', s)", "string too long"},
		{"format", big + "return ('%s'):rep(100):format(s" + strings.Repeat(",s", 99) + ")", "string too long"},
		{"unpack", "return unpack({}, 1, 1e9)", "too many results"},
		{"byte", big + "return s:byte(1, -1)", "too many results"},
		{"pattern", big + "return s:match(('x?'):rep(1e6))", "pattern too complex"},
		{"captures", "return ('x'):match(('()'):rep(40))", "too many captures"},
		{"recursion", "local function f() return 1 + f() end f()", "t.lua:1: stack overflow"},
		{"arguments", "local function f(...) return f(1, ...) + 1 end f()", "t.lua:1: stack overflow"},
		{"__index", "return setmetatable({}, {__index = function(t, k) return t[k] end}).x", "stack overflow"},
		{"__tostring", "return tostring(setmetatable({}, {__tostring = tostring}))", "stack overflow"},
		{"__tostring in an error", "error(setmetatable({}, {__tostring = error}))", "table value"},
		{"gsub recursion", "local function f() ('x'):gsub('.', f) end f()", "stack overflow"},
		{"nested pcall", "local function f() error(select(2, pcall(f)), 0) end f()", "stack overflow"},
		{"nested Call", "local function f() call(f) end f()", "stack overflow"},
		{"recursion in each pcall", `local function f(n)
			if n == 0 then error(select(2, pcall(f, 90)), 0) end
			('x'):gsub('.', function() f(n - 1) end)
		end f(0)`, "stack overflow"},
		{"source", strings.Repeat(" ", maxSource+1), "script too large"},
		{"tables", "return " + strings.Repeat("{", 9999) + strings.Repeat("}", 9999), "nested too deeply"},
		{"blocks", strings.Repeat("do ", 9999) + strings.Repeat("end ", 9999), "nested too deeply"},
		{"sum", "return 1" + strings.Repeat("+x", 9999), "nested too deeply"},
		{"long chain", "return x" + strings.Repeat("..x", 9999), "register overflow"},
		{"functions", strings.Repeat("f=function()end ", maxFunctions+1), "too many functions"},
		{"literals", strings.Repeat("x=1 ", maxLiterals+1), "too many strings and numbers"},
		{"items", "x={" + strings.Repeat("x,", maxLiterals+1) + "}", "too many items"},
	} {
		if _, err := run(t.Context(), testHost, c.code); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %.200v, want %q", c.name, err, c.want)
		}
	}
}

func TestEndOfContextStopsTheScript(t *testing.T) {
	for _, endless := range []string{
		"while true do end",
		"while true do pcall(function() while true do end end) end",
		"while true do xpcall(function() while true do end end, function() while true do end end) end",
		"return pcall(function() while true do end end)",
		"call(function() while true do end end)",
		"local function f() return f() end f()",
		"return ('a'):rep(100):find(('a*'):rep(30) .. 'b')",
		"return ('('):rep(1e6):gsub('%b()', '')",
		"return ('a'):rep(1e6):gsub('()', ('%0'):rep(1e5))",
		"table.insert({}, -1e15, 1)",
		"local s, t = ('x'):rep(1e6), {}; for i = 1, 1e4 do t[i] = s end; table.sort(t)",
	} {
		late := errors.New("too slow")
		ctx, cancel := context.WithCancelCause(t.Context())
		host := Host{Resolve: func(ls *lua.LState, name string) lua.LValue {
			if name == "start" {
				time.AfterFunc(20*time.Millisecond, func() { cancel(late) })
				return lua.LTrue
			}
			return testHost.Resolve(ls, name)
		}}
		_, err := run(ctx, host, "local _ = start; "+endless)
		cancel(nil)
		if !errors.Is(err, late) || err.Error() != "t.lua:1: too slow" {
			t.Errorf("%s: got %v", endless, err)
		}
	}
}

// FuzzPattern checks that any pattern gives a Lua error, or results on which the functions agree.
func FuzzPattern(f *testing.F) {
	for _, pattern := range []string{"(%a+)%s*=%s*(.-)$", "%f[%w]%w+", "%b()", "[^]a-]*", "(a)%1()", "^[", "%"} {
		f.Add("key = (a) aa", pattern)
	}
	proto, err := Compile("t.lua", `local s, p = ...
		local ok, first, last = pcall(string.find, s, "()" .. p)
		if not ok then return first end
		local ok, same, count = pcall(string.gsub, s, "()" .. p, "%0")
		if not ok then return same end
		assert(same == s and (count > 0) == (first ~= nil))
		assert(not first or first >= 1 and last >= first - 1 and last <= #s)
		return ""`)
	if err != nil {
		f.Fatal(err)
	}
	f.Fuzz(func(t *testing.T, subject, pattern string) {
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		ls := New(ctx, Host{})
		results, err := Call(ls, ls.NewFunctionFromProto(proto), lua.LString(subject), lua.LString(pattern))
		if ctx.Err() == nil && (err != nil || strings.Contains(results[0].String(), "internal error")) {
			t.Fatal(results, err)
		}
	})
}
