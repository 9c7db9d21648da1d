package lua51

import (
	"strings"

	lua "github.com/yuin/gopher-lua"
)

// matcher matches a Lua pattern by backtracking. It recurses once for each repetition or
// capture in the pattern, never for each byte of the subject.
type matcher struct {
	state            *lua.LState
	subject, pattern string
	anchored         bool

	start, end int // of the last match
	captures   []span
	depth      int
	work       int // steps since the context was last checked
}

// span is a capture. Its end is an offset, unclosed or positionOnly.
type span struct{ start, end int }

const (
	unclosed     = -1
	positionOnly = -2

	stepsPerCheck = 1 << 12
)

// newMatcher takes the subject and the pattern from the first two arguments.
func newMatcher(ls *lua.LState) matcher {
	return matcher{state: ls, subject: checkText(ls, 1), pattern: checkText(ls, 2)}
}

func (m *matcher) cutAnchor() { m.pattern, m.anchored = strings.CutPrefix(m.pattern, "^") }

func (m *matcher) spend(steps int) {
	if m.work += steps; m.work >= stepsPerCheck {
		m.work = 0
		checkContext(m.state)
	}
}

// search finds the first match that starts at or after from.
func (m *matcher) search(from int) bool {
	m.depth = 0
	for m.start = from; m.start <= len(m.subject); m.start++ {
		m.captures = m.captures[:0]
		if m.try(m.start, m.pattern) {
			return true
		}
		if m.anchored {
			break
		}
	}
	return false
}

// try reports whether all of pattern matches at pos, and if so sets m.end.
func (m *matcher) try(pos int, pattern string) bool {
	if m.depth++; m.depth > maxPatternDepth {
		m.state.RaiseError("pattern too complex")
	}
	m.spend(1)
	ok := m.sequence(pos, pattern)
	m.depth--
	return ok
}

func (m *matcher) sequence(pos int, pattern string) bool {
	for ok := true; ok; {
		switch {
		case pattern == "":
			m.end = pos
			return true
		case pattern == "$":
			ok, pattern = pos == len(m.subject), ""
		case pattern[0] == '(':
			return m.open(pos, pattern[1:])
		case pattern[0] == ')':
			return m.close(pos, pattern[1:])
		case strings.HasPrefix(pattern, "%b"):
			pos, ok = m.balanced(pos, pattern[2:])
			pattern = pattern[4:]
		case strings.HasPrefix(pattern, "%f"):
			pattern, ok = m.frontier(pos, pattern[2:])
		case len(pattern) > 1 && pattern[0] == '%' && isDigit(pattern[1]):
			pos, ok = m.repeatsCapture(pos, int(pattern[1])-'1')
			pattern = pattern[2:]
		default:
			class, rest := m.cutClass(pattern)
			if rest != "" && (rest[0] == '*' || rest[0] == '+' || rest[0] == '-' || rest[0] == '?') {
				return m.repetition(pos, class, rest[0], rest[1:])
			}
			ok, pos, pattern = m.accepts(class, pos), pos+1, rest
		}
	}
	return false
}

func (m *matcher) repetition(pos int, class string, quantifier byte, rest string) bool {
	switch quantifier {
	case '?':
		return m.accepts(class, pos) && m.try(pos+1, rest) || m.try(pos, rest)
	case '-':
		for ; !m.try(pos, rest); pos++ {
			if !m.accepts(class, pos) {
				return false
			}
		}
		return true
	}
	longest := pos
	for m.accepts(class, longest) {
		longest++
	}
	if quantifier == '+' {
		pos++
	}
	for end := longest; end >= pos; end-- {
		if m.try(end, rest) {
			return true
		}
	}
	return false
}

func (m *matcher) open(pos int, rest string) bool {
	count := len(m.captures)
	if count == maxCaptures {
		m.state.RaiseError("too many captures")
	}
	capture := span{pos, unclosed}
	if after, empty := strings.CutPrefix(rest, ")"); empty {
		capture.end, rest = positionOnly, after
	}
	m.captures = append(m.captures, capture)
	if m.try(pos, rest) {
		return true
	}
	m.captures = m.captures[:count]
	return false
}

func (m *matcher) close(pos int, rest string) bool {
	i := len(m.captures) - 1
	for i >= 0 && m.captures[i].end != unclosed {
		i--
	}
	if i < 0 {
		m.state.RaiseError("invalid pattern capture")
	}
	m.captures[i].end = pos
	if m.try(pos, rest) {
		return true
	}
	m.captures[i].end = unclosed
	return false
}

// balanced matches %b with the two brackets that pair starts with.
func (m *matcher) balanced(pos int, pair string) (end int, ok bool) {
	if len(pair) < 2 {
		m.state.RaiseError("unbalanced pattern")
	}
	if !strings.HasPrefix(m.subject[pos:], pair[:1]) {
		return pos, false
	}
	open := 1
	for end = pos + 1; end < len(m.subject) && open > 0; end++ {
		m.spend(1)
		switch m.subject[end] {
		case pair[1]:
			open--
		case pair[0]:
			open++
		}
	}
	return end, open == 0
}

// frontier matches %f with the set that pattern starts with. Beyond the subject lie zero bytes.
func (m *matcher) frontier(pos int, pattern string) (rest string, ok bool) {
	if !strings.HasPrefix(pattern, "[") {
		m.state.RaiseError("missing '[' after '%s' in pattern", "%f")
	}
	set, rest := m.cutClass(pattern)
	var before, after byte
	if pos > 0 {
		before = m.subject[pos-1]
	}
	if pos < len(m.subject) {
		after = m.subject[pos]
	}
	return rest, !inSet(set, before) && inSet(set, after)
}

// repeatsCapture matches %1 to %9.
func (m *matcher) repeatsCapture(pos, i int) (end int, ok bool) {
	if i < 0 || i >= len(m.captures) || m.captures[i].end == unclosed {
		m.state.RaiseError("invalid capture index")
	}
	if m.captures[i].end == positionOnly {
		return pos, false
	}
	text := m.subject[m.captures[i].start:m.captures[i].end]
	m.spend(len(text) + 1)
	return pos + len(text), strings.HasPrefix(m.subject[pos:], text)
}
