// Package ledger keeps what an ESCALATIONS.md cannot show: whether a person
// wrote a decision, which entries have gone, and which work a decision covers.
//
// It looks at the files whenever planhooks runs. What has changed since the last
// look is the person's if no tool call of an agent was under way in between.
package ledger

import (
	"context"
	"encoding/json"
	"slices"
	"time"

	"planhooks/stdlib/escalation"
	"planhooks/stdlib/git"
	"planhooks/stdlib/spec"
)

// Store maps keys to JSON texts, and keeps them from one event to the next.
type Store interface {
	Get(key string) string
	Update(key string, change func(old string) string) error
}

const recordKey, callsKey = "record", "calls"

// record is the stored form. Its maps go by the key of an entry.
type record struct {
	Branch      *string            `json:"branch"` // at the last look; nil before the first
	Counted     map[string]counted `json:"counted,omitempty"`
	Unconfirmed map[string]string  `json:"unconfirmed,omitempty"` // decisions that were written during a tool call
	Held        []held             `json:"held,omitempty"`
}

type counted struct {
	Decision string `json:"decision"`
	At       int64  `json:"at,omitempty"` // when it ended a wait, in seconds since 1970
}

// held is an entry that waits for a person.
type held struct {
	Path   string `json:"path"`
	ID     string `json:"id"`
	Key    string `json:"key"`
	Text   string `json:"text"`
	Branch string `json:"branch"`
	Lost   bool   `json:"lost,omitempty"`
	// Start is the commit on top of which the change that opened the entry was made here. It is "" before a first commit.
	Start *string `json:"start,omitempty"`
}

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
	for i := range entries {
		if e := &entries[i]; e.Decision != escalation.Pending && r.Unconfirmed != nil && r.Unconfirmed[keyOf(e)] == decisionOf(e) {
			e.Decision, e.Answer = escalation.Pending, ""
			e.Unreadable = "it was written while a tool call ran, so it may not be a person's"
		}
	}
	for _, h := range r.Held {
		if h.Path != file || h.Branch != *r.Branch || !h.Lost {
			continue
		}
		remembered, _ := escalation.Parse(file, []byte(h.Text))
		for _, lost := range remembered {
			lost.Decision, lost.Lost = escalation.Pending, true
			entries = append(slices.DeleteFunc(entries, func(e escalation.Entry) bool { return e.Is(h.ID) }), lost)
		}
	}
	return entries
}

// Held implements spec.Ledger.
func (l *Ledger) Held() (files []string) {
	r := l.current()
	for _, h := range r.Held {
		if h.Branch == *r.Branch && !slices.Contains(files, h.Path) {
			files = append(files, h.Path)
		}
	}
	return files
}

// DecidedAt tells when a decision ended a wait in this checkout. It is zero if none did.
func (l *Ledger) DecidedAt(e *escalation.Entry) time.Time {
	if c := l.current().Counted[keyOf(e)]; c.At != 0 && c.Decision == decisionOf(e) {
		return time.Unix(c.At, 0)
	}
	return time.Time{}
}

// Start gives the commit on top of which the change that opened a pending entry was made, if it was made in this checkout.
func (l *Ledger) Start(e *escalation.Entry) (commit string, known bool) {
	if h := l.current().find(keyOf(e)); h != nil && h.Start != nil {
		return *h.Start, true
	}
	return "", false
}

// Count notes a decision that planhooks itself is about to write, so that it counts even during a tool call.
func (l *Ledger) Count(e *escalation.Entry) error {
	return l.update(func(r *record) {
		r.count(e, time.Now().Unix())
		r.Held = slices.DeleteFunc(r.Held, func(h held) bool { return h.Path == e.Path && e.Is(h.ID) })
	})
}

func (r *record) count(e *escalation.Entry, at int64) {
	if r.Counted == nil {
		r.Counted = map[string]counted{}
	}
	r.Counted[keyOf(e)] = counted{decisionOf(e), at}
	delete(r.Unconfirmed, keyOf(e))
}

func (r *record) find(key string) *held {
	if at := slices.IndexFunc(r.Held, func(h held) bool { return h.Key == key }); at >= 0 {
		return &r.Held[at]
	}
	return nil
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

func (l *Ledger) update(change func(*record)) error {
	if l.Store == nil {
		return nil
	}
	return l.Store.Update(recordKey, func(old string) string {
		l.record = decode(old)
		change(l.record)
		return encode(l.record)
	})
}

// decode starts afresh if the text is no record, since a broken state folder must not stop the rules.
func decode(text string) *record {
	r := &record{}
	if text != "" && json.Unmarshal([]byte(text), r) != nil {
		return &record{}
	}
	return r
}

func encode(r *record) string {
	text, _ := json.Marshal(r)
	return string(text)
}
