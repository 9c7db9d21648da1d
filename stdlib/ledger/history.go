package ledger

import (
	"path"
	"slices"

	"planhooks/stdlib/escalation"
	"planhooks/stdlib/git"
	"planhooks/stdlib/plan"
)

// OnBase implements spec.Ledger.
func (l *Ledger) OnBase() bool { return l.Git != nil && l.Git.IsBase(l.Context, l.Plans.Branch) }

// Coverage implements spec.Ledger. A decision covers the work of its own branch until that is merged.
// On a base branch nothing is ever merged, so there a committed decision covers its files until the plan is shipped.
func (l *Ledger) Coverage(e *escalation.Entry) (escalation.Coverage, error) {
	if l.Git == nil {
		return escalation.AllFiles, nil
	}
	merged, err := l.mergedTexts(e.Path)
	madeOnBase := e.Branch != "" && l.Git.IsBase(l.Context, e.Branch)
	switch {
	case err != nil:
		return escalation.NoFiles, err
	case !slices.ContainsFunc(merged, hasDecision(e)):
		// The commits of a range, and a merge into a base branch, hold the work of other branches by right.
		if e.Branch == "" || madeOnBase || slices.Contains([]string{"", e.Branch}, l.Plans.Branch) || l.OnBase() || l.RangeStart != nil {
			return escalation.AllFiles, nil
		}
		if stillExists, err := l.Git.HasBranch(l.Context, e.Branch); stillExists || err != nil {
			return escalation.NoFiles, err
		}
		return escalation.AllFiles, nil // the branch was renamed
	case madeOnBase:
		name := path.Dir(e.Path) + "/PLAN.md"
		plans, err := l.mergedTexts(name)
		if !slices.ContainsFunc(plans, func(text string) bool {
			p, _ := plan.Parse(name, []byte(text))
			return p.Status == plan.Shipped
		}) {
			return escalation.ListedFiles, err
		}
	}
	return escalation.NoFiles, nil
}

// mergedTexts gives a file as the base branches have it. For a range it leaves out
// the range's own commits, which may be merged already.
func (l *Ledger) mergedTexts(file string) (texts []string, err error) {
	if texts, known := l.onBase[file]; known {
		return texts, nil
	}
	if l.RangeStart == nil {
		texts, err = l.Git.FileOnBases(l.Context, file)
	} else if *l.RangeStart != "" {
		var fork string
		if fork, err = l.Git.LastMerged(l.Context, *l.RangeStart); fork != "" {
			texts, err = l.Git.FileAt(l.Context, file, fork)
		}
	}
	if err == nil {
		if l.onBase == nil {
			l.onBase = map[string][]string{}
		}
		l.onBase[file] = slices.Compact(texts)
	}
	return l.onBase[file], err
}

// isMerged reports whether a base branch other than the one at hand has the decision.
func (l *Ledger) isMerged(e *escalation.Entry) bool {
	if l.Git == nil || l.OnBase() {
		return false
	}
	merged, _ := l.mergedTexts(e.Path)
	return slices.ContainsFunc(merged, hasDecision(e))
}

// cameFromRemote reports whether a fetch brought a decision, before any push from here had published it.
func (l *Ledger) cameFromRemote(e *escalation.Entry) bool {
	if l.Git == nil {
		return false
	}
	versions, _ := l.Git.FileOnRemotes(l.Context, e.Path)
	for _, version := range versions {
		if hasDecision(e)(version.Text) {
			return !version.Pushed
		}
	}
	return false
}

// hasDecision gives a test for whether a file's text holds an entry with the same decision.
func hasDecision(e *escalation.Entry) func(text string) bool {
	return func(text string) bool {
		return slices.ContainsFunc(entriesIn(e.Path, text), func(other escalation.Entry) bool {
			return other.Is(e.ID) && other.Asked == e.Asked && other.Decided == e.Decided
		})
	}
}

// textAt gives a file as a revision has it, or "".
func (l *Ledger) textAt(file, revision string) string {
	if l.Git == nil {
		return ""
	}
	texts, _ := l.Git.FileAt(l.Context, file, revision)
	return texts[0]
}

func (l *Ledger) textOnBranch(file, branch string) string {
	return l.textAt(file, git.BranchPrefix+branch)
}

func entriesIn(file, text string) []escalation.Entry {
	entries, _ := escalation.Parse(file, []byte(text))
	return entries
}
