package lua51

import (
	"context"
	"flag"
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"
	"time"
)

var (
	seed     = flag.Uint64("seed", 1, "seed of the generated Lua programs")
	programs = flag.Int("programs", 300, "how many Lua programs of each kind to generate")
)

// A grammar maps a symbol to its alternatives, which name further symbols as <symbol>.
// The first two alternatives of each symbol must lead to an end, since deep expansions use only those.
type grammar map[string][]string

var symbol = regexp.MustCompile(`<[a-z]+>`)

func (g grammar) expand(random *rand.Rand, text string, depth int) string {
	return symbol.ReplaceAllStringFunc(text, func(name string) string {
		choices := g[name[1:len(name)-1]]
		if depth <= 0 && symbol.MatchString(strings.Join(choices, "")) {
			choices = choices[:min(2, len(choices))]
		}
		return g.expand(random, choices[random.IntN(len(choices))], depth-1)
	})
}

// Every program logs values through out, and returns the log. Loops and calls end through more.
const prelude = `local log, fuel, kept = {}, 200, {}
local function out(...)
  for i = 1, select("#", ...) do
    local v = select(i, ...)
    if v ~= v then v = "nan" elseif v == 0 then v = 0 end
    log[#log + 1] = (type(v) == "table" or type(v) == "function") and type(v) or type(v):sub(1, 1) .. tostring(v)
  end
  log[#log + 1] = ";"
  return ...
end
local function try(f, ...)
  local function report(ok, ...) if ok then out(...) else out("error") end end
  report(pcall(f, ...))
end
local function more() fuel = fuel - 1; return fuel > 0 and fuel % 4 ~= 0 end
local function keep(f) kept[#kept + 1] = f; return f end
local function id(...) return ... end
local function none() end
local function num(v) return type(v) == "number" and v or 7 end
local function deep(n, f, ...) if n == 0 then return f(...) end return id(deep(n - 1, f, ...)) end
local meta = {}
for event in ("index newindex call add mod unm concat eq lt"):gmatch("%a+") do
  meta["__" .. event] = function(_, b, c) return (out(event == "unm" or b, c)) end
end
local m, m2 = setmetatable({}, meta), setmetatable({}, meta)
local function show(t) out(t[0], t[1], t[2], t[3], t[4], t[5], t[50], t[51], t[52], t.x, t.y) end
`

