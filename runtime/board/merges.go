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
	"planhooks/stdlib/spec"
)

// merges holds, by a spec's name, the step that brought its code to a base branch.
type merges map[string]git.Arrival

// isMerged is false while work goes on, commit by commit, on a base branch.
func isMerged(arrival git.Arrival, p *plan.Plan) bool {
	return arrival.IsMerge || arrival.Commit != "" && (p == nil || p.NextOpen() == nil)
}

func readMerges(ctx context.Context, branches []*branch, f *faults) merges {
	found := merges{}
	for _, b := range branches {
		if !b.here || b.Git == nil {
			continue
		}
		specs, _ := b.plans.All() // Current has met its fault
		for _, other := range branches {
			if other.Folder == b.Folder && other.current != nil {
				specs = slices.Concat(other.current.Specs, specs)
			}
		}
		if index := indexSpecs(specs); index.hasUnshipped {
			arrivals, err := b.Git.Arrivals(ctx, plan.Folders(b.PlanPlaces...), func(subject string) bool { return index.mergedBy(subject) != nil })
			f.add(err)
			found.add(b, index, arrivals)
		}
	}
	return found
}

// add keeps a spec's newest merge, or else its newest commit.
func (m merges) add(b *branch, index specIndex, arrivals []git.Arrival) {
	since := map[*spec.Spec]int64{} // when a base branch first had it
	for _, arrival := range arrivals {
		touched, others := index.split(arrival.Paths)
		for _, s := range touched {
			since[s] = min(cmp.Or(since[s], arrival.Time), arrival.Time)
		}
		own := ownersOf(arrival, touched)
		if s := index.mergedBy(arrival.Subject); arrival.IsMerge && since[s] > 0 && since[s] <= arrival.Time {
			own = append(own, s) // its plan came first
		}
		code := b.tracker.Code.Filter(others)
		for _, s := range own {
			if known, ok := m[b.Folder+s.Slug]; hasCodeFor(s, code) && (!ok || arrival.IsMerge && !known.IsMerge) {
				m[b.Folder+s.Slug] = arrival
			}
		}
	}
}

// ownersOf gives the only spec that an arrival changes, or those among several that its subject names.
func ownersOf(arrival git.Arrival, touched []*spec.Spec) []*spec.Spec {
	words := strings.FieldsFunc(strings.ToLower(arrival.Subject), func(r rune) bool { return strings.ContainsRune(` /':"()`, r) })
	return slices.DeleteFunc(slices.Clone(touched), func(s *spec.Spec) bool { return len(touched) > 1 && !slices.Contains(words, shortName(s)) })
}

// hasCodeFor keeps other work, which came along with a plan, from being taken for the plan's.
func hasCodeFor(s *spec.Spec, code []string) bool {
	p, _ := s.Plan() // its fault is shown with the spec
	return slices.ContainsFunc(code, func(file string) bool { return p == nil || p.Fit(file) != plan.Outside })
}

func shortName(s *spec.Spec) string { return strings.ToLower(path.Base(s.Slug)) }

// specIndex finds a spec from what a commit says.
type specIndex struct {
	byPlace      map[string]*spec.Spec // its folder, or its plan if that is a lone file
	byName       map[string]*spec.Spec
	hasUnshipped bool
}

// indexSpecs keeps the last copy of each.
func indexSpecs(specs []*spec.Spec) specIndex {
	index := specIndex{byPlace: map[string]*spec.Spec{}, byName: map[string]*spec.Spec{}}
	for _, s := range specs {
		place := s.Dir
		p, _ := s.Plan() // its fault is shown with the spec
		if p != nil {
			place = cmp.Or(place, p.Path)
		}
		index.byPlace[place], index.byName[shortName(s)], index.byName[plan.WithoutPrefix(shortName(s))] = s, s, s
		index.hasUnshipped = index.hasUnshipped || p == nil || p.Status != plan.Shipped
	}
	return index
}

func (index specIndex) split(paths []string) (touched []*spec.Spec, others []string) {
	for _, file := range paths {
		if s := cmp.Or(index.byPlace[file], index.byPlace[path.Dir(file)]); s != nil {
			touched = append(touched, s)
		} else if path.Base(file) != config.FileName {
			others = append(others, file)
		}
	}
	return slices.Compact(touched), others // the paths are sorted
}

// mergedBy gives the spec whose branch is merged, by the words of git, GitHub, GitLab, Bitbucket or the reflog.
func (index specIndex) mergedBy(subject string) *spec.Spec {
	words := strings.Fields(strings.NewReplacer("'", "", ":", "").Replace(strings.ToLower(subject)))
	for i := 1; i < len(words); i++ {
		if s := index.byName[path.Base(words[i])]; s != nil && slices.Contains([]string{"merge", "branch", "from", "in"}, words[i-1]) {
			return s
		}
	}
	return nil
}
