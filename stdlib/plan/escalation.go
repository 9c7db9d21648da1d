package plan

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"planhooks/stdlib/anyof"
)

const entryKeys = "raised_by date trigger question context options evidence gate gates files default_if_no_response" +
	" " + decisionKeys

// decisionKeys are the fields that deciding writes.
const decisionKeys = "decision decided_by decided_at branch previously"

// An entry is an escalation with the fields that it was read from.
type entry struct {
	Escalation
	heading string
	level   int
	fields  []field
}

type field struct {
	key      string
	values   []string // what follows the colon, then each line that continues it
	line     line
	lastLine int
	bulleted bool
}

func (f field) text() string { return strings.TrimSpace(strings.Join(f.values, " ")) }

// items returns the field's bullets, each with its wrapped lines.
func (f field) items() []string {
	var items []string
	start := 0
	for i := 1; i <= len(f.values); i++ {
		if i < len(f.values) {
			if _, bulleted := cutBullet(f.values[i]); !bulleted && optionLetter(f.values[i]) == "" {
				continue
			}
		}
		if item, _ := cutBullet(strings.TrimSpace(strings.Join(f.values[start:i], " "))); item != "" {
			items = append(items, decode(item))
		}
		start = i
	}
	return items
}

func (e *entry) field(key string) (field, bool) {
	if at := slices.IndexFunc(e.fields, func(f field) bool { return f.key == key }); at >= 0 {
		return e.fields[at], true
	}
	return field{}, false
}

// ParseEscalations reads an ESCALATIONS.md. An entry that cannot be understood is pending.
func ParseEscalations(name string, data []byte) ([]Escalation, error) {
	entries, d := readEntries(name, data)
	var escalations []Escalation
	for _, e := range entries {
		escalations = append(escalations, e.Escalation)
	}
	return escalations, d.err
}

func readEntries(name string, data []byte) ([]*entry, *document) {
	d := newDocument(name, data)
	d.classify(false)
	d.failIfHidden("entries", func(text string) bool { return entryID(text) != "" })
	for _, doubt := range d.doubts {
		if doubt.atEnd {
			d.fail(doubt.line, "this %s is not closed and would hide the next entry; close it", doubt.what)
		}
	}
	var entries []*entry
	firstLine := map[int]int{}
	for _, e := range splitEntries(d) {
		if e.isTemplate() || e.ID == "" && !e.looksLikeEntry() {
			continue
		}
		e.interpret(d)
		number := idNumber(e.ID)
		if line, seen := firstLine[number]; seen && e.ID != "" {
			d.fail(e.Line, "%s is already on line %d; give each entry its own id", e.ID, line)
		}
		firstLine[number] = e.Line
		entries = append(entries, e)
	}
	return entries, d
}

// splitEntries gathers the fields under each heading, with or without an id.
func splitEntries(d *document) []*entry {
	e := &entry{}
	entries := []*entry{e}
	for _, l := range d.lines {
		if l.kind != visible || l.text == "" {
			continue
		}
		if level, title := l.heading(); level == 0 {
			e.addLine(l)
		} else if id := entryID(l.text); id != "" || e.ID == "" || level <= e.level {
			e = &entry{Escalation: Escalation{ID: id, Line: l.number}, heading: title, level: level}
			entries = append(entries, e)
		}
	}
	return entries
}

func (e *entry) addLine(l line) {
	key, value, isField := cutField(l.text)
	_, bulleted := cutBullet(l.text)
	if len(e.fields) > 0 {
		last := &e.fields[len(e.fields)-1]
		known := anyof.Word(key, entryKeys)
		nested := l.indent > last.line.indent && (!known || !bulleted && last.bulleted)
		option := last.key == "options" && !known && optionLetter(l.text) != ""
		lazy := !isField && l.number == last.lastLine+1 && l.text != "---"
		if nested || option || lazy {
			last.values, last.lastLine = append(last.values, l.text), l.number
			return
		}
	}
	if isField && (bulleted || anyof.Word(key, entryKeys)) {
		e.fields = append(e.fields, field{key: key, values: []string{value}, line: l, lastLine: l.number, bulleted: bulleted})
	}
}

// entryID returns the id of a heading such as "## E001 — title".
func entryID(text string) string {
	level, title := cutHeading(text)
	title = strings.TrimLeft(title, "*_`[")
	if level == 0 || !hasPrefixFold(title, "E") {
		return ""
	}
	const maxDigits = 9
	number := strings.TrimPrefix(title[1:], "-")
	rest := strings.TrimLeft(number, digits)
	if width := len(number) - len(rest); width == 0 || width > maxDigits || rest != "" && isLetter(rest[0]) {
		return ""
	}
	return strings.ToUpper(title[:len(title)-len(rest)])
}

