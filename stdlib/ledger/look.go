package ledger

import (
	"maps"
	"os"
	"slices"
	"time"

	"github.com/tidwall/gjson"

	"planhooks/stdlib/escalation"
	"planhooks/stdlib/spec"
)

// Look compares the files with the record, and updates it.
func (l *Ledger) Look() { l.look(false) }

// comparison is one look at a checkout.
type comparison struct {
	*Ledger
	*record

	entries    []*escalation.Entry // as they are written
	specOf     map[*escalation.Entry]*spec.Spec
	unreadable []string // the files with a fault, which holds the work by itself

	last      lastLook
	switched  bool // the branch has changed since the last look, or there was none
	inCall    bool // a tool call has run in this checkout since the last look
	inAnyCall bool // or in another worktree
}

func (l *Ledger) look(callEnds bool) {
	if l.Store == nil {
		l.record = decode("")
		return
	}
	c := comparison{Ledger: l, specOf: map[*escalation.Entry]*spec.Spec{}}
	c.read()
	old := l.Store.Get(recordKey)
	if c.isIdle(old) {
		l.record = decode("")
		return
	}
	updated := c.apply(old, callEnds)
	if updated == old {
		return
	}
	// The lock is taken only for a change. If a parallel hook came first, the comparison starts again.
	_ = l.Store.Update(recordKey, func(stored string) string {
		if stored != old {
			return c.apply(stored, callEnds)
		}
		return updated
	})
}

func (c *comparison) read() {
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

// isIdle reports whether there is no entry, none has ever been decided, and the branch is the
// same as at the last look. That holds on most calls, which then need not decode the record.
func (c *comparison) isIdle(stored string) bool {
	last := gjson.Get(stored, "last_look."+gjson.Escape(c.root()))
	return len(c.entries) == 0 && gjson.Get(stored, "verdicts").Raw == "{}" && !gjson.Get(stored, "waiting").Exists() &&
		last.Exists() && last.Get("branch").Str == c.Plans.Branch && !last.Get("decisions").Exists()
}

// apply brings a stored record up to date.
func (c *comparison) apply(stored string, callEnds bool) string {
	c.record = decode(stored)
	c.Ledger.record = c.record
	calls := c.openCalls()
	c.inAnyCall = callEnds || len(calls) > 0
	c.inCall = callEnds || slices.ContainsFunc(calls, func(call openCall) bool { return call.Checkout == c.root() })
	last, lookedBefore := c.LastLook[c.root()]
	c.last, c.switched = last, !lookedBefore || last.Branch != c.Plans.Branch

	now := lastLook{Branch: c.Plans.Branch, Decisions: map[string]string{}}
	if c.Plans.IsNarrowed() && !c.switched {
		maps.Copy(now.Decisions, last.Decisions) // those of the other specs wait for a full look
	}
	for _, e := range c.entries {
		now.Decisions[entryKey(e)] = decisionOf(e)
		if e.Decision != escalation.Pending {
			c.judge(e)
		}
	}
	maps.DeleteFunc(c.LastLook, func(root string, _ lastLook) bool { return root != c.root() && isRemoved(root) })
	c.LastLook[c.root()] = now
	c.updateHeld()
	c.searchBranches()
	return encode(c.record)
}

// judge settles whether a decision in the checkout's files counts.
func (c *comparison) judge(e *escalation.Entry) {
	before, wasThere := c.last.Decisions[entryKey(e)]
	changed := wasThere && !c.switched && before != decisionOf(e)
	// What a person types counts even if a script once wrote the same words.
	if _, judged := c.Verdicts[decisionKey(e)]; !judged || changed && !c.inCall && !c.counts(e) {
		c.giveVerdict(e, c.inCall)
	}
	if changed && c.counts(e) {
		c.overrule(e)
	}
}

func (c *comparison) giveVerdict(e *escalation.Entry, inCall bool) {
	endsWait := slices.ContainsFunc(c.record.Held, func(h held) bool { return h.hasIDOf(e) })
	var v verdict
	if inCall && (endsWait || !c.cameFromOtherBranch(e)) && !c.cameFromRemote(e) {
		v.Invalid = writtenInCall
	} else if endsWait {
		v.EndedWait = time.Now().Unix()
	}
	c.Verdicts[decisionKey(e)] = v
}

func isRemoved(root string) bool {
	_, err := os.Stat(root)
	return err != nil
}
