package risk

import (
	"slices"
	"strings"

	"planhooks/stdlib/anyof"
	"planhooks/stdlib/files"
	"planhooks/stdlib/git"
)

// checkNames finds changed logic in a function or a setting whose name says what it is for,
// and a changed decision in such a class, file or folder.
func (s *scan) checkNames(f *file) {
	if f.kind < settings || f.Status == git.Deleted || !f.hasCode() {
		return
	}
	for _, side := range f.sides() {
		s.checkEnclosingNames(f, side)
	}
	if f.kind != program {
		return
	}
	for name := range strings.SplitAfterSeq(f.Path, "/") {
		for _, m := range s.matches(s.names, onName, f, wordsOf(name)) {
			m.gate.noteDecision(f)
			m.gate.noteFirst(f, "a look-up of the user", f.changesLookUp)
		}
	}
}

func (s *scan) checkEnclosingNames(f *file, side *side) {
	tried, matchesAt := make([]bool, len(side.lines)), map[int][]match{}
	for _, line := range side.code {
		if isBare(line.Text) {
			continue
		}
		at := side.indexOf(line)
		around := side.decoratedBy(at)
		if around == at {
			around = side.parent(at)
		}
		for i := range side.ancestors(around) {
			if !tried[i] {
				if found := s.matches(s.names, onName, f, wordsOf(side.nameAt(i))); found != nil {
					matchesAt[i] = found
				}
			}
			tried[i] = true
			for _, m := range matchesAt[i] {
				if !m.gate.trips(f) && f.countsIn(side, i, line) && !m.gate.ignores(f, line.Text) && side.isCode(line) {
					m.gate.note(f, line.Number, side.verb+" code in "+excerpt(side.nameAt(i)))
				}
			}
		}
	}
}

// A function that begins or ends with one of these words only fetches, shows or sets up what the rest of its name speaks of.
const (
	sideVerbs = "new init initialize build create get list fetch load save store extract query show render display redirect use " +
		"format send broadcast add set with configure on flush cleanup to"
	sideNouns = "form page redirect url email mail message error errors text label count config options schema header metrics logger dto"
)

func isSideJob(name string) bool {
	words := strings.Split(wordsOf(name), " ")
	return anyof.Word(words[0], sideVerbs) || anyof.Word(words[len(words)-1], sideNouns)
}

// countsIn reports whether a changed line bears on the job of what line i declares.
func (f *file) countsIn(side *side, i int, line git.Line) bool {
	d, at := declarationOf(side.codeAt(i)), side.indexOf(line)
	switch {
	case isSideJob(d.name):
	case d.kind == functionDeclaration && f.isOnlyOn(side, i, d.name):
		return side == &f.new && side.isDecision(line)
	case d.kind == functionDeclaration:
		isHeader := at >= i && side.continues(at, i) // a decorator above it is none
		return !isHeader && side.isLogic(line) && !presents(side.codeAt(side.startOf(at)))
	case d.kind == variableDeclaration && side.functionAround(at) == noLine && !side.isField(i, d.name):
		return side.isLogic(line)
	}
	return f.changesDecision(side, line) || f.changesLookUp(side, line)
}

// isField reports whether the variable at line i is one of a class, such as a form's or a model's, and no constant.
func (o *outline) isField(i int, name string) bool {
	return name != strings.ToUpper(name) && declarationOf(o.at(o.parent(i))).kind == classDeclaration
}

// changesDecision reports whether a changed line alters a decision in code that stays.
func (f *file) changesDecision(side *side, line git.Line) bool {
	return side.isDecision(line) && (f.Status == git.Added || !f.comesOrGoesWhole(side, line))
}

// changesLookUp reports whether a removed line told a function that stays who its user is.
func (f *file) changesLookUp(side *side, line git.Line) bool {
	return side == &f.old && side.findsUser(line) && !f.comesOrGoesWhole(side, line)
}

// nameAt returns the name of the function, class or setting that line i declares, or "". A function's ends in ().
func (o *outline) nameAt(i int) string {
	switch d := declarationOf(o.at(i)); {
	case d.kind == functionDeclaration:
		return d.name + "()"
	case d.kind == classDeclaration:
		return d.name
	case d.kind == variableDeclaration && o.functionAround(i) == noLine:
		// In a program, the keys of an object may be anything: styles, labels, routes.
		if strings.Contains(o.at(i), "=") || kindOf(o.path) == settings {
			return d.name
		}
	}
	return ""
}

// checkConditions finds a changed decision in the files that a gate names for it.
func (s *scan) checkConditions(f *file) {
	for _, g := range s.gates {
		if files.Globs(g.Conditions).Match(f.Path) && !g.excludes(f.Path) {
			g.noteDecision(f)
		}
	}
}

func (g *gateScan) noteDecision(f *file) { g.noteFirst(f, "a condition or limit", f.changesDecision) }

// noteFirst takes the first changed line that counts as evidence.
func (g *gateScan) noteFirst(f *file, what string, counts func(*side, git.Line) bool) {
	for _, side := range f.sides() {
		i := slices.IndexFunc(side.code, func(line git.Line) bool {
			return hasCode(line) && counts(side, line) && !g.ignores(f, line.Text) && side.isCode(line)
		})
		if i >= 0 {
			g.note(f, side.code[i].Number, side.verb+" "+what)
			return
		}
	}
}

// wordsOf spells a name as lower-case words: canEditHTMLPage() and can_edit_html_page() give "can edit html page()".
func wordsOf(name string) string {
	isUpper := func(i int) bool { return i < len(name) && 'A' <= name[i] && name[i] <= 'Z' }
	isLower := func(i int) bool { return i < len(name) && 'a' <= name[i] && name[i] <= 'z' }
	words := make([]byte, 0, 64)
	for i := range len(name) {
		c := name[i]
		endsWord := c == '_' || c == '-' || isUpper(i) && i > 0 && isWordByte(name[i-1]) && (!isUpper(i-1) || isLower(i+1))
		if endsWord && len(words) > 0 && words[len(words)-1] != ' ' {
			words = append(words, ' ')
		}
		if c != '_' && c != '-' {
			words = append(words, c)
		}
	}
	return strings.ToLower(string(words))
}