// idNumber makes E1, e001 and E-001 the same id. It returns -1 for anything else.
func idNumber(id string) int {
	number, err := strconv.Atoi(strings.TrimLeft(id, "Ee-"))
	if err != nil {
		return -1
	}
	return number
}

// IsID reports whether a word is an entry's id, such as E001.
func IsID(word string) bool { return word != "" && strings.EqualFold(entryID("## "+word), word) }

// Find returns the entry with an id, or nil.
func Find(entries []Escalation, id string) *Escalation {
	for i := range entries {
		if entries[i].Is(id) {
			return &entries[i]
		}
	}
	return nil
}

// Is reports whether id names the entry, however it is spelt.
func (e *Escalation) Is(id string) bool { return e.ID != "" && idNumber(e.ID) == idNumber(id) }

func (e *entry) isTemplate() bool {
	question, _ := e.field("question")
	trigger, _ := e.field("trigger")
	blank := func(text string) bool { return !strings.HasPrefix(text, "`") && isPlaceholder(text) }
	return blank(question.text()) && (trigger.text() == "" || blank(trigger.text()) || strings.Contains(trigger.text(), "|"))
}

// looksLikeEntry tells an entry that lacks its id from a preamble that speaks of decisions.
func (e *entry) looksLikeEntry() bool {
	decision, decided := e.field("decision")
	_, asked := e.field("question")
	return asked || decided && (decision.bulleted || strings.EqualFold(decision.text(), string(Pending)))
}

func (e *entry) interpret(d *document) {
	e.Path = d.path
	e.Text = e.lines(d)
	var asked, decided strings.Builder
	var decisions []field
	gates := 0 // the gates from here on still wait for their files
	for _, f := range e.fields {
		part := &asked
		if anyof.Word(f.key, decisionKeys) {
			part = &decided
		}
		part.WriteString(f.key + ": " + strings.Join(strings.Fields(f.text()), " ") + "\n")
		switch f.key {
		case "raised_by":
			e.RaisedBy = f.text()
		case "branch":
			e.Branch = decodeFilled(f.text())
		case "trigger":
			e.Trigger = f.text()
		case "question":
			e.Question = decode(f.text())
		case "context":
			e.Context = decode(f.text())
		case "options":
			e.Options = append(e.Options, f.items()...)
		case "evidence":
			e.Evidence = append(e.Evidence, f.items()...)
		case "gate", "gates":
			for _, name := range decodeList(f.text(), gateNames) {
				e.Gates = append(e.Gates, Gate{Name: name})
			}
		case "files":
			paths := decodeList(strings.Join(f.values, "\n"), listedPaths)
			e.Files = append(e.Files, paths...)
			for ; gates < len(e.Gates); gates++ {
				e.Gates[gates].Files = paths
			}
		case "decision":
			decisions = append(decisions, f)
		case "decided_by":
			e.DecidedBy = decodeFilled(f.text())
		case "decided_at":
			e.DecidedAt = decodeFilled(f.text())
		}
	}
	if gates == 0 { // files: stood above gate:
		for i := range e.Gates {
			e.Gates[i].Files = e.Files
		}
	}
	e.Decision, e.Asked, e.Decided = Pending, asked.String(), decided.String()
	switch {
	case e.ID == "":
		e.Line = cmp.Or(e.fields[0].line.number, e.Line)
		d.fail(e.Line, "this entry has no id; put a heading such as \"## E001\" above it")
	case len(decisions) == 0:
		d.fail(e.Line, "%s has no decision; add the line \"- decision: pending\"", e.ID)
	case len(decisions) > 1:
		d.fail(decisions[1].line.number, "%s has a second decision; keep one, or give this entry its own heading", e.ID)
	default:
		e.DecisionText = decisions[0].text()
		e.readDecision()
		if _, note, ok := strings.Cut(e.DecisionText, " — "); ok {
			e.Note = decode(note)
		}
	}
}

// lastLine is the number of the line on which the entry's last field ends.
func (e *entry) lastLine() int {
	if len(e.fields) == 0 {
		return e.Line
	}
	return e.fields[len(e.fields)-1].lastLine
}

func (e *entry) lines(d *document) string {
	var text strings.Builder
	for _, l := range d.lines[max(e.Line-1, 0):e.lastLine()] {
		text.WriteString(l.raw + "\n")
	}
	return text.String()
}

func gateNames(list string) []string {
	var names []string
	for _, item := range splitList(strings.ReplaceAll(list, " + ", ",")) {
		item, _ = cutNote(item)
		if name := unadorned(filled(item)); name != "" {
			names = append(names, name)
		}
	}
	return names
}
