package risk

import (
	"fmt"
	"slices"
	"strings"

	"planhooks/stdlib/anyof"
	"planhooks/stdlib/git"
)

// checkLines tries the gates' patterns on each changed line of code. What
// depends on other lines is left for checkGuards and checkRemovals.
func (s *scan) checkLines(f *file) {
	for _, side := range f.sides() {
		uses := onRemoved
		if side == &f.new {
			uses |= onAdded
		}
		if f.kind >= view && f.Status != git.Deleted {
			uses |= onGuard
		}
		for _, line := range side.code {
			for _, m := range s.matches(s.code, uses, f, line.Text) {
				switch {
				case m.gate.Name == "public-contract" && f.keepsRoute(line.Text):
				case m.gate.Name == "auth" && m.use == onAdded && f.declaredBefore(m):
				case m.use == onGuard:
					f.guards = append(f.guards, lineMatch{m, side, line})
				case m.use == onRemoved:
					f.removables = append(f.removables, lineMatch{m, side, line})
				case side.isCode(line):
					m.gate.note(f, line.Number, "adds "+m.evidence())
				}
			}
		}
	}
}

// declaredBefore is true of a match in an import or a function's header that is only rewritten.
func (f *file) declaredBefore(m match) bool {
	declares := isImport(m.text) || declarationOf(m.text).kind == functionDeclaration && anyof.Suffix(m.text, ":", "{")
	return declares && !slices.ContainsFunc(nameKeys(m.text[m.start:m.end]), func(key string) bool { return !f.old.mentions(key) })
}

// checkWrapped reads each added call that spans lines as one line. It may be a route, or make up for a removed line.
func (s *scan) checkWrapped(f *file) {
	for statement := range statements(f.new.code) {
		first, last := statement[0], statement[len(statement)-1]
		uses := onRemoved
		if len(statement) > 1 && strings.HasSuffix(first.Text, "(") && anyof.Prefix(statement[1].Text, `"`, "'", `r"`, "r'") {
			uses |= onAdded
		} else if len(statement) == 1 || len(f.removables) == 0 {
			continue
		}
		code := strings.ReplaceAll(joinLines(statement[:min(len(statement), maxHeader)]), "\n", "")
		for _, m := range s.matches(s.code, uses, f, code) {
			isCounted := func(known lineMatch) bool {
				return known.gate == m.gate && known.side == &f.new && first.Number <= known.line.Number && known.line.Number <= last.Number
			}
			switch {
			case m.use == onAdded && m.gate.Name == "public-contract" && f.new.isCode(first):
				m.gate.note(f, first.Number, "adds "+m.evidence())
			case m.use == onRemoved && !slices.ContainsFunc(f.removables, isCounted):
				f.removables = append(f.removables, lineMatch{m, &f.new, first})
			}
		}
	}
}

// A lineMatch is a match on a changed line.
type lineMatch struct {
	match
	side *side
	line git.Line
}

// A match is where one of a gate's patterns matches a text.
type match struct {
	gate       *gateScan
	use        use
	text       string
	start, end int
}

func (m match) evidence() string { return excerpt(m.text[m.start:m.end]) }

// matches returns the first match for each gate and use. It leaves out the
// gates that exclude f or ignore the text, and what can add nothing to a hit in f.
func (s *scan) matches(m *matcher, uses use, f *file, text string) (found []match) {
	for _, p := range m.candidates(text, uses) {
		g := s.gates[p.gate]
		if g.trips(f) && p.use != onRemoved || slices.ContainsFunc(found, func(m match) bool { return m.gate == g && m.use == p.use }) {
			continue
		}
		if at := g.find(p, f, text); at != nil && !g.excludes(f.Path) && !g.ignores(f, text) {
			found = append(found, match{g, p.use, text, at[0], at[1]})
		}
	}
	return found
}

func (g *gateScan) ignores(f *file, code string) bool {
	return slices.ContainsFunc(g.ignore.candidates(code, onAdded), func(p *pattern) bool { return g.find(p, f, code) != nil })
}

func (g *gateScan) find(p *pattern, f *file, text string) []int {
	at, err := p.find(text)
	if err != nil {
		f.err = fmt.Errorf("gate %q: %w", g.Name, err)
	}
	return at
}
