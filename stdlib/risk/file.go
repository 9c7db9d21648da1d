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
	needsText    bool
	text         *git.Text // nil unless it matters and can be had
	dependencies dependencyChange
	loneMoves    []git.Line
	newRoutes    map[fingerprint]int // added less removed; nil until a route is found
	newCalls     map[string]bool     // what functions that stay begin to call; nil until asked

	// The changed lines that match a gate's Guards, and its Removed.
	guards, removables []lineMatch

	hits []Hit
	err  error // of a pattern that does not compile
}

// A side is a file before or after a change.
type side struct {
	verb    string // "removes" or "adds"
	sign    int    // -1 or 1
	changed []git.Line
	names   map[string]bool // nil until mentions is asked
	// code holds the changed lines as codeOf gives them. Those that turn out to be no change are emptied.
	code []git.Line
	outline
}

func (f *file) sides() [2]*side { return [2]*side{&f.new, &f.old} }

func (f *file) other(s *side) *side {
	if s == &f.new {
		return &f.old
	}
	return &f.new
}

// isChanged reports whether line i of the outline is new or gone, and did not just move.
func (s *side) isChanged(i int) bool {
	at, found := indexOf(s.code, s.lines[i].Number)
	return found && hasCode(s.code[at])
}

// mentions reports whether a name, as nameKey spells it, stands on a changed line.
func (s *side) mentions(key string) bool {
	if s.names == nil {
		s.names = map[string]bool{}
		for _, name := range nameKeys(joinLines(s.changed)) {
			s.names[name] = true
		}
	}
	return s.names[key]
}

func (f *file) readCode() {
	lang := new(syntaxOf(f.Path))
	f.old = side{verb: "removes", sign: -1, changed: f.Removed, outline: outline{path: f.Path, syntax: lang, lines: f.Removed}}
	f.new = side{verb: "adds", sign: 1, changed: f.Added, outline: outline{path: f.Path, syntax: lang, lines: f.Added}}
	if f.kind >= otherCode && !isGenerated(f.Added) && !isGenerated(f.Removed) {
		f.old.code, f.new.code = codeOf(lang, f.Removed), codeOf(lang, f.Added)
	}
}

func hasCode(line git.Line) bool { return line.Text != "" }

// needsText reports whether the lines that stay can make a difference.
func (s *scan) needsText(f *file) bool {
	isEdit := f.Status != git.Added && f.Status != git.Deleted // or else the changed lines are the text
	switch {
	case f.kind == dependencyList:
		return !onlyBumps(f.Change)
	case isOpenAPIYAML(f.Path):
		return isEdit
	case f.kind < view || !isEdit:
		return false
	}
	matters := func(line git.Line) bool {
		return f.kind > view && !isBare(line.Text) && !isImport(line.Text) || len(s.code.candidates(line.Text, onAdded|onRemoved|onGuard)) > 0
	}
	return len(f.loneMoves) > 0 || slices.ContainsFunc(f.new.code, matters) || slices.ContainsFunc(f.old.code, matters)
}

func (f *file) hasCode() bool {
	return slices.ContainsFunc(f.old.code, hasCode) || slices.ContainsFunc(f.new.code, hasCode)
}

// readTexts gets the whole text of the files that need it, in one batch.
func (s *scan) readTexts(ctx context.Context, read TextReader) error {
	s.eachFile(ctx, func(f *file) { f.needsText = s.needsText(f) })
	var needing []*file
	var changes []*git.Change
	for _, f := range s.files {
		if f.needsText {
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
