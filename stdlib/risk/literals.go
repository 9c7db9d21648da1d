package risk

import "strings"

// minLiteral is the length of the shortest text that a matcher looks up.
const minLiteral = 3

// A literalReader finds in a regular expression the texts of which every match
// holds at least one. It reads the source itself because parsing the built-in
// patterns with regexp/syntax takes longer than a whole small scan.
//
// Each method consumes a part of the pattern, appends that part's literals to
// found and returns the length of the shortest, or 0 if it knows of none.
type literalReader struct {
	rest  string
	found []string
}

// needsOf returns, for each part of a branch that must match, the literals of which it holds one.
func needsOf(branch string) (needs [][]string) {
	if isOpaque(branch) {
		return nil
	}
	for r := (literalReader{rest: branch}); r.rest != ""; r.found = nil {
		if length := r.item(); !r.optional() && length > 0 {
			for i, literal := range r.found {
				r.found[i] = plain(literal)
			}
			needs = append(needs, r.found)
		}
	}
	return needs
}

// plain turns a literal's source into the lower-case text that it stands for.
func plain(literal string) string { return strings.ToLower(strings.ReplaceAll(literal, `\`, "")) }

// cutFlags splits off a leading (?i), which holds for every branch.
func cutFlags(source string) (flags, rest string) {
	rest = strings.TrimPrefix(source, "(?i)")
	return source[:len(source)-len(rest)], rest
}

// isOpaque reports whether a pattern has quoting or flags, which reach across its branches.
func isOpaque(source string) bool {
	return strings.Contains(source, `\Q`) || strings.Count(source, "(?") != strings.Count(source, "(?:")
}

// branch consumes one top-level alternative, or all that is left after a stray bracket.
func (r *literalReader) branch() int {
	if length := r.sequence(); !strings.HasPrefix(r.rest, ")") {
		return length
	}
	r.rest = ""
	return 0
}

func (r *literalReader) alternatives() int {
	shortest := r.sequence()
	for r.take("|") {
		shortest = min(shortest, r.sequence())
	}
	return shortest
}

// sequence keeps the literals of its most telling item, since all must match.
func (r *literalReader) sequence() int {
	start, best := len(r.found), 0
	for r.rest != "" && r.rest[0] != '|' && r.rest[0] != ')' {
		mark := len(r.found)
		if length := r.item(); !r.optional() && length > best {
			best, r.found = length, append(r.found[:start], r.found[mark:]...)
		} else {
			r.found = r.found[:mark]
		}
	}
	return best
}

func (r *literalReader) item() int {
	if length := r.plainText(); length > 0 {
		return length
	}
	switch {
	case r.take("("):
		r.take("?:")
		length := r.alternatives()
		r.take(")")
		return length
	case r.take("["):
		r.skipClass()
	case r.rest[0] != '\\':
		r.skip(1)
	case len(r.rest) > 1 && strings.IndexByte("xpP01234567", r.rest[1]) < 0:
		r.skip(2)
	case r.take(`\x{`), r.take(`\p{`), r.take(`\P{`):
		r.skipPast("}")
	case r.take(`\x`):
		r.skip(2)
	case r.take(`\p`), r.take(`\P`):
		r.skip(1)
	case r.take(`\`):
		octal := len(r.rest) - len(strings.TrimLeft(r.rest, "01234567"))
		r.skip(max(octal, 1))
	}
	return 0
}

// plainText consumes ASCII characters that stand for themselves, up to one that is repeated.
func (r *literalReader) plainText() int {
	end, length := 0, 0
	for end < len(r.rest) {
		next := end + 1
		if c := r.rest[end]; c == '\\' && next < len(r.rest) && isOperator(r.rest[next]) && r.rest[next] != '\\' {
			next++
		} else if isOperator(c) || c >= 0x80 {
			break
		}
		if next < len(r.rest) && isRepetition(r.rest[next]) {
			break
		}
		end, length = next, length+1
	}
	if length > 0 {
		r.found, r.rest = append(r.found, r.rest[:end]), r.rest[end:]
	}
	return length
}

func isRepetition(c byte) bool { return c == '?' || c == '*' || c == '+' || c == '{' }

func isOperator(c byte) bool {
	switch c {
	case '\\', '.', '+', '*', '?', '(', ')', '|', '[', ']', '{', '}', '^', '$':
		return true
	}
	return false
}

// optional consumes a repetition and reports whether it may allow no match at all.
func (r *literalReader) optional() bool {
	if r.rest == "" || !isRepetition(r.rest[0]) {
		return false
	}
	if r.take("{") {
		r.rest = strings.TrimLeft(r.rest, "0123456789,{}")
		return true
	}
	return r.take("?") || r.take("*")
}

func (r *literalReader) skipClass() {
	r.take("^")
	r.take("]")
	for r.rest != "" && !r.take("]") {
		if strings.HasPrefix(r.rest, "[:") && strings.Contains(r.rest, ":]") {
			r.skipPast("]")
			continue
		}
		r.take(`\`)
		r.skip(1)
	}
}

func (r *literalReader) take(prefix string) (ok bool) {
	r.rest, ok = strings.CutPrefix(r.rest, prefix)
	return ok
}

func (r *literalReader) skip(n int) { r.rest = r.rest[min(n, len(r.rest)):] }

func (r *literalReader) skipPast(end string) { _, r.rest, _ = strings.Cut(r.rest, end) }
