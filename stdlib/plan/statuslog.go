package plan

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"planhooks/stdlib/anyof"
	"planhooks/stdlib/markdown"
)

const completionWords = "done complete completed implemented finished ✓ ✔ ✅"

// readStatusLog sets the state of a lane plan's tasks. The newest entry that names a task counts: one that is just a statement
// of completion makes it done, and any other unknown. Ticks in the overview are guessed from the log, so they count only beside a silent one.
func (r *reader) readStatusLog(overview []markdown.Line) {
	tasks := r.plan.Tasks
	ids, waves := newSeries(tasks, func(t Task) string { return t.ID }), newSeries(tasks, func(t Task) string { return t.Wave })
	entries := r.logEntries()
	for i, entry := range slices.Backward(entries) {
		mentions, completes := readLogEntry(entry)
		for _, m := range mentions {
			if m.waves {
				waves.record(m, report{age: len(entries) - i, done: completes})
			} else {
				ids.record(m, report{age: len(entries) - i, done: completes})
			}
		}
	}
	for _, l := range overview {
		if done, rest, _ := markdown.CutCheckbox(l.Text); done {
			id, _ := cutTaskID(strings.TrimSpace(rest))
			ids.record(mention{first: id, last: id}, report{age: len(entries) + 1, done: true})
		}
	}
	for i, task := range tasks {
		latest := ids.reportOn(task.ID)
		// Talk of a wave says less than a task's own completion.
		if wave := waves.reportOn(task.Wave); wave.age > 0 && !latest.done && (latest.age == 0 || wave.age < latest.age) {
			latest = wave
		}
		tasks[i].Done, tasks[i].Unknown = latest.done, latest.age > 0 && !latest.done
	}
}

// logEntries returns the log's bullets, rows and lines in lower case, oldest first.
func (r *reader) logEntries() (entries []string) {
	from, to := r.Section("status log")
	var wrapped, dates []string
	flush := func() {
		if len(wrapped) > 0 {
			entries = append(entries, strings.ToLower(strings.Join(wrapped, " ")))
		}
		wrapped = nil
	}
	for _, l := range r.Lines[from:to] {
		text, bulleted := markdown.CutBullet(l.Text)
		if bulleted || l.Indent <= r.Lines[from-1].Indent {
			flush()
		}
		if l.Kind != markdown.Visible || text == "" {
			continue
		}
		wrapped = append(wrapped, text)
		if text = strings.TrimLeft(text, "*[|# "); startsWithDate(text) {
			dates = append(dates, text[:len(time.DateOnly)])
		}
	}
	if flush(); len(dates) > 1 && dates[0] > dates[len(dates)-1] {
		slices.Reverse(entries)
	}
	return entries
}

// A mention names a range of tasks, or of waves. With all it names every task.
type mention struct {
	first, last string
	waves, all  bool
}

// readLogEntry returns what an entry names, and whether it says of that only that it is done.
func readLogEntry(entry string) (mentions []mention, completes bool) {
	// The note after a colon is dropped, but "Done: 1.1" and "Task 1.1: done" have none.
	bare := withoutBrackets(entry)
	for end, colons := 0, 0; end < len(bare) && colons < 4; colons++ {
		end += 1 + strings.IndexByte(bare[end:]+":", ':')
		if words := logWords(bare[:end-1]); isCompletion(words) {
			if mentions = findMentions(words); len(mentions) > 0 {
				return mentions, true
			}
		}
	}
	return findMentions(logWords(entry)), false
}

func withoutBrackets(text string) string {
	depth := 0
	return strings.Map(func(r rune) rune {
		switch {
		case r == '(' || r == '[':
			depth++
		case depth == 0:
			return r
		case r == ')' || r == ']':
			depth--
		}
		return ' '
	}, text)
}

func isCompletion(words []string) bool {
	isDone := func(word string) bool { return anyof.Word(word, completionWords) }
	return slices.ContainsFunc(words, isDone) && !slices.ContainsFunc(words, func(word string) bool {
		id, rest := cutTaskID(word)
		return !isDone(word) && (id == "" || rest != "") && !anyof.Word(word, "task tasks wave waves all and is are on - utc")
	})
}

