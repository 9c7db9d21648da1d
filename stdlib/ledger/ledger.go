// Package ledger keeps what an ESCALATIONS.md cannot show: whether a person
// wrote a decision, which entries have gone, and which work a decision covers.
//
// It looks at the files whenever planhooks runs. What has changed since the last
// look is the person's if no tool call of an agent was under way in between.
package ledger

import (
	"context"
	"slices"
	"time"

	"github.com/tidwall/gjson"

	"planhooks/stdlib/escalation"
	"planhooks/stdlib/git"
	"planhooks/stdlib/spec"
)

// Store maps keys to JSON texts, and keeps them from one event to the next. The worktrees of a repo share one.
type Store interface {
	Get(key string) string
	Update(key string, change func(old string) string) error
}

const recordKey, callsKey = "record", "open calls"

// Ledger serves one checkout during one event. It implements spec.Ledger.
type Ledger struct {
	Plans *spec.Finder
	Git   *git.Repo // nil outside git
	Store Store     // nil if nothing is remembered, as in CI
	// RangeStart is set if a range of commits is judged. It is "" for one that starts with the first commit.
	RangeStart *string
	// CheckedOut is set if Plans is for a branch that a command line has yet to switch to. That ledger keeps the record.
	CheckedOut *Ledger
	// Context bounds git. Each user of the ledger sets its own.
	Context context.Context

	record *record
	onBase map[string][]string // a file's texts on the base branches
}

// Correct implements spec.Ledger.
func (l *Ledger) Correct(file string, entries []escalation.Entry) []escalation.Entry {
	r := l.current()
	entries = slices.Clone(entries)
	for _, h := range l.heldHere() {
		if h.Path != file || !h.Lost {
			continue
		}
		for _, lost := range entriesIn(file, h.Text) {
			lost.Decision, lost.Lost = escalation.Pending, true
			entries = append(slices.DeleteFunc(entries, func(e escalation.Entry) bool { return e.Is(h.ID) }), lost)
		}
	}
	entries = l.addDecisionsBeforeRebase(file, entries)
	for i := range entries {
		e := &entries[i]
		if e.Decision == escalation.Pending {
			continue
		}
		if why := r.Verdicts[decisionKey(e)].Invalid; why != "" {
			e.Decision, e.Answer, e.Unreadable = escalation.Pending, "", why.String()
		}
	}
	return entries
}

// Held implements spec.Ledger.
func (l *Ledger) Held() []string {
	files := l.filesBeforeRebase()
	for _, h := range l.heldHere() {
		if !slices.Contains(files, h.Path) {
			files = append(files, h.Path)
		}
	}
	return files
}

func (l *Ledger) heldHere() []held {
	r := l.current()
	return slices.DeleteFunc(slices.Clone(r.Held), func(h held) bool { return h.Checkout != l.root() || h.Branch != r.LastLook[l.root()].Branch })
}

// Stamp changes when an entry starts or ceases to wait. It takes no look.
func (l *Ledger) Stamp() string {
	if l.Store == nil {
		return ""
	}
	return digest(gjson.Get(l.Store.Get(recordKey), "waiting").Raw)
}

// WaitingElsewhere gives the roots of the repo's other checkouts in which an entry waits.
func (l *Ledger) WaitingElsewhere() (roots []string) {
	r := l.current()
	for _, h := range r.Held {
		if r.isElsewhere(h, l.root()) && !slices.Contains(roots, h.Checkout) {
			roots = append(roots, h.Checkout)
		}
	}
	return roots
}

// isElsewhere reports whether the branch that an entry holds is in another checkout than root.
func (r *record) isElsewhere(h held, root string) bool {
	other, exists := r.LastLook[h.Checkout]
	return exists && h.Checkout != root && other.Branch == h.Branch
}

// DecidedAt tells when a decision ended a wait. It is zero if none did.
func (l *Ledger) DecidedAt(e *escalation.Entry) time.Time {
	if at := l.current().Verdicts[decisionKey(e)].EndedWait; at != 0 {
		return time.Unix(at, 0)
	}
	return time.Time{}
}

// Start gives the commit on top of which the change that opened a pending entry was made, if it was made on this branch and machine.
func (l *Ledger) Start(e *escalation.Entry) (commit string, known bool) {
	for _, h := range l.heldHere() {
		if h.Key == entryKey(e) && h.Start != nil {
			return *h.Start, true
		}
	}
	return "", false
}

// Count notes a decision that planhooks itself is about to write, so that it counts even during a tool call.
func (l *Ledger) Count(e *escalation.Entry) error {
	return l.release(e, func(r *record) {
		r.Verdicts[decisionKey(e)] = verdict{EndedWait: time.Now().Unix()}
		r.overrule(e)
	})
}

// Forget ends the wait for a lost entry, which has no file to write a decision in.
func (l *Ledger) Forget(e *escalation.Entry) error { return l.release(e, func(*record) {}) }

func (l *Ledger) release(e *escalation.Entry, also func(*record)) error {
	if l.Store == nil {
		return nil
	}
	return l.Store.Update(recordKey, func(old string) string {
		l.record = decode(old)
		l.record.Held = slices.DeleteFunc(l.record.Held, func(h held) bool {
			return h.hasIDOf(e) && h.Checkout == l.root() && h.Branch == l.Plans.Branch
		})
		also(l.record)
		return encode(l.record)
	})
}

// current gives the record, brought up to date with the files.
func (l *Ledger) current() *record {
	if l.CheckedOut != nil {
		return l.CheckedOut.current()
	} else if l.record == nil {
		l.Look()
	}
	return l.record
}

func (l *Ledger) root() string { return l.Plans.Root }
