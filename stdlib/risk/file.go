package risk

import (
	"context"
	"slices"

	"planhooks/stdlib/git"
)

// A file is a change with what the scan has learnt of it.
type file struct {
	*git.Change
	kind         kind
	old, new     side
	text         *git.Text // nil unless it matters and can be had
	dependencies dependencyChange
	addedNames   map[string]bool // nil until adds is asked

	// The changed lines that match a gate's Guards, and its Removed.
	guards, removables []lineMatch

	hits []Hit
	err  error // of a pattern that does not compile
}

// A side is a file before or after a change.
type side struct {
	verb string // "removes" or "adds"
	// code holds the changed lines as codeOf gives them. Those that turn out to be no change are emptied.
	code []git.Line
	outline
}

func (f *file) sides() [2]*side { return [2]*side{&f.new, &f.old} }

func (f *file) readCode() {
	lang := new(syntaxOf(f.Path))
	f.old = side{verb: "removes", outline: outline{path: f.Path, syntax: lang, lines: f.Removed}}
	f.new = side{verb: "adds", outline: outline{path: f.Path, syntax: lang, lines: f.Added}}
	if f.kind >= otherCode && !isGenerated(f.Added) && !isGenerated(f.Removed) {
		f.old.code, f.new.code = codeOf(lang, f.Removed), codeOf(lang, f.Added)
	}
}

func hasCode(line git.Line) bool { return line.Text != "" }

// needsText is true of a list of dependencies, and of an edit that changes a program's or a setting's code.
func (f *file) needsText() bool {
	isEdit := f.Status != git.Added && f.Status != git.Deleted // or else the changed lines are the text
	return f.kind == dependencyList || f.kind >= view && isEdit && f.hasCode()
}

func (f *file) hasCode() bool {
	return slices.ContainsFunc(f.old.code, hasCode) || slices.ContainsFunc(f.new.code, hasCode)
}

// readTexts gets the whole text of the files that need it, in one batch.
func (s *scan) readTexts(ctx context.Context, read TextReader) error {
	var needing []*file
	var changes []*git.Change
	for _, f := range s.files {
		if f.needsText() {
			needing, changes = append(needing, f), append(changes, f.Change)
		}
	}
	texts, err := read(ctx, changes)
	for i, text := range texts {
		if f := needing[i]; text != nil && isGenerated(text.New) && f.kind != dependencyList {
			f.old.code, f.new.code = nil, nil
		} else if text != nil {
			f.text, f.old.lines, f.new.lines = text, text.Old, text.New
		}
	}
	return err
}
