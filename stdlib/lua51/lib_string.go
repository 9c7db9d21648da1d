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
	{"len", func(ls *lua.LState) int { return give(ls, lua.LNumber(len(checkText(ls, 1)))) }},
	{"lower", func(ls *lua.LState) int { return changeCase(ls, 'A', 'Z') }},
	{"match", stringMatch},
	{"rep", stringRep},
	{"reverse", stringReverse},
	{"sub", stringSub},
	{"upper", func(ls *lua.LState) int { return changeCase(ls, 'a', 'z') }},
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

func stringSub(ls *lua.LState) int {
	return give(ls, lua.LString(substring(checkText(ls, 1), checkInt(ls, 2), optInt(ls, 3, -1))))
}

func stringByte(ls *lua.LState) int {
	s, first := checkText(ls, 1), optInt(ls, 2, 1)
	s = substring(s, first, optInt(ls, 3, first))
	checkCount(ls, len(s))
	for i := range len(s) {
		ls.Push(lua.LNumber(s[i]))
	}
	return len(s)
}

func stringChar(ls *lua.LState) int {
	bytes := make([]byte, ls.GetTop())
	for i := range bytes {
		code := checkInt(ls, i+1)
		if code < 0 || code > 255 {
			ls.ArgError(i+1, "invalid value")
		}
		bytes[i] = byte(code)
	}
	return give(ls, lua.LString(bytes))
}

// changeCase flips the ASCII letters in a range. Lua's strings are bytes, not Unicode.
func changeCase(ls *lua.LState, from, to byte) int {
	bytes := []byte(checkText(ls, 1))
	for i, c := range bytes {
		if from <= c && c <= to {
			bytes[i] = c ^ lowerCaseBit
		}
	}
	return give(ls, lua.LString(bytes))
}

func stringRep(ls *lua.LState) int {
	s, count := checkText(ls, 1), max(checkInt(ls, 2), 0)
	if s != "" {
		checkSize(ls, min(count, maxString/len(s)+1)*len(s)) // the full product could overflow
	}
	return give(ls, lua.LString(strings.Repeat(s, count)))
}

func stringReverse(ls *lua.LState) int {
	bytes := []byte(checkText(ls, 1))
	slices.Reverse(bytes)
	return give(ls, lua.LString(bytes))
}
