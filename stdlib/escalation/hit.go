package escalation

import (
	"slices"
	"strings"
	"unicode/utf8"

	"planhooks/stdlib/internal/pathlist"
	"planhooks/stdlib/markdown"
)

// Hit is a file that trips a gate.
type Hit struct {
	Gate, Path string
	Name       string // of the dependency, if it is one that trips the gate
	Line       int    // optional
	Evidence   string // optional
}

// Coverage says how much of the work at hand a decided entry applies to.
type Coverage int

// The coverages.
const (
	AllFiles    Coverage = iota
	ListedFiles          // only the entry's own files
	NoFiles              // the decision was about other work
)

// ForHit returns the entry that applies to a hit, or nil. A later entry overrides an earlier one.
func ForHit(entries []Entry, hit Hit, coverageOf func(*Entry) Coverage) (found *Entry) {
	for i := range entries {
		e := &entries[i]
		if !e.NamesGate(hit.Gate) || e.Decision == Withdrawn {
			continue
		}
		switch coverage := coverageOf(e); {
		case coverage == NoFiles:
		case coverage == AllFiles && e.Decision != Narrow || e.lists(hit):
			found = e
		case found != nil && found.Decision == Approve && e.Decision == Narrow: // narrowed since, to other files
			found = nil
		}
	}
	return found
}

// lists reports whether the entry showed the person this very file, and this very dependency.
func (e *Entry) lists(hit Hit) bool {
	holdsFile := func(listed string) bool {
		return listed == hit.Path || pathlist.Covers(listed, pathlist.Clean(hit.Path))
	}
	shown := strings.Join(append([]string{e.Question, e.Context, e.Note, e.Answer}, e.Evidence...), "\n")
	return slices.ContainsFunc(e.filesFor(hit.Gate), holdsFile) && (hit.Name == "" || hasWord(shown, hit.Name))
}

// IsHardGate reports whether a hard gate raised the entry.
func (e *Entry) IsHardGate() bool {
	return len(e.Gates) > 0 || hasWord(e.Trigger, "hard-gate")
}

// NamesGate reports whether the entry is about a gate.
func (e *Entry) NamesGate(gate string) bool {
	if len(e.Gates) == 0 {
		return e.IsHardGate() && hasWord(e.Trigger+"\n"+e.Question+"\n"+e.Context, gate)
	}
	return slices.ContainsFunc(e.Gates, func(g Gate) bool { return strings.EqualFold(g.Name, gate) })
}

// filesFor returns the files that the entry lists for a gate that it names.
func (e *Entry) filesFor(gate string) (paths []string) {
	if len(e.Gates) == 0 {
		return e.Files
	}
	for _, g := range e.Gates {
		if strings.EqualFold(g.Name, gate) {
			paths = append(paths, g.Files...)
		}
	}
	return paths
}

// WaitingOnlyFor returns the pending entry that a decision on one gate settles, or nil.
// An entry that names further gates waits until later entries have decided each of those.
func WaitingOnlyFor(entries []Entry, gate string) *Entry {
	for i := range entries {
		decidedLater := func(name string) bool {
			return slices.ContainsFunc(entries[i+1:], func(later Entry) bool {
				return later.NamesGate(name) && later.Decision != Pending && later.Decision != Withdrawn
			})
		}
		waitsForOther := func(g Gate) bool { return !strings.EqualFold(g.Name, gate) && !decidedLater(g.Name) }
		if e := &entries[i]; e.Decision == Pending && e.NamesGate(gate) && !slices.ContainsFunc(e.Gates, waitsForOther) {
			return e
		}
	}
	return nil
}

// hasWord reports whether text holds name as a word of its own: "auth" is in neither "authorization" nor "src/auth.py".
func hasWord(text, name string) bool {
	text, name = strings.ToLower(text), strings.ToLower(name)
	joins := func(r rune) bool { return markdown.IsWordRune(r) || strings.ContainsRune("-_/", r) }
	for _, spelling := range []string{name, strings.ReplaceAll(name, "-", " "), strings.ReplaceAll(name, "-", "_")} {
		for rest := text; spelling != ""; {
			before, after, found := strings.Cut(rest, spelling)
			if !found {
				break
			}
			previous, _ := utf8.DecodeLastRuneInString(text[:len(text)-len(rest)+len(before)])
			next, _ := utf8.DecodeRuneInString(strings.TrimPrefix(after, "."))
			if !joins(previous) && !joins(next) {
				return true
			}
			rest = after
		}
	}
	return false
}