var language = grammar{
	"program": {`local a, b, c, t = 1, "s", nil, {1, 2, x = 3}
g = 4
try(function(...) local b = 2 <crowd> <block> out(a, b, c, g) end, 5, false, 6)
try(deep, <depth>, function(a, c, ...) <block> <block> out(a, b, c, g) end, 8, 9, nil, 10)
for i = 1, math.min(#kept, 20) do try(kept[i], i) end
out(a, b, c, g) show(t)`},
	"crowd": {"", "", manyConstants()},
	"depth": strings.Split("0123456789", ""),
	"block": {"<stmt>\n", "<stmt>\n<stmt>\n", "<stmt>\n<stmt>\n<stmt>\n"},
	"loop":  {"<block>", "<block> if <e> then <block> break end", "if <e> then break end <block>", "do <block> if <e> then break end end <block>", ""},
	"stmt": {
		"<target> = <e>;", "out(<var>, <e>);",
		"<target>, <target> = <list>;", "<name>, <name>, <target> = <list>;", "<name> = <list>;",
		"local <name> = <e>;", "local <name>, <name> = <list>;", "local <name>;", "out(<list>);", "show(<table>);",
		"if <e> then <block> end", "if <e> then <block> elseif <e> then <block> else <block> end", "do <block> end",
		"while <e> do if not more() then break end <loop> end", "while more() do <loop> end",
		"repeat <loop> until not more() or <e>", "repeat <loop> until <e> or not more()",
		"for <name> = 1, 2 do <loop> end", "for <name> = num(<e>) % 3, 0, -1 do <loop> end",
		"for <name>, <name> in ipairs({1, <list>}) do <loop> end", "for <name> in next, {1, 2} do <loop> end",
		"for <name>, <name>, c, b in id(ipairs)({3, 4}) do <loop> end",
		"keep(function(...) <name> = num(<name>) + 1; return <list> end);", "keep(function() return a, b, c end);",
		"try(function(<name>, ...) <block> return <list> end, <list>);", "try(function(...) <block> error(<e>) end);",
		"local function f(<name>, ...) <block> return <list> end out(f(<list>));",
		"function t:m(<name>, ...) return self.x, <list> end out(t:m(<list>));",
	},
	"name":   {"a", "b", "c"},
	"var":    {"a", "b", "c", "g"},
	"target": {"<var>", "<var>", "<name>", "t.x", "t[1]", "id(t).y", "m.k"},
	"list":   {"<e>", "<e>, <e>", "<e>, <e>, <multi>", "<multi>", "<e>, <multi>"},
	"multi":  {"...", "none()", "id(<list>)", "out(<list>)", "select(2, 0, <list>)", "unpack({<list>}, 1, 2)"},
	"const":  {"nil", "true", "false", "1", "2", "0.5", `"s"`, `""`},
	"e": {
		"<var>", "<const>", "<var>", "<const>", "t.x", "t[<e>]", "(<multi>)", "<multi>", "<table>",
		"<e> and <e>", "<e> or <e>", "(<e> and <e>)", "(<e> or <e>)", "(<e> and <e> or <e>)", "not <e>", "not (<e>)",
		"(<e> == <e>)", "<var> ~= <const>", "num(<e>) <order> num(<e>)", "(num(<e>) <op> 3)", "- num(<e>)",
		"(type(id(<e>, 1)) .. 1 .. type(<var>))", "#type(<var>)", "(function(...) return <list> end)(<list>)",
		"m[<e>]", "m(<list>)", "(m + id(<e>))", "(<const> % m)", "(-m)", "(<var> .. m)", "(m .. 1 .. 2)", "(m == m2)", "(m <order> m2)",
	},
	"order": {"<", "<=", ">", ">="},
	"op":    {"+", "-", "*", "/", "%"},
	"table": {"{}", "{<list>}", "{x = <e>, <list>}", "{<e>, y = <e>}", "{<e>, x = <multi>}", "{<fifty> <list>}", "{<fifty> x = <e>, <list>}"},
	"fifty": {strings.Repeat("1,", 49), strings.Repeat("2,", 50)},
}

// manyConstants gives a statement after which a function's constants no longer fit in an operand.
func manyConstants() string {
	var items strings.Builder
	for i := range 260 {
		fmt.Fprint(&items, 1000+i, ",")
	}
	return "none({" + items.String() + "});"
}

