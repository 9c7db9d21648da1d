package ledger

import (
	"slices"

	"planhooks/stdlib/escalation"
)

// A rebase may stop at a commit from before a decision, so until it ends the decisions at the branch's old tip apply.

func (l *Ledger) isRebasing() bool { return l.Git != nil && l.RangeStart == nil && l.Git.IsRebasing() }

// filesBeforeRebase lists the files of the current specs, which the rebase may have yet to make.
func (l *Ledger) filesBeforeRebase() (files []string) {
	if !l.isRebasing() {
		return nil
	}
	if current, _ := l.Plans.Current(); current != nil && !current.Guessed {
		for _, s := range current.Specs {
			files = append(files, s.EscalationsPath())
		}
	}
	return files
}

// addDecisionsBeforeRebase fills in the decisions that the rebase has yet to apply.
func (l *Ledger) addDecisionsBeforeRebase(file string, entries []escalation.Entry) []escalation.Entry {
	if !l.isRebasing() {
		return entries
	}
	for _, atTip := range entriesIn(file, l.textOnBranch(file, l.Plans.Branch)) {
		switch at := slices.IndexFunc(entries, func(e escalation.Entry) bool { return e.Is(atTip.ID) }); {
		case atTip.Decision == escalation.Pending:
		case at < 0:
			entries = append(entries, atTip)
		case entries[at].Decision == escalation.Pending && entryKey(&entries[at]) == entryKey(&atTip):
			entries[at] = atTip
		}
	}
	return entries
}
