package board

import (
	"cmp"
	"path"

	"planhooks/runtime/journal"
)

// hookLog holds what the rules said in this repo's worktrees, oldest first.
type hookLog struct{ byLabel, bySlug map[string][]journal.Entry }

func readLog(branches []*branch, f *faults) hookLog {
	roots := map[string]bool{}
	for _, b := range branches {
		roots[b.Root] = true
	}
	entries, err := journal.Read()
	f.add(err)
	log := hookLog{map[string][]journal.Entry{}, map[string][]journal.Entry{}}
	for _, e := range entries {
		if roots[e.Repo] && e.Verdict != journal.Printed {
			label, slug := cmp.Or(e.Branch, e.Repo), path.Base(e.Branch)
			log.byLabel[label] = append(log.byLabel[label], e)
			log.bySlug[slug] = append(log.bySlug[slug], e)
		}
	}
	return log
}

// of gives a change's entries. Once its branch is gone, the name that the branch had still tells them.
// An empty list proves nothing where the work may have been done elsewhere.
func (l hookLog) of(s *subject) (entries []journal.Entry, known bool) {
	if s.inWork {
		return l.byLabel[s.branch.label()], len(l.byLabel) > 0 && s.branch.Remote == ""
	}
	entries, known = l.bySlug[s.spec.Slug]
	return entries, known
}
