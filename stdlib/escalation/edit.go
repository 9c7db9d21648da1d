package escalation

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"planhooks/stdlib/files"
	"planhooks/stdlib/markdown"
	"planhooks/stdlib/plan"
	"planhooks/stdlib/spelling"
)

// Request describes the entry that Open adds.
type Request struct {
	Gates    []Gate
	Evidence []string
	Question string // optional
	Context  string // optional
	Branch   string // optional
	At       time.Time
	Separate bool // add an entry even if a pending one names the gates
}

// Add notes that a file trips a gate.
func (r *Request) Add(hit Hit) {
	at := slices.IndexFunc(r.Gates, func(g Gate) bool { return g.Name == hit.Gate })
	if at < 0 {
		at, r.Gates = len(r.Gates), append(r.Gates, Gate{Name: hit.Gate})
	}
	if gate := &r.Gates[at]; len(gate.Files) == 0 || gate.Files[len(gate.Files)-1] != hit.Path {
		gate.Files = append(gate.Files, hit.Path)
	}
	place, evidence := hit.Path, hit.Evidence
	if hit.Line > 0 {
		place += ":" + strconv.Itoa(hit.Line)
	}
	if hit.Name != "" && !hasWord(evidence, hit.Name) { // narrow covers the dependencies that the entry names
		evidence = hit.Name + ": " + evidence
	}
	r.Evidence = append(r.Evidence, fmt.Sprintf("%s: %s (%s)", hit.Gate, place, evidence))
}

// Open appends one pending entry to the bytes of a spec's ESCALATIONS.md, which may be empty.
// If pending entries already cover every gate, it returns old and the id of the first.
func Open(old []byte, slug string, request Request) (updated []byte, id string, err error) {
	if len(request.Gates) == 0 {
		return nil, "", errors.New("an escalation needs at least one gate")
	}
	name := plan.SpecsFolder + "/" + slug + "/" + File
	entries, d := readEntries(name, old)
	if d.Err != nil {
		return nil, "", d.Err
	}
	var gates []Gate
	for _, gate := range request.Gates {
		at := slices.IndexFunc(entries, func(e *parsedEntry) bool { return e.NamesGate(gate.Name) && e.Decision == Pending })
		if at < 0 || request.Separate {
			gates = append(gates, gate)
		} else {
			id = cmp.Or(id, entries[at].ID)
		}
	}
	if len(gates) == 0 {
		return old, id, nil
	}
	request.Gates = gates

	last := 0
	for _, l := range d.Lines { // an id in a comment or a template is taken too
		last = max(last, idNumber(entryID(l.Text)))
	}
	id = fmt.Sprintf("E%03d", last+1)
	updated = appendEntry(old, slug, request.entry(id))
	if err := confirm(name, updated, id, Pending); err != nil {
		return nil, "", err
	}
	return updated, id, nil
}

func appendEntry(old []byte, slug, text string) []byte {
	lead := "\n"
	switch {
	case files.Text(old) == "":
		lead = "# " + encode(slug) + " — Escalations\n\n"
	case !bytes.HasSuffix(old, []byte("\n")):
		lead = "\n\n"
	}
	return slices.Concat(old, []byte(strings.ReplaceAll(lead+text, "\n", lineEnd(old))))
}

// Restore puts a lost entry back into the bytes of its file, in place of any that has taken its id.
func Restore(old []byte, slug string, lost *Entry) []byte {
	entries, _ := readEntries(lost.Path, old)
	e, lines := findEntry(entries, lost.ID), strings.SplitAfter(string(old), "\n")
	if e == nil || e.lastLine() > len(lines) {
		return appendEntry(old, slug, lost.Text)
	}
	return []byte(strings.Join(slices.Replace(lines, e.Line-1, e.lastLine(), strings.ReplaceAll(lost.Text, "\n", lineEnd(old))), ""))
}

// OpenedBy stands in the raised_by field of the entries that Open writes.
const OpenedBy = "planhooks"

func (r Request) entry(id string) string {
	var b strings.Builder
	fmt.Fprintf(&b, "## %s\n\n- raised_by: %s\n- date: %s\n", id, OpenedBy, r.At.Format(time.DateOnly))
	if r.Branch != "" {
		fmt.Fprintf(&b, "- branch: %s\n", encode(r.Branch))
	}
	b.WriteString("- trigger: hard-gate\n")
	for _, gate := range r.Gates {
		fmt.Fprintf(&b, "- gate: %s\n- files: %s\n", encodeGate(gate.Name), cmp.Or(codeList(gate.Files), "none"))
	}
	if len(r.Evidence) > 0 {
		b.WriteString("- evidence:\n")
	}
	for _, evidence := range r.Evidence {
		fmt.Fprintf(&b, "  - %s\n", code(evidence))
	}
	fmt.Fprintf(&b, "- question: %s\n", encode(cmp.Or(r.Question, "This change trips a hard gate. May it go ahead?")))
	if r.Context != "" {
		fmt.Fprintf(&b, "- context: %s\n", encode(r.Context))
	}
	b.WriteString(`- options:
  - approve — go ahead, in the high-risk lane
  - narrow — keep the lane, and lift the gate for the listed files only
  - reject — commits that trip the gate stay denied
- default_if_no_response: BLOCK
- decision: pending
- decided_by: <name>
- decided_at: <YYYY-MM-DD>
`)
	return b.String()
}

