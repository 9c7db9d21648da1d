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
		if _, namesGate := e.filesFor(hit.Gate); !namesGate || e.Decision == Withdrawn {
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
	paths, _ := e.filesFor(hit.Gate)
	holdsFile := func(listed string) bool {
		return listed == hit.Path || pathlist.Covers(listed, pathlist.Clean(hit.Path))
	}
	shown := strings.Join(append([]string{e.Question, e.Context, e.Note, e.Answer}, e.Evidence...), "\n")
	return slices.ContainsFunc(paths, holdsFile) && (hit.Name == "" || hasWord(shown, hit.Name))
}

// IsHardGate reports whether a hard gate raised the entry.
func (e *Entry) IsHardGate() bool {
	return len(e.Gates) > 0 || hasWord(e.Trigger, "hard-gate")
}

// filesFor returns the files that the entry lists for a gate, and whether it names that gate at all.
func (e *Entry) filesFor(gate string) (paths []string, namesGate bool) {
	if len(e.Gates) == 0 {
		return e.Files, e.IsHardGate() && hasWord(e.Trigger+"\n"+e.Question+"\n"+e.Context, gate)
	}
	for _, g := range e.Gates {
		if strings.EqualFold(g.Name, gate) {
			paths, namesGate = append(paths, g.Files...), true
		}
	}
	return paths, namesGate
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
