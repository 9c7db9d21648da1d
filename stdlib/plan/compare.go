package plan

import (
	"cmp"
	"slices"
	"strings"

	"planhooks/stdlib/lists"
	"planhooks/stdlib/markdown"
)

// Difference is what became of a plan's tasks between two versions.
type Difference struct {
	Ticked   []Task // done now and not before, as they are now
	Added    []Task
	Dropped  []Task // as they were
	Reworded []Rewording
}

// Rewording is a task whose title says something else now. Adding a note to the end of a title is none.
type Rewording struct{ Before, After Task }

// Compare pairs the tasks of two versions of a plan, even if they were moved or renumbered. Either may be nil.
// A task that is added as done counts as ticked, unless the whole plan is new.
func Compare(before, after *Plan) (d Difference) {
	m := newMatching(cmp.Or(before, &Plan{}).Tasks, cmp.Or(after, &Plan{}).Tasks)
	m.pairBy(func(t Task) string { return t.ID + " " + wording(t) })
	m.pairBy(wording)
	m.pairBy(func(t Task) string { return strings.TrimPrefix(t.ID, Unnumbered) })
	m.pairNeighbours()
	for i, now := range m.after {
		was := Task{Done: len(m.before) == 0}
		if at := m.partner[i]; at < 0 {
			d.Added = append(d.Added, now)
		} else if was = m.before[at]; !strings.HasPrefix(wording(now)+" ", wording(was)+" ") {
			d.Reworded = append(d.Reworded, Rewording{was, now})
		}
		if now.Done && !was.Done {
			d.Ticked = append(d.Ticked, now)
		}
	}
	for i, was := range m.before {
		if !m.taken[i] {
			d.Dropped = append(d.Dropped, was)
		}
	}
	return d
}

// wording is a title without its punctuation, emphasis and letter case.
func wording(t Task) string {
	return strings.Join(strings.FieldsFunc(strings.ToLower(t.Title), func(r rune) bool { return !markdown.IsWordRune(r) }), " ")
}

type matching struct {
	before, after []Task
	partner       []int  // for each of after, its index in before, or -1
	taken         []bool // for each of before
}

func newMatching(before, after []Task) *matching {
	return &matching{before, after, slices.Repeat([]int{-1}, len(after)), make([]bool, len(before))}
}

// pairBy pairs, in order, the remaining tasks that have the same key. The key "" pairs nothing.
func (m *matching) pairBy(key func(Task) string) {
	waiting := map[string][]int{}
	for i, task := range m.before {
		if !m.taken[i] {
			k := key(task)
			waiting[k] = append(waiting[k], i)
		}
	}
	delete(waiting, "")
	for i, task := range m.after {
		if m.partner[i] >= 0 {
			continue
		}
		if k := key(task); len(waiting[k]) > 0 {
			m.partner[i], m.taken[waiting[k][0]], waiting[k] = waiting[k][0], true, waiting[k][1:]
		}
	}
}

// pairNeighbours pairs a remaining task with the one that stood in its place, if they share half the words of the shorter.
func (m *matching) pairNeighbours() {
	next, compared := 0, -1
	for i, task := range m.after {
		if m.partner[i] < 0 && next < len(m.before) && !m.taken[next] && next != compared {
			if compared = next; sharesWords(m.before[next], task) {
				m.partner[i], m.taken[next] = next, true
			}
		}
		if m.partner[i] >= 0 {
			next = m.partner[i] + 1
		}
	}
}

func sharesWords(a, b Task) bool {
	wordsA, wordsB := lists.Unique(strings.Fields(wording(a))), lists.Unique(strings.Fields(wording(b)))
	shared := len(wordsA) + len(wordsB) - len(lists.Unique(slices.Concat(wordsA, wordsB)))
	return 2*shared >= min(len(wordsA), len(wordsB))
}
