package escalation

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"planhooks/stdlib/anyof"
	"planhooks/stdlib/internal/pathlist"
	"planhooks/stdlib/markdown"
)

const entryKeys = "raised_by date trigger question context options evidence gate gates files default_if_no_response" +
	" " + decisionKeys

// decisionKeys are the fields that deciding writes.
const decisionKeys = "decision decided_by decided_at branch previously"

// A parsedEntry is an entry with the fields that it was read from.
type parsedEntry struct {
	Entry
	heading string
	level   int
	fields  []field
}

type field struct {
	key      string
	values   []string // what follows the colon, then each line that continues it
	line     markdown.Line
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
			if _, bulleted := markdown.CutBullet(f.values[i]); !bulleted && optionLetter(f.values[i]) == "" {
				continue
			}
		}
		if item, _ := markdown.CutBullet(strings.TrimSpace(strings.Join(f.values[start:i], " "))); item != "" {
			items = append(items, decode(item))
		}
		start = i
	}
	return items
}

func (e *parsedEntry) field(key string) (field, bool) {
	if at := slices.IndexFunc(e.fields, func(f field) bool { return f.key == key }); at >= 0 {
		return e.fields[at], true
	}
	return field{}, false
}

// Parse reads an ESCALATIONS.md. An entry that cannot be understood is pending.
func Parse(name string, data []byte) ([]Entry, error) {
	entries, d := readEntries(name, data)
	var escalations []Entry
	for _, e := range entries {
		escalations = append(escalations, e.Entry)
	}
	return escalations, d.Err
}

func readEntries(name string, data []byte) ([]*parsedEntry, *markdown.Document) {
	d := markdown.Scan(name, data, markdown.Options{})
	d.FailIfHidden("entries", func(text string) bool { return entryID(text) != "" })
	d.FailIfOpenAtEnd("the next entry")
	var entries []*parsedEntry
	firstLine := map[int]int{}
	for _, e := range splitEntries(d) {
		if e.isTemplate() || e.ID == "" && !e.looksLikeEntry() {
			continue
		}
		e.interpret(d)
		number := idNumber(e.ID)
		if line, seen := firstLine[number]; seen && e.ID != "" {
			d.Fail(e.Line, "%s is already on line %d; give each entry its own id", e.ID, line)
		}
		firstLine[number] = e.Line
		entries = append(entries, e)
	}
	return entries, d
}

// splitEntries gathers the fields under each heading, with or without an id.
func splitEntries(d *markdown.Document) []*parsedEntry {
	e := &parsedEntry{}
	entries := []*parsedEntry{e}
	for _, l := range d.Lines {
		if l.Kind != markdown.Visible || l.Text == "" {
			continue
		}
		if level, title := l.Heading(); level == 0 {
			e.addLine(l)
		} else if id := entryID(l.Text); id != "" || e.ID == "" || level <= e.level {
			e = &parsedEntry{Entry: Entry{ID: id, Line: l.Number}, heading: title, level: level}
			entries = append(entries, e)
		}
	}
	return entries
}

func (e *parsedEntry) addLine(l markdown.Line) {
	key, value, isField := markdown.CutField(l.Text)
	_, bulleted := markdown.CutBullet(l.Text)
	if len(e.fields) > 0 {
		last := &e.fields[len(e.fields)-1]
		known := anyof.Word(key, entryKeys)
		nested := l.Indent > last.line.Indent && (!known || !bulleted && last.bulleted)
		option := last.key == "options" && !known && optionLetter(l.Text) != ""
		wrapped := !isField && l.Number == last.lastLine+1 && l.Text != "---"
		if nested || option || wrapped {
			last.values, last.lastLine = append(last.values, l.Text), l.Number
			return
		}
	}
	if isField && (bulleted || anyof.Word(key, entryKeys)) {
		e.fields = append(e.fields, field{key: key, values: []string{value}, line: l, lastLine: l.Number, bulleted: bulleted})
	}
}

// entryID returns the id of a heading such as "## E001 — title".
func entryID(text string) string {
	level, title := markdown.CutHeading(text)
	title = strings.TrimLeft(title, "*_`[")
	if level == 0 || !markdown.HasPrefixFold(title, "E") {
		return ""
	}
	const maxDigits = 9
	number := strings.TrimPrefix(title[1:], "-")
	rest := strings.TrimLeft(number, markdown.Digits)
	if width := len(number) - len(rest); width == 0 || width > maxDigits || rest != "" && markdown.IsLetter(rest[0]) {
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

func (e *parsedEntry) isTemplate() bool {
	question, _ := e.field("question")
	trigger, _ := e.field("trigger")
	blank := func(text string) bool { return !strings.HasPrefix(text, "`") && markdown.IsPlaceholder(text) }
	return blank(question.text()) && (trigger.text() == "" || blank(trigger.text()) || strings.Contains(trigger.text(), "|"))
}

// looksLikeEntry tells an entry that lacks its id from a preamble that speaks of decisions.
func (e *parsedEntry) looksLikeEntry() bool {
	decision, decided := e.field("decision")
	_, asked := e.field("question")
	return asked || decided && (decision.bulleted || strings.EqualFold(decision.text(), string(Pending)))
}

func (e *parsedEntry) interpret(d *markdown.Document) {
	e.Path = d.Path
	e.Text = e.lines(d)
	var asked, decided strings.Builder
	var decisions []field
	gates := 0 // how many of e.Gates have their files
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
			paths := decodeList(strings.Join(f.values, "\n"), pathlist.Listed)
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
		e.Line = cmp.Or(e.fields[0].line.Number, e.Line)
		d.Fail(e.Line, "this entry has no id; put a heading such as \"## E001\" above it")
	case len(decisions) == 0:
		d.Fail(e.Line, "%s has no decision; add the line \"- decision: pending\"", e.ID)
	case len(decisions) > 1:
		d.Fail(decisions[1].line.Number, "%s has a second decision; keep one, or give this entry its own heading", e.ID)
	default:
		e.DecisionText = decisions[0].text()
		e.readDecision()
		if _, note, ok := strings.Cut(e.DecisionText, " — "); ok {
			e.Note = decode(note)
		}
	}
}

// lastLine is the number of the line on which the entry's last field ends.
func (e *parsedEntry) lastLine() int {
	if len(e.fields) == 0 {
		return e.Line
	}
	return e.fields[len(e.fields)-1].lastLine
}

func (e *parsedEntry) lines(d *markdown.Document) string {
	var text strings.Builder
	for _, l := range d.Lines[max(e.Line-1, 0):e.lastLine()] {
		text.WriteString(l.Raw + "\n")
	}
	return text.String()
}

func gateNames(list string) []string {
	var names []string
	for _, item := range pathlist.Split(strings.ReplaceAll(list, " + ", ",")) {
		item, _ = pathlist.CutNote(item)
		if name := markdown.TrimMarks(markdown.UnlessPlaceholder(item)); name != "" {
			names = append(names, name)
		}
	}
	return names
}
