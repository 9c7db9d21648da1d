package risk

import (
	"cmp"
	"iter"
	"path"
	"slices"
	"strings"

	"planhooks/stdlib/anyof"
	"planhooks/stdlib/git"
	"planhooks/stdlib/internal/filekind"
)

// checkGuards finds a check that is added, changed or removed.
func (s *scan) checkGuards(f *file) {
	f.checkGuardLines()
	if f.kind < settings || f.Status == git.Deleted {
		return
	}
	thorough := slices.ContainsFunc(f.guards, func(m lineMatch) bool { return !m.gate.trips(f) })
	for _, side := range f.sides() {
		tried := map[int]bool{}
		for _, line := range side.code {
			// In a new file, checkGuardLines has seen all but the words of a refusal.
			if isBare(line.Text) || f.Status == git.Added && !isCondition(line.Text) {
				continue
			}
			for i, relation := range side.related(line, thorough) {
				if !tried[i] {
					tried[i] = s.checkRelated(f, side, line, i, relation)
				}
			}
		}
	}
}

// checkSettings tries the guards on a setting together with the name of its section, or else of its file: "session.timeout: 30m".
func (s *scan) checkSettings(f *file) {
	if f.kind != settings && (f.kind != program || path.Base(path.Dir(f.Path)) != "config") {
		return
	}
	for _, line := range f.new.code {
		if isBare(line.Text) {
			continue
		}
		header := strings.TrimLeft(f.new.at(f.new.parent(f.new.indexOf(line))), `"'`)
		section, _ := cutWord(strings.TrimPrefix(header, "return "))
		section = cmp.Or(section, filekind.Stem(f.Path))
		for _, m := range s.matches(s.code, onGuard, f, section+"."+strings.TrimLeft(line.Text, `"'`)) {
			if m.start < len(section) && m.end > len(section) && f.new.isCode(line) {
				m.gate.note(f, line.Number, "adds "+m.evidence())
			}
		}
	}
}

// checkRelated tries the guards on line i for the sake of a changed line. It
// reports false if another changed line could still make evidence of line i.
func (s *scan) checkRelated(f *file, side *side, line git.Line, i int, relation string) bool {
	code := side.codeAt(i)
	if relation == leadsTo && code != "" {
		code = side.at(i) // The words of an error count here.
	}
	for _, m := range s.matches(s.code, onGuard, f, code) {
		if !f.counts(m, side, line) {
			return false
		}
		m.gate.note(f, line.Number, side.verb+relation+m.evidence())
	}
	return true
}

// counts reports whether a changed line is evidence that the check at m changes.
func (f *file) counts(m match, side *side, line git.Line) bool {
	switch {
	case !side.isLogic(line) || m.gate.ignores(f, line.Text):
		return false
	case f.kind == view && !side.turnsAway(line):
		return false
	case m.limitsToUser() && !f.keepsStatement(side, line):
		return false // Most queries are for one user's rows. Only one that begins or ceases to be is news.
	case side == &f.new && f.onlyUsesCheck(m, line):
		return false
	case side == &f.old && f.comesOrGoesWhole(side, line):
		return false // The check goes with what it guarded.
	}
	return side.isCode(line)
}

// turnsAway is true of a condition that throws or redirects. A page's other checks only choose what it shows.
func (o *outline) turnsAway(line git.Line) bool {
	return isCondition(line.Text) && anyof.Part(line.Text+o.at(o.indexOf(line)+1), "throw ", "redirect(", "notFound(", "forbidden(")
}

// checkGuardLines leaves out a check that stays the same while the rest of its line changes.
func (f *file) checkGuardLines() {
	surplus := map[fingerprint]int{}
	for _, m := range f.guards {
		surplus[m.check()] += m.side.sign
	}
	for _, m := range f.guards {
		if !m.gate.trips(f) && surplus[m.check()] != 0 && f.counts(m.match, m.side, m.line) {
			m.gate.note(f, m.line.Number, m.side.verb+" "+m.evidence())
		}
	}
}

// check identifies the part of the line that checks: all of a condition, or else the match with its arguments.
func (m lineMatch) check() fingerprint {
	if decides(m.text) || anyof.Part(m.text, " && ", " || ", " and ", " or ", " if ", " unless ") {
		return fingerprintOf(m.text)
	}
	start, end := m.start, m.end
	if start > 0 && m.text[start-1] == '!' {
		start--
	}
	open := strings.IndexByte(m.text[start:min(end+1, len(m.text))], '(')
	if open < 0 {
		return fingerprintOf(m.text[start:]) // A setting's value or a list of actions follows.
	}
	return fingerprintOf(m.text[start:max(end, closingBracket(m.text, start+open))])
}

// How a changed line is related to a line of a check, in the words of the evidence.
const (
	partOf  = " a part of "
	under   = " code under "
	leadsTo = " a condition for "
)

// refusalLines is how far into the block under a condition a refusal is looked for.
const refusalLines = 4

// related yields the lines that can make a check of a changed line: those that its statement begins with,
// the condition whose outcome it is and, if it is a condition itself, the rest of that and what it leads to.
// Unless thorough is set, it leaves to a changed line above what that line will look at anyway.
func (s *side) related(line git.Line, thorough bool) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		at := s.indexOf(line)
		start := at
		if above := s.parent(at); above != noLine && (thorough || !s.isChanged(above)) {
			for start = range s.statement(at) {
				// The next link in a chain of calls is no part of the call above it.
				code := s.codeAt(start)
				if start != at && isLeftOpen(code) && declarationOf(code).kind != functionDeclaration && !yield(start, partOf) {
					return
				}
			}
			if above = s.parent(start); s.isOutcome(start, above) && !yield(above, under) {
				return
			}
		}
		if !isCondition(s.at(start)) {
			return
		}
		for _, head := range [2]int{start, s.elseOf(start)} {
			body := s.bodyOf(head)
			for i := head; body != noLine && i < min(body+refusalLines, len(s.lines)) && (i == head || s.parent(i) >= head); i++ {
				if i != at && (i < body || endsWork(s.at(s.startOf(i)))) && !yield(i, leadsTo) {
					return
				}
			}
		}
	}
}

func isLeftOpen(code string) bool {
	return anyof.Suffix(code, "(", "[", "{", ",", "=", "&&", "||")
}

// isOutcome reports whether the statement at line i is what the condition above is there for:
// it comes first in the block, and returns, refuses or narrows a query.
func (o *outline) isOutcome(i, above int) bool {
	if !isCondition(o.at(above)) || o.bodyOf(above) != i {
		return false
	}
	code := o.codeAt(i)
	return anyof.Prefix(code, "return", "throw", "raise") && !strings.HasSuffix(code, " err") ||
		anyof.Part(strings.ToLower(code), ".filter(", "where(")
}

// endsWork is true of a statement that refuses a request or answers it.
func endsWork(code string) bool {
	return anyof.Prefix(code, "return", "throw", "raise", "head ") ||
		anyof.Part(strings.ToLower(code), "error", "status", "forbidden", "unauthori", "abort", "respon", "redirect", "render", "401", "403")
}
