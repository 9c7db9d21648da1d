package plan

import (
	"cmp"
	"slices"
	"strings"

	"planhooks/stdlib/anyof"
	"planhooks/stdlib/markdown"
)

const (
	doneWords = "done complete completed implemented executed finished landed merged committed shipped ✓ ✔ ✅"
	openWords = "not neither nor no t wait waits waiting pending blocked next start started starting begun began progress" +
		" todo remain remains remaining will until once when reverted deferred skipped partly partially except open"
)

// estimateDone marks the tasks that the overview ticks or that the Status Log reports as finished.
func (r *reader) estimateDone(overview []markdown.Line, tasks []Task) {
	log := newProgress(tasks)
	for _, l := range overview {
		if done, rest, _ := markdown.CutCheckbox(l.Text); done {
			id, _ := cutTaskID(strings.TrimSpace(rest))
			log.finish(mention{first: id, last: id})
		}
	}
	from, to := r.Section("status log")
	var text strings.Builder
	for _, l := range r.Lines[from:to] {
		if l.Kind != markdown.Visible {
			continue
		}
		entry, bulleted := markdown.CutBullet(l.Text)
		if bulleted || strings.HasPrefix(entry, "|") {
			text.WriteByte(';')
		}
		text.WriteString(strings.ToLower(entry))
		text.WriteByte(' ')
	}
	for clause := range strings.SplitSeq(strings.ReplaceAll(text.String(), ". ", ";"), ";") {
		log.readClause(clause)
	}
	log.apply()
}

// A mention names a range of tasks, or of waves.
type mention struct {
	first, last string
	waves       bool
}

// progress counts where ranges start and end, so that long ranges cost no more than short ones.
type progress struct {
	tasks     []Task
	ids, wave ranges
}

type ranges struct {
	names []string // in numeric order
	edges []int
}

func newProgress(tasks []Task) *progress {
	p := &progress{tasks: tasks}
	for _, task := range tasks {
		p.ids.names = append(p.ids.names, task.ID)
		p.wave.names = append(p.wave.names, task.Wave)
	}
	for _, r := range []*ranges{&p.ids, &p.wave} {
		slices.SortFunc(r.names, compareIDs)
		r.names = slices.Compact(r.names)
		r.edges = make([]int, len(r.names)+1)
	}
	return p
}

func compareIDs(a, b string) int {
	for a != "" && b != "" {
		var partA, partB string
		partA, a, _ = strings.Cut(a, ".")
		partB, b, _ = strings.Cut(b, ".")
		width := func(part string) int { return len(part) - len(strings.TrimLeft(part, markdown.Digits)) }
		if order := cmp.Or(width(partA)-width(partB), strings.Compare(partA, partB)); order != 0 {
			return order
		}
	}
	return len(a) - len(b)
}

func (r *ranges) find(name string) (int, bool) {
	return slices.BinarySearchFunc(r.names, name, compareIDs)
}

func (p *progress) finish(m mention) {
	r := &p.ids
	if m.waves {
		r = &p.wave
	}
	first, hasFirst := r.find(m.first)
	last, hasLast := r.find(m.last)
	if m.first != "" && hasFirst && hasLast && first <= last {
		r.edges[first]++
		r.edges[last+1]--
	}
}

func (p *progress) apply() {
	for _, r := range []*ranges{&p.ids, &p.wave} {
		for i := range r.names {
			r.edges[i+1] += r.edges[i]
		}
	}
	for i, task := range p.tasks {
		id, _ := p.ids.find(task.ID)
		wave, _ := p.wave.find(task.Wave)
		p.tasks[i].Done = p.ids.edges[id] > 0 || p.wave.edges[wave] > 0
	}
}

// readClause handles "1.1, 1.2 done", "done: 1.1, 1.2" and "1.1 done, 1.2 is next".
func (p *progress) readClause(clause string) {
	var waiting []mention
	noun, finished := "", false
	settle := func() {
		for _, m := range waiting {
			if finished {
				p.finish(m)
			}
		}
		waiting = waiting[:0]
	}
	for phrase := range strings.SplitSeq(strings.ReplaceAll(clause, " but ", ","), ",") {
		words := logWords(phrase)
		waiting = append(waiting, p.mentions(words, &noun)...)
		switch {
		case slices.ContainsFunc(words, func(word string) bool { return anyof.Word(word, openWords) }):
			finished = false
			settle()
		case slices.ContainsFunc(words, func(word string) bool { return anyof.Word(word, doneWords) || isCommitHash(word) }):
			finished = true
			settle()
		}
	}
	settle()
}

// logWords cuts a phrase into words, ids, ticks and the "-" of a range.
func logWords(phrase string) []string {
	for _, dash := range []string{"–", "..", " through ", " to ", "-"} {
		phrase = strings.ReplaceAll(phrase, dash, " - ")
	}
	words := strings.FieldsFunc(phrase, func(r rune) bool { return !markdown.IsWordRune(r) && !strings.ContainsRune(".-✓✔✅", r) })
	for i, word := range words {
		words[i] = strings.Trim(word, ".")
	}
	return words
}

func isCommitHash(word string) bool {
	return 7 <= len(word) && len(word) <= 40 && strings.Trim(word, markdown.Digits+"abcdef") == "" && strings.ContainsAny(word, markdown.Digits)
}

// mentions finds the tasks and waves that words name. A bare number counts only after its noun, which outlives a comma.
func (p *progress) mentions(words []string, noun *string) []mention {
	var found []mention
	for i, word := range words {
		id, rest := cutTaskID(word)
		switch singular := strings.TrimSuffix(word, "s"); {
		case singular == "task" || singular == "wave":
			*noun = singular
			if slices.Contains(words[max(0, i-2):i], "all") && word != singular && words[i-1] != "-" && len(p.tasks) > 0 {
				found = append(found, mention{first: p.ids.names[0], last: p.ids.names[len(p.ids.names)-1]})
			}
		case id == "" || rest != "":
			if word != "-" && word != "and" {
				*noun = ""
			}
		case i > 1 && words[i-1] == "-" && len(found) > 0 && found[len(found)-1].last == words[i-2]:
			found[len(found)-1].last = id
		case strings.Contains(id, "."):
			found = append(found, mention{first: id, last: id})
		case *noun != "":
			found = append(found, mention{first: id, last: id, waves: *noun == "wave"})
		}
	}
	// "wave 1: task 1.1 done" speaks of the task alone.
	if slices.ContainsFunc(found, func(m mention) bool { return !m.waves }) {
		return slices.DeleteFunc(found, func(m mention) bool { return m.waves })
	}
	return found
}