// logWords cuts a text into words, ids, ticks, question marks and the "-" of a range. Dates and times are left out.
func logWords(text string) []string {
	var kept []string
	for word := range strings.FieldsSeq(text) {
		bare := strings.Trim(word, "*_|()[]:,.")
		if !startsWithDate(bare) && (len(bare) < 5 || bare[2] != ':' || !markdown.IsNumber(bare[:2])) {
			kept = append(kept, word)
		}
	}
	text = strings.Join(kept, " ")
	for _, dash := range []string{"–", "..", " through ", " to ", "-"} {
		text = strings.ReplaceAll(text, dash, " - ")
	}
	words := strings.FieldsFunc(text, func(r rune) bool { return !markdown.IsWordRune(r) && !strings.ContainsRune(".-✓✔✅❌✗~?", r) })
	for i, word := range words {
		words[i] = strings.Trim(word, ".")
	}
	return slices.DeleteFunc(words, func(word string) bool { return word == "" })
}

// findMentions finds the tasks and waves that words name. A bare number counts only after its noun.
func findMentions(words []string) (found []mention) {
	noun := ""
	for i, word := range words {
		id, rest := cutTaskID(word)
		switch singular := strings.TrimSuffix(word, "s"); {
		case singular == "task" || singular == "wave":
			noun = singular
			if slices.Contains(words[max(0, i-2):i], "all") && word != singular && words[i-1] != "-" {
				found = append(found, mention{all: true})
			}
		case id == "" || rest != "":
			if word != "-" && word != "and" {
				noun = ""
			}
		case i > 1 && words[i-1] == "-" && len(found) > 0 && found[len(found)-1].last == words[i-2]:
			found[len(found)-1].last = id
		case strings.Contains(id, "."):
			found = append(found, mention{first: id, last: id})
		case noun != "":
			found = append(found, mention{first: id, last: id, waves: noun == "wave"})
		}
	}
	// "wave 1: task 1.1 done" speaks of the task alone, and "all tasks in wave 1" of the wave.
	if slices.ContainsFunc(found, func(m mention) bool { return !m.waves && !m.all }) {
		return slices.DeleteFunc(found, func(m mention) bool { return m.waves || m.all })
	} else if slices.ContainsFunc(found, func(m mention) bool { return m.waves }) {
		return slices.DeleteFunc(found, func(m mention) bool { return m.all })
	}
	return found
}

// A report is what the log last said of a task or a wave. Its age is 1 for the newest entry, and 0 if there is none.
type report struct {
	age  int
	done bool
}

// A series holds the ids or the waves of a plan in numeric order, each with the first report that was recorded for it.
type series struct {
	names   []string
	reports []report
	skip    []int // leads to the next name without a report, so that overlapping ranges take linear time
}

func newSeries(tasks []Task, nameOf func(Task) string) *series {
	names := make([]string, len(tasks))
	for i, task := range tasks {
		names[i] = nameOf(task)
	}
	slices.SortFunc(names, compareIDs)
	s := &series{names: slices.Compact(names)}
	s.reports, s.skip = make([]report, len(s.names)), make([]int, len(s.names)+1)
	for i := range s.skip {
		s.skip[i] = i
	}
	return s
}

func (s *series) record(m mention, r report) {
	first, hasFirst := slices.BinarySearchFunc(s.names, m.first, compareIDs)
	last, hasLast := slices.BinarySearchFunc(s.names, m.last, compareIDs)
	if m.all {
		first, last = 0, len(s.names)-1
	} else if m.first == "" || !hasFirst || !hasLast {
		return
	}
	for i := s.unreported(first); i <= last; i = s.unreported(i) {
		s.reports[i], s.skip[i] = r, i+1
	}
}

func (s *series) unreported(from int) int {
	for s.skip[from] != from {
		s.skip[from] = s.skip[s.skip[from]]
		from = s.skip[from]
	}
	return from
}

func (s *series) reportOn(name string) report {
	at, _ := slices.BinarySearchFunc(s.names, name, compareIDs)
	return s.reports[at]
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