var libraries = grammar{
	"program": {strings.Repeat("try(function() local t = <table>; out(<call>) show(t) end)\n", 12)},
	"call": {
		"string.find(<s>, <p>)", "string.find(<s>, <p>, <i>)", "string.find(<s>, <p>, <i>, true)", "string.match(<s>, <p>)", "string.match(<s>, <p>, <i>)",
		"string.gsub(<s>, <p>, <repl>)", "string.gsub(<s>, <p>, <repl>, <i>)", "(function() for a, b in string.gmatch(<s>, <p>) do out(a, b) end end)()",
		"string.sub(<s>, <i>, <i>)", "string.sub(<s>, <i>)", "string.byte(<s>, <i>, <i>)", "string.byte(<s>, <i>)", "string.rep(<s>, <i>)", "string.char(<i>, 65)",
		"string.<plain>(<v>)", `string.format("%<flag><flag><width><int>|", <whole>)`, `string.format("%<flag><flag><width><float>|", <n>)`, `string.format("%<width>s%q", <v>, <v>)`,
		"tonumber(<numeral>)", "tonumber(<numeral>, <base>)", "<numeral> + 0", "tostring(<n>)", "<v> .. <v>", "<n> <op> <n>", "<v> <order> <v>", "math.<math>(<n>, <n>)",
		"table.insert(t, <v>)", "table.insert(t, <i>, <v>)", "table.remove(t)", "table.remove(t, <i>)", "table.concat(t, <s>)", "table.concat(t, ',', <i>, <i>)",
		"table.sort(t)", "table.sort(t, function(a, b) return a > b end)", "table.maxn(t)", "unpack(t, <i>, <i>)", "select(<i>, 1, 2, 3)", "assert(<v>, <v>)", "#t",
	},
	"table":   {"{}", "{3, 1, 2}", `{"b", "a", "c", "B"}`, "{1.5}", "{2, 'a', true}"},
	"s":       {`"<c><c><c><c><c><c>"`, `"<c><c>"`, `""`, "12.5"},
	"c":       {"a", "a", "b", "B", "1", " ", "(", ")", "-", "]", "^", "%", ".", "é", `\n`},
	"p":       {`"<item>"`, `"<item><item>"`, `"<item><item><item>"`, `"^<item><item>"`, `"<item>$"`, `"(<item>)<item>%1"`, `""`},
	"item":    {"<class>", "<class><q>", "<class><q>", "(<item>)", "(<item><item>)", "()", "%b()", "%baa", "%f[<member>]", "<c>"},
	"q":       {"*", "+", "-", "?"},
	"class":   {".", "a", "%<letter>", "[<member>]", "[<member><member><member>]", "[^<member><member>]"},
	"member":  {"<c>", "%<letter>", "a-c", "-", "%]"},
	"letter":  strings.Split("aAcdDlLpPsSuUwWxXz.%(y", ""),
	"repl":    {`"x"`, `"%0%1"`, `"[%2]"`, `"%%%-"`, `"%"`, "5", "{a = 'A', b = false, [1] = 2}", "id", "none", "out"},
	"i":       {"-9", "-2", "-1", "0", "1", "2", "3", "4", "9", `"2"`, "1.7", "nil"},
	"whole":   {"0", "1", "-1", "255", "3.9", "-3.9", "2^40", `"12"`},
	"n":       {"1", "-7", "0.1", "2.5", "-2.5", "3", "1e15", "123456789012345", "1e-5", "(1/3)", "100000", `"0x10"`, "1234.5678"},
	"v":       {"<s>", "<n>", "<s>", "nil", "false"},
	"plain":   {"upper", "lower", "reverse", "len"},
	"flag":    {"", "", "-", "+", " ", "0"},
	"width":   {"", "8", ".3", "12.5", ".0"},
	"int":     strings.Split("diuoxX", ""),
	"float":   strings.Split("eEfgG", ""),
	"numeral": {`"<digit>"`, `"<digit><digit>"`, `"<digit><digit><digit><digit>"`},
	"digit":   {"0", "1", "9", ".", "e", "0x", "f", " ", "+", "_"},
	"base":    {"2", "10", "16", "36"},
	"op":      language["op"],
	"order":   language["order"],
	"math":    {"abs", "ceil", "floor", "fmod", "max", "min", "modf", "sqrt", "frexp", "deg", "rad"},
}

// To search further: go test -run Generated -seed 2 -programs 5000.
func TestGeneratedProgramsAgreeWithRealLua(t *testing.T) {
	for name, g := range map[string]grammar{"language": language, "libraries": libraries} {
		t.Run(name, func(t *testing.T) {
			random := rand.New(rand.NewPCG(*seed, 0))
			chunks := make([]string, *programs)
			for i := range chunks {
				chunks[i] = prelude + g.expand(random, "<program>", 4+i%7) + "\nreturn table.concat(log, ' ')"
			}
			for i, want := range runReal(t, chunks) {
				ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
				got, err := run(ctx, Host{}, chunks[i])
				cancel()
				if err != nil || got != want {
					t.Errorf("%s\nerror: %v\n%s", chunks[i][len(prelude):], err, firstDifference(got, want))
				}
			}
		})
	}
}

func firstDifference(got, want string) string {
	i := 0
	for i < min(len(got), len(want)) && got[i] == want[i] {
		i++
	}
	from := max(i-40, 0)
	return fmt.Sprintf("after %d calls of out:\n got %.90q\nwant %.90q", strings.Count(got[:i], ";"), got[from:], want[from:])
}
