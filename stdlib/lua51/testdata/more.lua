-- Separate chunks, each under a line with its name and what Lua 5.1 returns for it.

--- break-closes-inner-block: kept
local get
while true do
  do local v = "kept"; get = function() return v end; break end
end
local a, b, c, d = 1, 2, 3, 4
return get()

--- repeat-until-sees-body: 1,2,3
local fs, i = {}, 0
repeat i = i + 1; local v = i; fs[i] = function() return v end until v == 3
return fs[1]() .. "," .. fs[2]() .. "," .. fs[3]()

--- loops-open-with-jump: 3,6
local n, m = 0, 0
while true do if false then n = 100 end n = n + 1; if n == 3 then break end end
repeat local v = (1 and 2) and n; m = m + v until m >= 6
return n .. "," .. m

--- for-list-ends-in-call: b
local function rest() return {"a", "b"}, 1 end
for k in next, rest() do return ({"a", "b"})[k] end

--- for-list-calls-a-result: x
local function get() return ipairs end
for _, v in get()({"x"}) do return v end

--- assign-bracketed-call-to-parameter: 2,5
local function inc(n) return n + 1 end
local function f(a) local b = 5; a = (inc(a)); return a .. "," .. b end
return f(1)

--- assign-right-to-left: 1
local a
a, a = 1, 2
return tostring(a)

--- constructor-key-after-fifty: 51,1,2,v
local t = {1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31,32,33,34,35,36,37,38,39,40,41,42,43,44,45,46,47,48,49,50, k = tostring("v"), 51}
return table.concat({#t, t[1], t[2], t.k}, ",")

--- number-to-text: 0.3,0.33333333333333,1e+15,1e+100,inf,9.007199254741e+15,3
return (0.1 + 0.2) .. "," .. tostring(1 / 3) .. "," .. table.concat({1e15, 1e100, 1 / 0, 2 ^ 53, #string.rep(0.1 + 0.2, 1)}, ",")

--- number-literals: 10,inf,2.9514790517935e+20,0.5
return table.concat({0010, 1e999, 0xFFFFFFFFFFFFFFFFF, 00.5}, ",")

--- modulo: 0,2,-2,1,m
return table.concat({1 % 0.1, -1 % 3, 1 % -3, "7" % "2", 1 % setmetatable({}, {__mod = function() return "m" end})}, ",")

--- string-meets-metamethod: add,a<b,-2
local t = setmetatable({}, {__add = function() return "add" end, __concat = function(_, b) return "<" .. b end})
return ("1" + t) .. "," .. ("a" .. t .. "b") .. "," .. -"2"

--- length-ignores-metamethod: 1
return tostring(#setmetatable({1}, {__len = function() return 5 end}))

--- next-while-clearing: 5
local t, n = {1, 2, 3, a = 1, b = 2}, 0
for k in pairs(t) do t[k] = nil; n = n + 1 + #t * 0 end
return tostring(n)

--- next-after-remove: 3
local t, n = {1, a = 1, b = 2}, 0
for k in pairs(t) do n = n + 1; if k == 1 then table.remove(t) end end
return tostring(n)

--- insert-edges: 1,2,x,false,z
local t = {1, 2, 3}
t[3] = nil
table.insert(t, "x")
local u = {}
table.insert(u, 0, "z")
return table.concat(t, ",") .. "," .. tostring((pcall(table.insert, t, 1, 2, 3))) .. "," .. unpack(u, 0, 0)

--- list-beyond-array-part: 1048600,1048600,1048601,1048600,1048599
local t, seen = {}, 0
for i = 1, 1048600 do t[i] = i end
for i in ipairs(t) do seen = i end
local size = #t
table.insert(t, 1, 0)
return table.concat({size, seen, #t, table.remove(t), (unpack(t, #t))}, ",")

--- high-index: 1,0,67000000
local t = {}
t[67000000] = 1
return t[67000000] .. "," .. #t .. "," .. table.maxn(t)

--- error-values: table,t.lua:3: 5,plain,nil
local function caught(...) return (select(2, pcall(...))) end
return table.concat({type(caught(error, {})),
  caught(function() error(5) end), caught(error, "plain"), tostring(caught(error))}, ",")

--- error-with-percent: 100%d
return (select(2, pcall(error, "100%d", 0)))

--- overflow-keeps-closures: false,kept
local get
local function down() return 1 + down() end
local ok = pcall(function() local v = "kept"; get = function() return v end; down() end)
pcall(function() local a, b, c = 1, 2, 3 end)
return tostring(ok) .. "," .. get()

--- callable-table-in-tail-call: 3
local add = setmetatable({}, {__call = function(_, a, b) return a + b end})
local function f(...) return add(...) end
return tostring(f(1, 2))

--- digits-by-logarithm: 3,15
return math.floor(math.log10(1000)) .. "," .. math.floor(math.log10(1e15))

--- absent-library-member: nil,1
return tostring(table.unpack) .. "," .. (table.unpack or unpack)({1})

--- format-zero-without-digits: +||0
return string.format("%+.0d|%.0d|%#x", 0, 0, 0)

--- while-condition-opens-with-jump: 3
local n, a, unused = 0, true, 0
while false and a or n < 3 do n = n + 1 end
return tostring(n)
