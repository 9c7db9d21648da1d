package ledger

import (
	"slices"

	"planhooks/stdlib/escalation"
)

// searchBranches judges what has happened to waiting entries on branches that are not checked out. By the time that an
// agent switches to such a branch or merges it, nothing would show that a person decided there between two calls.
func (c *comparison) searchBranches() {
	var files []string
	for _, h := range c.record.Held {
		if !h.Lost && !slices.Contains(files, h.Path) {
			files = append(files, h.Path)
		}
	}
	if c.Git == nil || len(files) == 0 {
		return
	}
	stamp := c.Git.BranchesStamp()
	if stamp == c.Branches {
		return
	}
	c.Branches = stamp
	for _, file := range files {
		if texts, err := c.Git.FileOnBranches(c.Context, file); err == nil {
			c.judgeCommitted(file, texts)
			c.dropDeleted(file, texts)
		}
	}
}

func (c *comparison) judgeCommitted(file string, textByBranch map[string]string) {
	for _, text := range textByBranch {
		for _, e := range entriesIn(file, text) {
			_, judged := c.Verdicts[decisionKey(&e)]
			waits := slices.ContainsFunc(c.record.Held, func(h held) bool { return h.Key == entryKey(&e) })
			if waits && !judged && e.Decision != escalation.Pending {
				c.giveVerdict(&e, c.inAnyCall)
			}
		}
	}
}

// dropDeleted forgets the entries of a branch that a person has deleted. If an agent did, they are lost.
func (c *comparison) dropDeleted(file string, textByBranch map[string]string) {
	var kept []held
	for _, h := range c.record.Held {
		_, exists := textByBranch[h.Branch]
		// A branch that is checked out has no ref before its first commit.
		if h.Path == file && !exists && !h.Lost && !c.isHere(h) && !c.isElsewhere(h, c.root()) {
			if h.Lost = c.inAnyCall; !h.Lost {
				continue
			}
		}
		kept = append(kept, h)
	}
	c.record.Held = kept
}

// cameFromOtherBranch reports whether a switch or a merge has brought along a decision that was committed before.
func (c *comparison) cameFromOtherBranch(e *escalation.Entry) bool {
	if c.Git == nil {
		return false
	}
	if c.switched && hasDecision(e)(c.textAt(e.Path, "HEAD")) || c.isMerged(e) {
		return true
	}
	texts, _ := c.Git.FileOnBranches(c.Context, e.Path)
	for branch, text := range texts {
		if branch != c.Plans.Branch && hasDecision(e)(text) {
			return true
		}
	}
	return false
}
