package lua51

import (
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

func stringMember(name string) lua.LValue { return find(stringFunctions, name) }

var stringFunctions = []entry{
	{"byte", stringByte},
	{"char", stringChar},
	{"find", stringFind},
	{"format", stringFormat},
	{"gmatch", stringGmatch},
	{"gsub", stringGsub},
	{"len", func(L *lua.LState) int { return give(L, lua.LNumber(len(checkText(L, 1)))) }},
	{"lower", func(L *lua.LState) int { return changeCase(L, 'A', 'Z') }},
	{"match", stringMatch},
	{"rep", stringRep},
	{"reverse", stringReverse},
	{"sub", stringSub},
	{"upper", func(L *lua.LState) int { return changeCase(L, 'a', 'z') }},
}

// fromStart turns a position that may count from the end into one that counts from 1.
func fromStart(position int, s string) int {
	if position < 0 {
		return max(position+len(s)+1, 0)
	}
	return position
}

func substring(s string, first, last int) string {
	first, last = max(fromStart(first, s), 1), min(fromStart(last, s), len(s))
	if first > last {
		return ""
	}
	return s[first-1 : last]
}

func stringSub(L *lua.LState) int {
	return give(L, lua.LString(substring(checkText(L, 1), checkInt(L, 2), optInt(L, 3, -1))))
}

func stringByte(L *lua.LState) int {
	s, first := checkText(L, 1), optInt(L, 2, 1)
	s = substring(s, first, optInt(L, 3, first))
	checkCount(L, len(s))
	for i := range len(s) {
		L.Push(lua.LNumber(s[i]))
	}
	return len(s)
}

func stringChar(L *lua.LState) int {
	bytes := make([]byte, L.GetTop())
	for i := range bytes {
		code := checkInt(L, i+1)
		if code < 0 || code > 255 {
			L.ArgError(i+1, "invalid value")
		}
		bytes[i] = byte(code)
	}
	return give(L, lua.LString(bytes))
}

// changeCase flips the ASCII letters in a range. Lua's strings are bytes, not Unicode.
func changeCase(L *lua.LState, from, to byte) int {
	bytes := []byte(checkText(L, 1))
	for i, c := range bytes {
		if from <= c && c <= to {
			bytes[i] = c ^ lowerCaseBit
		}
	}
	return give(L, lua.LString(bytes))
}

func stringRep(L *lua.LState) int {
	s, count := checkText(L, 1), max(checkInt(L, 2), 0)
	if s != "" {
		checkSize(L, min(count, maxString/len(s)+1)*len(s)) // the full product could overflow
	}
	return give(L, lua.LString(strings.Repeat(s, count)))
}

func stringReverse(L *lua.LState) int {
	bytes := []byte(checkText(L, 1))
	slices.Reverse(bytes)
	return give(L, lua.LString(bytes))
}
