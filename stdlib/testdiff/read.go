package testdiff

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
)

const (
	maxMark  = 400     // how much is read of an annotation that spans lines
	maxTable = 8 << 10 // how far after the start of a test its title is looked for
)

// test is a test, a group of them, or the file itself.
type test struct {
	path, name string
	line       int
	parent     *test
	body       []string // its statements, but for those of the tests in it

	skipped, hasTable bool

	other   *test // what it is on the other side of the change
	follows *test // the nearest test above it that kept its name, as it was before
}

func (t *test) isSkipped() bool { return t != nil && (t.skipped || t.parent.isSkipped()) }

func (t *test) fullName() string { return t.parent.name + "\n" + t.name }

func (t *test) code() string { return strings.Join(t.body, "\n") }

// suite is what one text holds.
type suite struct {
	tests   []*test
	focused []*test // the tests and groups that are marked as the only ones to run
}

// readers holds the patterns that have been compiled, by their source.
type readers map[string]*regexp.Regexp

func (r readers) find(pattern, text string) []string {
	if pattern == "" {
		return nil
	} else if r[pattern] == nil {
		r[pattern] = regexp.MustCompile(pattern)
	}
	return r[pattern].FindStringSubmatch(text)
}

func (r readers) matchesAny(pattern string, texts ...string) bool {
	return slices.ContainsFunc(texts, func(text string) bool { return r.find(pattern, text) != nil })
}

// block is a statement that later ones may be nested in.
type block struct {
	statement
	within   *test
	declares bool // it starts that test or group
	isMark   bool
}

func (r readers) read(path, text string) (found suite) {
	l := languageOf(path)
	if l == nil {
		return found
	}
	text = strings.TrimPrefix(text, "\uFEFF")
	open := []block{{within: &test{}, declares: true}}
	var marks []string // the annotations so far, and the statement at hand
	isTestMarked := false
	for _, s := range l.statements(text) {
		for len(open) > 1 && !open[len(open)-1].holds(s) {
			open = open[:len(open)-1]
		}
		outer := open[len(open)-1]
		inner := block{statement: s, within: outer.within, isMark: outer.isMark && s.depth > outer.depth && len(marks) > 0}
		if inner.isMark {
			if last := &marks[len(marks)-1]; len(*last) < maxMark {
				*last += s.text
			}
			open = append(open, inner)
			continue
		}
		marks = append(marks, s.text)
		isTestMarked = isTestMarked || r.matchesAny(l.testMark, s.text)
		name, isTest := r.declared(l, s.text, isTestMarked)
		switch {
		case name != nil:
			t := &test{path: path, line: s.line, parent: outer.within, name: r.nameOf(name, text[s.offset:])}
			t.skipped, t.hasTable = r.matchesAny(l.skipped, marks...), r.matchesAny(l.table, marks...)
			if isTest {
				found.tests = append(found.tests, t)
			}
			if r.matchesAny(l.only, marks...) {
				found.focused = append(found.focused, t)
			}
			inner.within, inner.declares = t, true
		case r.matchesAny(l.mark, s.text):
			inner.isMark = true
		case outer.declares && r.matchesAny(l.skips, s.text):
			outer.within.skipped = true
		case strings.Trim(s.text, ")]},") != "":
			outer.within.body = append(outer.within.body, s.text)
		}
		if open = append(open, inner); !inner.isMark {
			marks, isTestMarked = marks[:0], false
		}
	}
	return found
}

// declared matches a statement as the start of a test or group.
func (r readers) declared(l *language, text string, isTestMarked bool) (match []string, isTest bool) {
	if match = r.find(l.test, text); match == nil && isTestMarked {
		match = r.find(l.function, text)
	}
	if match != nil {
		return match, true
	}
	return r.find(l.group, text), false
}

// nameOf gives the name in a match, or else the title that follows on the next line or after a table.
func (r readers) nameOf(match []string, rest string) string {
	name := func(match []string) string {
		return strings.Join(slices.DeleteFunc(match[min(len(match), 1):], func(part string) bool { return part == "" }), ".")
	}
	if own := name(match); own != "" {
		return own
	}
	return cmp.Or(name(r.find("(?:^[\\s\\w.]*|[)`])\\(\\s*"+title, rest[:min(len(rest), maxTable)])), match[0])
}
