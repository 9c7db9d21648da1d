// Package testdiff tells which tests a change removes, skips or narrows, in the common languages.
//
// It reads how code is nested and how its statements start, and so needs no parser for each language.
package testdiff

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
)

// How says in what way a change weakens a test.
type How string

// The ways.
const (
	Removed  How = "removed"  // also by being commented out
	Skipped  How = "skipped"  // without a condition
	Narrowed How = "narrowed" // it is marked as the only one to run
)

// File is a file's text before and after a change. A side without a file is "".
type File struct{ Path, Old, New string }

// Weakening is one test that a change removes, skips or makes the only one to run.
type Weakening struct {
	Path string
	Line int // in the old text if the test is removed, and else in the new one
	Name string
	How  How
}

// Names lists the tests in a file's text.
func Names(path, text string) (names []string) {
	for _, t := range (readers{}).read(path, text).tests {
		names = append(names, t.name)
	}
	return names
}

// Compare returns what the changes weaken, by file and line. A test that is renamed,
// rewritten in its place, or moved within or between the files is not weakened.
func Compare(files []File) (found []Weakening) {
	readers := readers{}
	var before, gone, added []*test
	for _, file := range files {
		if file.Old == file.New {
			continue
		}
		old, updated := readers.read(file.Path, file.Old), readers.read(file.Path, file.New)
		pairWithinFile(old.tests, updated.tests)
		before, gone, added = append(before, old.tests...), append(gone, unpaired(old.tests)...), append(added, unpaired(updated.tests)...)
		for _, focused := range updated.focused {
			if len(updated.focused) > len(old.focused) && !slices.ContainsFunc(old.focused, func(t *test) bool { return t.name == focused.name }) {
				found = append(found, focused.weakened(Narrowed))
			}
		}
	}
	pairBy(gone, added, func(t *test) string { return t.name })
	pairBy(gone, added, (*test).code)
	pairSimilar(gone, added)
	pairInPlace(gone, added)
	for _, t := range before {
		switch {
		case t.isSkipped():
		case t.other == nil:
			found = append(found, t.weakened(Removed))
		case t.other.isSkipped():
			found = append(found, t.other.weakened(Skipped))
		}
	}
	slices.SortStableFunc(found, func(a, b Weakening) int { return cmp.Or(cmp.Compare(a.Path, b.Path), cmp.Compare(a.Line, b.Line)) })
	return slices.Compact(found)
}

func (t *test) weakened(how How) Weakening { return Weakening{t.path, t.line, t.name, how} }

func unpaired(tests []*test) []*test {
	return slices.DeleteFunc(slices.Clone(tests), func(t *test) bool { return t.other != nil })
}

func pair(old, updated *test) { old.other, updated.other = updated, old }

// pairWithinFile pairs the tests that keep their names, and notes for the others which of those they follow.
func pairWithinFile(old, updated []*test) {
	pairBy(old, updated, func(t *test) string { return t.name + "\n" + t.code() })
	pairBy(old, updated, (*test).fullName)
	pairBy(old, updated, func(t *test) string { return t.name })
	var last *test
	for _, t := range old {
		if t.follows = last; t.other != nil {
			last = t
		}
	}
	last = nil
	for _, t := range updated {
		t.follows, last = last, cmp.Or(t.other, last)
	}
}

// pairBy pairs the tests that are still single and have the same key, in order.
func pairBy(old, updated []*test, key func(*test) string) {
	waiting := map[string][]*test{}
	for _, t := range unpaired(updated) {
		waiting[key(t)] = append(waiting[key(t)], t)
	}
	for _, t := range unpaired(old) {
		if k := key(t); k != "" && len(waiting[k]) > 0 {
			pair(t, waiting[k][0])
			waiting[k] = waiting[k][1:]
		}
	}
}

// maxCandidates is how many new tests each lost one is compared with, word by word.
const maxCandidates = 200

// pairSimilar pairs the tests that share most of their words.
func pairSimilar(old, updated []*test) {
	old, updated = unpaired(old), unpaired(updated)
	updated = updated[:min(len(updated), maxCandidates)]
	candidates := make([]map[string]bool, len(updated))
	for i, t := range updated {
		candidates[i] = wordsOf(t)
	}
	for _, t := range old {
		var best *test
		words, bestShare := wordsOf(t), 0.6
		for i, candidate := range candidates {
			if share := shared(words, candidate); updated[i].other == nil && share > bestShare {
				best, bestShare = updated[i], share
			}
		}
		if best != nil {
			pair(t, best)
		}
	}
}

func wordsOf(t *test) map[string]bool {
	words := map[string]bool{}
	for word := range strings.FieldsFuncSeq(t.name+" "+t.code(), func(c rune) bool { return !unicode.IsLetter(c) && !unicode.IsDigit(c) }) {
		words[word] = true
	}
	return words
}

// shared is the part of all their words that two sets have in common.
func shared(a, b map[string]bool) float64 {
	common := 0
	for word := range a {
		if b[word] {
			common++
		}
	}
	return float64(common) / float64(max(len(a)+len(b)-common, 1))
}

// pairInPlace takes a new test for the rewrite of the one in whose place it stands. One that runs a table may replace several.
func pairInPlace(old, updated []*test) {
	type place struct {
		path    string
		follows *test
	}
	waiting, tables := map[place][]*test{}, map[place]*test{}
	for _, t := range updated {
		at := place{t.path, t.follows}
		if t.other == nil {
			waiting[at] = append(waiting[at], t)
		}
		if t.hasTable {
			tables[at] = t
		}
	}
	for _, t := range unpaired(old) {
		at := place{t.path, t.follows}
		if t.other = tables[at]; len(waiting[at]) > 0 {
			t.other, waiting[at] = waiting[at][0], waiting[at][1:]
		}
	}
}