func encodeGate(name string) string {
	if name == "" || strings.ContainsFunc(name, func(r rune) bool { return !markdown.IsWordRune(r) && r != '-' && r != '/' }) {
		return code(name)
	}
	return name
}

func lineEnd(data []byte) string {
	if bytes.Contains(data, []byte("\r\n")) {
		return "\r\n"
	}
	return "\n"
}

// confirm reads an edit back, so that a file that would mean something else is never written.
func confirm(name string, updated []byte, id string, want Decision) error {
	entries, d := readEntries(name, updated)
	if d.Err != nil {
		return d.Err
	}
	if e := findEntry(entries, id); e == nil || e.Decision != want {
		return fmt.Errorf("%s: cannot record %s as %s; edit the file by hand", name, id, want)
	}
	return nil
}

func findEntry(entries []*parsedEntry, id string) *parsedEntry {
	for _, e := range entries {
		if e.Is(id) {
			return e
		}
	}
	return nil
}

// Response is what Decide records.
type Response struct {
	Choice   string // approve, narrow, reject, withdrawn or an option's letter
	Note, By string
	Branch   string // whose work a decision on a hard gate covers; optional
	At       time.Time
}

// decisionOf gives the decision that a choice stands for, and the choice as it is written.
func (e *Entry) decisionOf(choice string) (decision Decision, written string, err error) {
	words := []string{string(Approve), string(Narrow), string(Reject), string(Withdrawn)}
	if word, ok := spelling.Canonical(choice, words); ok {
		return Decision(word), word, nil
	} else if option, ok := e.Option(choice); ok {
		return option.Decision(), option.Letter, nil
	}
	return "", "", fmt.Errorf("%s: %w", e.ID, spelling.Unknown("decision", choice, e.Choices()))
}

// Decide records a decision in the bytes of an ESCALATIONS.md.
// An earlier answer is kept in a "previously" field.
func Decide(old []byte, id string, response Response) ([]byte, error) {
	entries, d := readEntries(File, old)
	e := findEntry(entries, id)
	lines := strings.SplitAfter(string(old), "\n")
	switch {
	case d.Err != nil:
		return nil, d.Err
	case e == nil:
		return nil, fmt.Errorf("%s has no entry %s; planhooks status lists the pending ones", File, id)
	case len(lines) != len(d.Lines) || bytes.IndexByte(old, 0) >= 0:
		return nil, fmt.Errorf("%s cannot be edited as it is saved; save it as UTF-8 with LF or CRLF line ends", File)
	}

	decision, answer, err := e.decisionOf(response.Choice)
	if err != nil {
		return nil, err
	}
	if response.Note != "" {
		answer += " — " + encode(response.Note)
	}
	records := [][2]string{{"decided_by", encode(response.By)}, {"decided_at", response.At.Format(time.DateOnly)}}
	if response.Branch != "" && e.IsHardGate() {
		records = append(records, [2]string{"branch", encode(response.Branch)})
	}
	own, _ := e.field("decision")
	newLine := lineEnd(old) + own.line.Raw[:len(own.line.Raw)-len(strings.TrimLeft(own.line.Raw, markdown.Spaces))]
	replacement := []string{"- decision: " + answer}
	for _, record := range records {
		text := strings.TrimSpace("- " + record[0] + ": " + record[1])
		if f, exists := e.field(record[0]); exists {
			replaceField(lines, f, text)
		} else {
			replacement = append(replacement, text)
		}
	}
	if earlier := markdown.TrimMarks(e.DecisionText); earlier != "" && !strings.EqualFold(earlier, string(Pending)) {
		replacement = append(replacement, "- previously: "+code(strings.TrimSpace(own.values[0]+" "+e.DecidedBy+" "+e.DecidedAt)))
	}
	replaceField(lines, own, strings.Join(replacement, newLine))

	updated := []byte(strings.Join(lines, ""))
	if err := confirm(File, updated, id, decision); err != nil {
		return nil, err
	}
	return updated, nil
}

// replaceField swaps a field's first line, keeping its indent, a trailing comment and the line end.
func replaceField(lines []string, f field, text string) {
	raw := lines[f.line.Number-1]
	before, after, found := strings.Cut(raw, f.line.Text)
	if !found { // a comment stood in the middle
		before, after = "", raw[len(strings.TrimRight(raw, "\r\n")):]
	}
	lines[f.line.Number-1] = before + text + after
}
