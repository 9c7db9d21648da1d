package risk

// Code that comes or goes whole changes no rule for the code that stays.

import (
	"slices"
	"strings"

	"planhooks/stdlib/anyof"
	"planhooks/stdlib/git"
)

// comesOrGoesWhole reports whether a changed line lies in a function or class that only its side of the file has.
// A function's own header does not, since the function may be the check.
func (f *file) comesOrGoesWhole(side *side, line git.Line) bool {
	return len(f.wholesAround(side, line)) > 0
}

// wholesAround names such functions and classes, from the inside out.
func (f *file) wholesAround(side *side, line git.Line) (names []string) {
	at := side.indexOf(line)
	for i := range side.ancestors(side.decoratedBy(side.startOf(at))) {
		d := declarationOf(side.codeAt(i))
		encloses := d.kind == classDeclaration || d.kind == functionDeclaration && i != at
		// tRPC builds a handler from its guard: "list: adminProcedure.query(…)".
		isHandler := d.kind == variableDeclaration && strings.Contains(side.at(i), "Procedure")
		if (encloses || isHandler) && d.name != "" && f.isOnlyOn(side, i, d.name) {
			names = append(names, d.name)
		}
	}
	return names
}

// overrides are the methods that a framework calls as soon as a view or a form has them.
const overrides = "dispatch initial get_queryset filter_queryset get_object test_func form_valid clean perform_create perform_update perform_destroy"

// actsOnOldCode reports whether the code that stays in a file now runs its new function of that name.
func (f *file) actsOnOldCode(name string) bool {
	if f.newCalls == nil {
		f.newCalls = map[string]bool{}
		for _, line := range f.new.code {
			if strings.Contains(line.Text, "(") && f.new.functionAround(f.new.indexOf(line)) != noLine && !f.comesOrGoesWhole(&f.new, line) {
				for _, called := range call.captures(line.Text) {
					f.newCalls[called] = true
				}
			}
		}
	}
	return f.newCalls[name] || anyof.Word(name, overrides)
}

var call = lazyRegexp{source: `(\w+)\(`}

// isOnlyOn reports whether the name that line i declares is new, or gone, with that line.
func (f *file) isOnlyOn(side *side, i int, name string) bool {
	return side.isChanged(i) && !f.other(side).mentions(nameKey(name))
}

// onlyUsesCheck is true of a match in a new function or class that neither makes a rule nor lifts one.
// In a new file any condition makes one. In another it takes a comparison, of a kind that the file did not have.
func (f *file) onlyUsesCheck(m match, line git.Line) bool {
	check := m.text[m.start:m.end]
	opensUp := anyof.Part(strings.ToLower(check), "public", "allowany", "anonymous", "permitall", "skip_")
	wholes := f.wholesAround(&f.new, line)
	if opensUp || len(wholes) == 0 || f.actsOnOldCode(wholes[len(wholes)-1]) {
		return false
	}
	if f.Status == git.Added {
		start := f.new.startOf(f.new.indexOf(line))
		refuses := endsWork(f.new.codeAt(start)) && isCondition(f.new.at(f.new.parent(start)))
		return !refuses && !f.new.isDecision(line)
	}
	return !anyof.Part(check, "==", "!=", " in", " is ") ||
		slices.ContainsFunc(f.old.lines, func(old git.Line) bool { return strings.Contains(old.Text, check) })
}
