package ledger

import (
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"time"

	"planhooks/stdlib/escalation"
	"planhooks/stdlib/spec"
)

func digest(text string) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:10])
}

// keyOf tells an entry from any that asks something else under its id.
func keyOf(e *escalation.Entry) string { return digest(e.Path + "\n" + e.ID + "\n" + e.Asked) }

func decisionOf(e *escalation.Entry) string { return digest(e.Decided) }

// Look compares the files with the record, and updates it.
func (l *Ledger) Look() { l.look(len(l.openCalls()) > 0) }

// changes is one comparison of the files with the record.
type changes struct {
	*Ledger
	*record
	inCall   bool // a tool call has run since the last look
	switched bool // so has the branch changed, or there was no last look

	entries    []*escalation.Entry // as they are written
	specOf     map[*escalation.Entry]*spec.Spec
	unreadable []string // the files with a fault, which holds the work by itself
}

func (l *Ledger) look(inCall bool) {
	if l.Store == nil {
		l.record = &record{}
		return
	}
	old := l.Store.Get(recordKey)
	l.record = decode(old)
	c := changes{Ledger: l, inCall: inCall, specOf: map[*escalation.Entry]*spec.Spec{}}
	c.read()
	// The lock is taken only for a change, and then the comparison starts again from what is stored.
	if c.apply(l.record); encode(l.record) != old {
		_ = l.update(c.apply)
	}
}

func (c *changes) read() {
	specs, _ := c.Plans.WithEscalations()
	for _, s := range specs {
		entries, err := s.WrittenEscalations()
		if err != nil {
			c.unreadable = append(c.unreadable, s.EscalationsPath())
		}
		for i := range entries {
			c.entries, c.specOf[&entries[i]] = append(c.entries, &entries[i]), s
		}
	}
}

func (c *changes) apply(r *record) {
	c.record, c.switched = r, r.Branch == nil || *r.Branch != c.Plans.Branch
	r.Branch = new(c.Plans.Branch)
	for _, e := range c.entries {
		if e.Decision != escalation.Pending {
			c.judgeDecision(e)
		}
	}
	c.releaseSettled()
	for _, e := range c.entries {
		if e.ID != "" && !c.counts(e) {
			c.hold(e)
		}
	}
}

func (c *changes) counts(e *escalation.Entry) bool {
	return e.Decision != escalation.Pending && c.Counted[keyOf(e)].Decision == decisionOf(e)
}

// judgeDecision settles once whether a decision that is new to the record counts.
func (c *changes) judgeDecision(e *escalation.Entry) {
	if c.counts(e) || c.Unconfirmed[keyOf(e)] == decisionOf(e) {
		return
	}
	endsWait := slices.ContainsFunc(c.record.Held, func(h held) bool { return h.Path == e.Path && e.Is(h.ID) })
	// Switching to a branch, or merging a base branch, brings old decisions along.
	isOld := func() bool { return !endsWait && (c.switched || c.isMerged(e)) }
	switch {
	case c.inCall && !isOld() && !c.cameFromRemote(e):
		if c.Unconfirmed == nil {
			c.Unconfirmed = map[string]string{}
		}
		c.Unconfirmed[keyOf(e)] = decisionOf(e)
	case endsWait:
		c.count(e, time.Now().Unix())
	default:
		c.count(e, 0)
	}
}

// releaseSettled drops the held entries that a person has decided or removed, and marks those that went in another way.
func (c *changes) releaseSettled() {
	var kept []held
	for _, h := range c.record.Held {
		at := slices.IndexFunc(c.entries, func(e *escalation.Entry) bool { return e.Path == h.Path && e.Is(h.ID) })
		isThere := at >= 0 && keyOf(c.entries[at]) == h.Key
		switch {
		case (isThere || at >= 0 && h.Branch == c.Plans.Branch) && c.counts(c.entries[at]):
			continue
		case isThere:
			h.Lost = false
		case h.Branch != c.Plans.Branch || slices.Contains(c.unreadable, h.Path):
		case c.inCall || c.switched || h.Lost:
			h.Lost = true
		default:
			continue
		}
		kept = append(kept, h)
	}
	c.record.Held = kept
}

// hold remembers an entry that waits, if it holds the work on this branch.
func (c *changes) hold(e *escalation.Entry) {
	branch, known := c.Plans.Branch, c.find(keyOf(e))
	replacesLost := func(h held) bool { return h.Lost && h.Branch == branch && h.Path == e.Path && e.Is(h.ID) }
	if known != nil && (known.Branch == branch || branch == "") || slices.ContainsFunc(c.record.Held, replacesLost) {
		return
	}
	if blocking, _ := c.Plans.Blocking(); !slices.Contains(blocking.Specs, c.specOf[e]) {
		return
	}
	if known != nil {
		known.Branch = branch // uncommitted work follows a switch
		return
	}
	c.record.Held = append(c.record.Held, held{Path: e.Path, ID: e.ID, Key: keyOf(e), Text: e.Text, Branch: branch, Start: c.startOf(e)})
}

// startOf gives HEAD if planhooks has just opened the entry here, for a change that is not committed.
// In another checkout that change is missing without having been taken back.
func (c *changes) startOf(e *escalation.Entry) *string {
	if c.Git == nil || e.RaisedBy != escalation.OpenedBy || e.Decision != escalation.Pending {
		return nil
	}
	repo := c.Git.Holding(e.Files...) // perhaps a submodule
	head, err := repo.Head(c.Context)
	committed, _ := c.Git.FileAt(c.Context, e.Path, "HEAD")
	modified, _ := repo.Modified(c.Context)
	isCommitted := slices.ContainsFunc(entriesIn(e.Path, committed[0]), func(old escalation.Entry) bool { return keyOf(&old) == keyOf(e) })
	if err != nil || isCommitted || !slices.ContainsFunc(e.Files, func(file string) bool { return slices.Contains(modified, file) }) {
		return nil
	}
	return &head
}
