package ledger

import (
	"path"
	"slices"

	"planhooks/stdlib/escalation"
)

// updateHeld makes the list of the entries that wait agree with the files.
func (c *comparison) updateHeld() {
	var kept []held
	for _, h := range c.record.Held {
		if c.stillWaits(&h) {
			kept = append(kept, h)
		}
	}
	c.record.Held = kept
	for _, e := range c.entries {
		if e.ID != "" && !c.counts(e) {
			c.hold(e)
		}
	}
}

// stillWaits is false for an entry that a person has decided or removed. It marks one that went in another way as lost.
func (c *comparison) stillWaits(h *held) bool {
	branch := c.Plans.Branch
	if h.Branch == branch && branch != "" {
		h.Checkout = c.root() // a branch is in one worktree at a time
	} else if c.isElsewhere(*h, c.root()) {
		return true
	}
	var inItsPlace *escalation.Entry
	if at := slices.IndexFunc(c.entries, h.hasIDOf); at >= 0 {
		inItsPlace = c.entries[at]
	}
	if inItsPlace != nil && entryKey(inItsPlace) == h.Key {
		h.Lost = h.Lost && !c.isHere(*h)
		return !c.counts(inItsPlace)
	}
	if c.switched && h.Checkout == c.root() && h.Branch == c.last.Branch && c.followsSwitch(*h) {
		h.Branch = branch
	}
	switch {
	case h.Committed && (branch != "" || !h.isIn(c.textAt(h.Path, "HEAD"))): // HEAD has moved on, which is no removal
		return false
	case !c.isHere(*h) || slices.Contains(c.unreadable, h.Path):
		return true
	case inItsPlace != nil && c.counts(inItsPlace):
		return false
	}
	// After a switch, the entry may have gone in the call that left its branch.
	h.Lost = h.Lost || c.inCall || c.switched
	return h.Lost
}

func (c *comparison) isHere(h held) bool { return h.Checkout == c.root() && h.Branch == c.Plans.Branch }

// followsSwitch reports whether the work that a missing entry holds goes on under the new branch's name.
// It does after a rename, and from feat/cart to fix/cart if the entry was discarded on the way.
func (c *comparison) followsSwitch(h held) bool {
	if c.Git == nil || h.Branch == "" || c.Plans.Branch == "" || !h.Lost && !c.inCall {
		return false
	}
	if path.Base(h.Branch) == path.Base(c.Plans.Branch) && !h.isIn(c.textOnBranch(h.Path, h.Branch)) {
		return true
	}
	renamed, _ := c.Git.WasNamed(c.Context, c.Plans.Branch, h.Branch)
	return renamed
}

// hold remembers an entry that waits, if it holds the work on this branch.
func (c *comparison) hold(e *escalation.Entry) {
	key := entryKey(e)
	if slices.ContainsFunc(c.record.Held, func(h held) bool { return c.isHere(h) && (h.Key == key || h.Lost && h.hasIDOf(e)) }) {
		return
	}
	if blocking, _ := c.Plans.Blocking(); !slices.Contains(blocking.Specs, c.specOf[e]) {
		return
	}
	h := held{Path: e.Path, ID: e.ID, Key: key, Text: e.Text, Branch: c.Plans.Branch, Checkout: c.root()}
	committed := h.isIn(c.textAt(e.Path, "HEAD"))
	h.Committed = committed && h.Branch == ""
	// Uncommitted work goes along with a switch, and so does the entry that holds it.
	at := slices.IndexFunc(c.record.Held, func(old held) bool { return old.Key == key && old.Checkout == c.root() })
	if at >= 0 {
		h.Start = c.record.Held[at].Start
	} else if !committed {
		h.Start = c.startOf(e)
	}
	if at >= 0 && !h.Committed {
		c.record.Held[at] = h
	} else {
		c.record.Held = append(c.record.Held, h)
	}
}

// startOf gives HEAD if planhooks has just opened the entry, for a change that is not committed.
// In a teammate's clone that change is missing without having been taken back.
func (c *comparison) startOf(e *escalation.Entry) *string {
	if c.Git == nil || e.RaisedBy != escalation.OpenedBy || e.Decision != escalation.Pending {
		return nil
	}
	repo := c.Git.Holding(e.Files...) // perhaps a submodule
	head, err := repo.Head(c.Context)
	modified, _ := repo.Modified(c.Context)
	if err != nil || !slices.ContainsFunc(e.Files, func(file string) bool { return slices.Contains(modified, file) }) {
		return nil
	}
	return &head
}
