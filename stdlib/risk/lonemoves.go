package risk

// A line that only moves is no change, unless it parts a check from what that guarded.

import "sync"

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
	if f.text == nil || len(f.loneMoves) == 0 {
		return
	}
	old := &f.old
	gainingFunctions := sync.OnceValue(func() map[string]bool { return f.new.headers(f.new.functionOf) })
	gainingBlocks := sync.OnceValue(func() map[string]bool { return f.new.headers(f.new.parent) })
	for _, line := range f.loneMoves {
		at := old.indexOf(line)
		for _, m := range s.matches(s.code, onGuard, f, line.Text) {
			if function := old.functionOf(at); old.stays(function) && !gainingFunctions()[old.at(function)] && old.isCode(line) {
				m.gate.note(f, line.Number, "removes "+m.evidence())
			}
		}
		above := old.parent(at)
		if !old.stays(above) || !isCondition(old.at(above)) {
			continue
		}
		for _, m := range s.matches(s.code, onGuard, f, old.codeAt(above)) {
			if !gainingBlocks()[old.at(above)] && old.isLogic(line) && old.isCode(line) {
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

// headers returns the text of the line that headerOf gives for each changed line.
func (s *side) headers(headerOf func(i int) int) map[string]bool {
	headers := map[string]bool{}
	for _, line := range s.changed {
		if i := s.indexOf(line); !isBare(s.at(i)) {
			headers[s.at(headerOf(i))] = true
		}
	}
	return headers
}
