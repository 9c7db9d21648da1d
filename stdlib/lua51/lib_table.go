package lua51

import (
	"sort"

	lua "github.com/yuin/gopher-lua"
)

func tableMember(name string) lua.LValue { return find(tableFunctions, name) }

var tableFunctions = []entry{
	{"concat", tableConcat},
	{"getn", func(ls *lua.LState) int { return give(ls, lua.LNumber(border(ls.CheckTable(1)))) }},
	{"insert", tableInsert},
	{"maxn", tableMaxn},
	{"remove", tableRemove},
	{"sort", tableSort},
}

// item returns t[i]. The library's RawGetInt never looks in the hash part.
func item(t *lua.LTable, i int) lua.LValue {
	if i >= 1 && i < maxArrayIndex {
		return t.RawGetInt(i)
	}
	return t.RawGetH(lua.LNumber(i))
}

// border returns #t, also for a list that goes on in the hash part.
func border(t *lua.LTable) int {
	n := t.Len()
	if n < maxArrayIndex-1 {
		t.Remove(n + 1) // drops a trailing nil; Len scans them all, so emptying a list would be quadratic
		return n
	}
	return n + sort.Search(1<<30, func(i int) bool { return item(t, n+i+1) == lua.LNil })
}

func tableConcat(ls *lua.LState) int {
	t, separator := ls.CheckTable(1), optText(ls, 2, "")
	first, last := optInt(ls, 3, 1), optInt(ls, 4, border(t))
	out := textBuffer{state: ls}
	for i := first; i <= last; i++ {
		checkContext(ls)
		text, ok := toText(item(t, i))
		if !ok {
			ls.RaiseError("invalid value (%s) at index %d in table for 'concat'", item(t, i).Type(), i)
		}
		out.add(text)
		if i < last {
			out.add(separator)
		}
	}
	return give(ls, out.value())
}

func tableInsert(ls *lua.LState) int {
	t := ls.CheckTable(1)
	end := border(t) + 1
	position := end
	if ls.GetTop() == 3 {
		position = checkInt(ls, 2)
	} else if ls.GetTop() != 2 {
		ls.RaiseError("wrong number of arguments to 'insert'")
	}
	for i := end; i > position; i-- {
		checkContext(ls) // a position far below 1 is a long way
		t.RawSetInt(i, item(t, i-1))
	}
	t.RawSetInt(position, ls.Get(-1))
	return 0
}

func tableMaxn(ls *lua.LState) int {
	var highest lua.LNumber
	ls.CheckTable(1).ForEach(func(key, _ lua.LValue) {
		if n, ok := key.(lua.LNumber); ok {
			highest = max(highest, n)
		}
	})
	return give(ls, highest)
}

func tableRemove(ls *lua.LState) int {
	t := ls.CheckTable(1)
	last := border(t)
	position := optInt(ls, 2, last)
	if position < 1 || position > last {
		return 0
	}
	removed := item(t, position)
	if last < maxArrayIndex-1 {
		t.Remove(position)
		return give(ls, removed)
	}
	for i := position; i <= last; i++ {
		t.RawSetInt(i, item(t, i+1))
	}
	return give(ls, removed)
}

// tableSort sorts a copy, so a comparison that changes the table or contradicts itself does no harm.
func tableSort(ls *lua.LState) int {
	t := ls.CheckTable(1)
	less := ls.LessThan
	if ls.Get(2) != lua.LNil {
		compare := ls.CheckFunction(2)
		less = func(a, b lua.LValue) bool { return lua.LVAsBool(apply(ls, compare, a, b)) }
	}
	items := make([]lua.LValue, 0, t.Len())
	for i := range border(t) {
		checkContext(ls) // with holes, a few keys can put the border very high
		items = append(items, item(t, i+1))
	}
	sort.SliceStable(items, func(i, j int) bool {
		checkContext(ls)
		return less(items[i], items[j])
	})
	for i, value := range items {
		t.RawSetInt(i+1, value)
	}
	return 0
}
