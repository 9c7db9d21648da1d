package plan

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// Hit is a file that trips a gate.
type Hit struct {
	Gate, Path string
	Name       string // of the dependency, if it is one that trips the gate
	Line       int    // optional
	Evidence   string // optional
}

// Ruling returns the entry that speaks of a hit, or nil. A later entry overrides an earlier one.
func (s *Spec) Ruling(hit Hit) (ruling *Escalation, err error) {
	escalations, err := s.Escalations()
	for i := range escalations {
		e := &escalations[i]
		if _, speaks := e.filesFor(hit.Gate); !speaks || e.Decision == Withdrawn {
			continue
		}
		reach, reachErr := s.workspace.reach(e)
		switch err = join(err, reachErr); {
		case reach == Spent:
		case reach == Whole && e.Decision != Narrow || e.lists(hit):
			ruling = e
		case ruling != nil && ruling.Decision == Approve && e.Decision == Narrow: // narrowed since, to other files
			ruling = nil
		}
	}
	return ruling, err
}

// lists reports whether the entry showed the person this very file, and this very dependency.
func (e *Escalation) lists(hit Hit) bool {
	paths, _ := e.filesFor(hit.Gate)
	holdsFile := func(entry string) bool { return entry == hit.Path || covers(entry, cleanFile(hit.Path)) }
	shown := strings.Join(append([]string{e.Question, e.Context, e.Note, e.Answer}, e.Evidence...), "\n")
	return slices.ContainsFunc(paths, holdsFile) && (hit.Name == "" || names(shown, hit.Name))
}

// IsHardGate reports whether a hard gate raised the entry.
func (e *Escalation) IsHardGate() bool {
	return len(e.Gates) > 0 || names(e.Trigger, "hard-gate")
}

// filesFor returns the files that the entry lists for a gate, and whether it speaks of that gate at all.
func (e *Escalation) filesFor(gate string) (paths []string, speaks bool) {
	if len(e.Gates) == 0 {
		return e.Files, e.IsHardGate() && names(e.Trigger+"\n"+e.Question+"\n"+e.Context, gate)
	}
	for _, g := range e.Gates {
		if strings.EqualFold(g.Name, gate) {
			paths, speaks = append(paths, g.Files...), true
		}
	}
	return paths, speaks
}

// names reports whether text holds name as a word of its own: "auth" is in neither "authorization" nor "src/auth.py".
func names(text, name string) bool {
	text, name = strings.ToLower(text), strings.ToLower(name)
	joins := func(r rune) bool { return isWordRune(r) || strings.ContainsRune("-_/", r) }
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
