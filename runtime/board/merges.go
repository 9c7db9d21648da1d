package board

import (
	"cmp"
	"context"
	"path"
	"slices"
	"strings"

	"planhooks/runtime/config"
	"planhooks/stdlib/git"
	"planhooks/stdlib/plan"
)

// merges holds, for a spec on which no branch has open work, the step that brought its code to a base branch.
type merges map[*subject]git.Arrival

func readMerges(ctx context.Context, branches []*branch, subjects []*subject, f *faults) merges {
	found := merges{}
	for _, b := range branches {
		if !b.here || b.Git == nil {
			continue
		}
		byPlace := map[string]*subject{} // by its folder, or by its plan if that is a lone file
		wanted := false
		for _, s := range subjects {
			if s.spec == nil || s.branch.Folder != b.Folder {
				continue
			}
			place := s.spec.Dir
			p, _ := s.spec.Plan() // its fault is shown with the spec
			if p != nil {
				place = cmp.Or(place, p.Path)
			}
			if s.isIdle() || byPlace[place] == nil {
				byPlace[place], wanted = s, wanted || s.isIdle() && (p == nil || p.Status != plan.Shipped)
			}
		}
		if wanted {
			arrivals, err := b.Git.Arrivals(ctx, plan.Folders(b.PlanPlaces...))
			f.add(err)
			for _, arrival := range arrivals {
				found.add(arrival, byPlace)
			}
		}
	}
	return found
}

// add takes an arrival of code for the work on a spec if it changes no other spec, or names this one.
func (m merges) add(arrival git.Arrival, byPlace map[string]*subject) {
	touched, code := map[*subject]bool{}, []string{}
	for _, file := range arrival.Paths {
		if s := cmp.Or(byPlace[file], byPlace[path.Dir(file)]); s != nil {
			touched[s] = true
		} else if path.Base(file) != config.FileName {
			code = append(code, file)
		}
	}
	words := strings.FieldsFunc(strings.ToLower(arrival.Subject), func(r rune) bool { return strings.ContainsRune(` /':"()`, r) })
	for s := range touched {
		isOwn := len(touched) == 1 || slices.Contains(words, strings.ToLower(path.Base(s.spec.Slug)))
		if known, ok := m[s]; isOwn && s.isIdle() && len(s.branch.tracker.Code.Filter(code)) > 0 && (!ok || arrival.IsMerge && !known.IsMerge) {
			m[s] = arrival
		}
	}
}
