package lua51

import (
	"strings"

	lua "github.com/yuin/gopher-lua"
)

// startOffset reads the optional start position of find and match.
func startOffset(ls *lua.LState, subject string) int {
	return min(max(fromStart(optInt(ls, 3, 1), subject)-1, 0), len(subject))
}

func stringFind(ls *lua.LState) int {
	m := newMatcher(ls)
	from := startOffset(ls, m.subject)
	if ls.ToBool(4) || !strings.ContainsAny(m.pattern, "^$*+?.([%-") {
		offset := strings.Index(m.subject[from:], m.pattern)
		if offset < 0 {
			return give(ls, lua.LNil)
		}
		return give(ls, lua.LNumber(from+offset+1), lua.LNumber(from+offset+len(m.pattern)))
	}
	if m.cutAnchor(); !m.search(from) {
		return give(ls, lua.LNil)
	}
	return give(ls, lua.LNumber(m.start+1), lua.LNumber(m.end)) + m.giveCaptures(len(m.captures))
}

func stringMatch(ls *lua.LState) int {
	m := newMatcher(ls)
	if m.cutAnchor(); !m.search(startOffset(ls, m.subject)) {
		return give(ls, lua.LNil)
	}
	return m.giveResults()
}

func stringGmatch(ls *lua.LState) int {
	m, from := newMatcher(ls), 0
	return give(ls, function(func(ls *lua.LState) int {
		m.state = ls // the iterator may be called on another thread
		if !m.search(from) {
			return 0
		}
		from = m.resume()
		return m.giveResults()
	}))
}

func stringGsub(ls *lua.LState) int {
	m := newMatcher(ls)
	m.cutAnchor()
	replacement, limit := ls.Get(3), optInt(ls, 4, len(m.subject)+1)
	template, isTemplate := toText(replacement)
	if !isTemplate && replacement.Type() != lua.LTTable && replacement.Type() != lua.LTFunction {
		ls.ArgError(3, "string/function/table expected")
	}
	if m.anchored {
		limit = min(limit, 1)
	}

	out := textBuffer{state: ls}
	count, copied := 0, 0
	for from := 0; count < limit && m.search(from); from = m.resume() {
		out.add(m.subject[copied:m.start])
		if isTemplate {
			m.expand(&out, template)
		} else {
			out.add(m.lookUp(replacement))
		}
		count, copied = count+1, m.end
	}
	if count == 0 {
		return give(ls, lua.LString(m.subject), lua.LNumber(0))
	}
	out.add(m.subject[copied:])
	return give(ls, out.value(), lua.LNumber(count))
}

// expand writes a replacement string, with %0 to %9 filled in.
func (m *matcher) expand(out *textBuffer, template string) {
	for {
		m.spend(1)
		literal, rest, found := strings.Cut(template, "%")
		out.add(literal)
		switch {
		case !found:
			return
		case rest == "":
			out.add("\x00") // as Lua 5.1 does, which reads the end of its C string
			return
		case rest[0] == '0':
			out.add(m.matched())
		case isDigit(rest[0]):
			text, _ := toText(m.capture(int(rest[0] - '1')))
			out.add(text)
		default:
			out.add(rest[:1])
		}
		template = rest[1:]
	}
}

// lookUp asks a table or a function for the replacement of the current match.
func (m *matcher) lookUp(source lua.LValue) string {
	ls := m.state
	var value lua.LValue
	if source.Type() == lua.LTTable {
		value = ls.GetTable(source, m.capture(0))
	} else {
		ls.Push(source)
		ls.Call(m.giveResults(), 1)
		value = ls.Get(-1)
		ls.Pop(1)
	}
	if lua.LVIsFalse(value) {
		return m.matched()
	}
	text, ok := toText(value)
	if !ok {
		ls.RaiseError("invalid replacement value (a %s)", value.Type())
	}
	return text
}

func (m *matcher) matched() string { return m.subject[m.start:m.end] }

// resume returns where the next search starts: an empty match must not be found again.
func (m *matcher) resume() int { return max(m.end, m.start+1) }

// giveResults returns the captures, or the whole match if the pattern has none.
func (m *matcher) giveResults() int { return m.giveCaptures(max(len(m.captures), 1)) }

func (m *matcher) giveCaptures(count int) int {
	for i := range count {
		m.state.Push(m.capture(i))
	}
	return count
}

func (m *matcher) capture(i int) lua.LValue {
	if i >= len(m.captures) {
		if i > 0 {
			m.state.RaiseError("invalid capture index")
		}
		return lua.LString(m.matched())
	}
	c := m.captures[i]
	switch c.end {
	case unclosed:
		m.state.RaiseError("unfinished capture")
	case positionOnly:
		return lua.LNumber(c.start + 1)
	}
	return lua.LString(m.subject[c.start:c.end])
}
