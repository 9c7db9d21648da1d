package risk

// A line that only moves is no change, unless it parts a check from what that guarded.

import (
	"slices"

	"planhooks/stdlib/git"
)

// maxLoneMove is the most lines in a row that are taken to move without the code around them.
const maxLoneMove = 4

// findLoneMoves keeps the removed lines that dropMoved has emptied, if they moved alone.
func (f *file) findLoneMoves() {
	if f.kind != program {
		return
	}
	for run := range runs(f.old.code) {
		if len(run) > maxLoneMove {
			continue
		}
		for _, line := range run {
			if hasCode(line) {
				continue
			}
			if line.Text = f.old.codeAt(f.old.indexOf(line)); !isBare(line.Text) && !isImport(line.Text) {
				f.loneMoves = append(f.loneMoves, line)
			}
		}
	}
}

// checkLoneMoves finds a check that leaves a function with nothing in its place, and a line that leaves a check's block.
func (s *scan) checkLoneMoves(f *file) {
	if f.text == nil {
		return
	}
	old := &f.old
	for _, line := range f.loneMoves {
		at := old.indexOf(line)
		for _, m := range s.matches(s.code, onGuard, f, line.Text) {
			if function := old.functionOf(at); old.stays(function) && !f.new.changesFunction(old.at(function)) && old.isCode(line) {
				m.gate.note(f, line.Number, "removes "+m.evidence())
			}
		}
		above := old.parent(at)
		if !old.stays(above) || !isCondition(old.at(above)) {
			continue
		}
		for _, m := range s.matches(s.code, onGuard, f, old.codeAt(above)) {
			if !f.new.changesBlock(old.at(above)) && old.isLogic(line) && old.isCode(line) {
				m.gate.note(f, line.Number, "removes"+under+m.evidence())
			}
		}
	}
}

// stays reports whether there is a line i, and the diff leaves it where it is.
func (s *side) stays(i int) bool {
	if i == noLine {
		return false
	}
	_, isInDiff := indexOf(s.changed, s.lines[i].Number)
	return !isInDiff
}

func (s *side) changesFunction(header string) bool {
	return slices.ContainsFunc(s.changed, func(line git.Line) bool { return s.at(s.functionOf(s.indexOf(line))) == header })
}

func (s *side) changesBlock(header string) bool {
	return slices.ContainsFunc(s.changed, func(line git.Line) bool {
		return !isBare(s.at(s.indexOf(line))) && s.at(s.parent(s.indexOf(line))) == header
	})
}
