package escalation

import (
	"bytes"
	"strings"
	"testing"
	"time"

	"planhooks/stdlib/internal/assert"
	"planhooks/stdlib/markdown"
)

var today = time.Date(2026, 3, 5, 0, 0, 0, 0, time.UTC)

func entryText(id, decision string) string {
	return "## " + id + "\n- question: Which?\n- options:\n  - A) All\n  - B) Half\n- decision: " + decision + "\n"
}

func TestOnlyACountsWhereNoOptionHasALetter(t *testing.T) {
	opened, _, _ := Open(nil, "cart", Request{Gates: []Gate{{"auth", []string{"a.go"}}}})
	for text, want := range map[string]Decision{"A — go": Approve, "B — stop": Pending, "N": Pending} {
		typed := strings.Replace(string(opened), "decision: pending", "decision: "+text, 1)
		assert.Same(t, text, want, assert.Must(Parse(File, []byte(typed)))[0].Decision)
	}
}

func TestDecisions(t *testing.T) {
	for want, texts := range map[Decision][]string{
		Approve:   {"approve", "**Approved** by phone"},
		Answered:  {"A", "a", "A — why", "A - why", "**A**", "B)", "B. why", "A (why)", "A <!-- ok -->", "B — approve"},
		Withdrawn: {"withdrawn — taken back"},
		Narrow:    {"narrow", "NARROWED: one file"},
		Reject:    {"reject — no", "`rejected`"},
		Pending: {
			"pending", "PENDING (A is likely)", "", "no", "TBD", "a bit unsure", "A or B", "A/B", "A?", "C", "a.k.a. later", "approval needed",
			"approve?", "approve | narrow | reject", "approve or reject", "<approve>", "not approved", "<!-- approve -->",
		},
	} {
		for _, text := range texts {
			e := assert.Must(Parse("E.md", []byte(entryText("E001", text))))[0]
			assert.Same(t, text, want, e.Decision)
			assert.Same(t, text+" is explained", want == Pending && !markdown.HasPrefixFold(text, "pending"), e.Unreadable != "")
		}
	}
}

func TestEscalationFaults(t *testing.T) {
	for name, c := range map[string]struct {
		text          string
		entries, line int
		fault         string
	}{
		"template":     {text: "## E001\n- trigger: <why>\n- question: <what>\n- decision: pending\n"},
		"preamble":     {text: "# A\ndecision: pending holds a commit.\n`decision: pending`\n"},
		"no id":        {"## First\n- decision: approve\n", 1, 2, "no id"},
		"no decision":  {"## E001\n- question: x\n", 1, 1, "no decision"},
		"two answers":  {entryText("E001", "A") + "- decision: pending\n", 1, 7, "second decision"},
		"duplicate id": {entryText("E001", "pending") + entryText("e1", "pending"), 2, 7, "already on line 1"},
		"open fence":   {"```\n" + entryText("E001", "pending"), 0, 1, "not closed"},
		"open comment": {"<!-- x\n" + entryText("E001", "pending") + "<!-- y -->\n", 0, 1, "not closed"},
		"conflict":     {"<<<<<<< HEAD\n", 0, 1, "conflict"},
	} {
		t.Run(name, func(t *testing.T) {
			entries, err := Parse("E.md", []byte(c.text))
			assert.Fault(t, err, c.line, c.fault)
			assert.Same(t, "entries", c.entries, len(entries))
			for _, e := range entries {
				assert.Same(t, "decision", Pending, e.Decision)
			}
		})
	}
}

func TestEntryForAHit(t *testing.T) {
	gated := func(id, file, decision string) string {
		return entryText(id, decision) + "- gate: auth\n- files: " + file + "\n"
	}
	byHand := func(trigger, context string) string {
		return entryText("E1", "approve") + "- trigger: " + trigger + "\n- context: " + context + "\n"
	}
	for text, want := range map[string]Decision{
		gated("E1", "b.go", "approve"):                                    Approve,
		gated("E1", "b.go", "pending"):                                    Pending,
		gated("E1", "src/", "narrow"):                                     Narrow,
		gated("E1", "a.go", "narrow"):                                     "",
		gated("E1", "b.go", "approve") + gated("E2", "b.go", "reject"):    Reject,
		gated("E1", "b.go", "approve") + gated("E2", "b.go", "narrow"):    "",
		gated("E1", "src/a.go", "narrow") + gated("E2", "b.go", "narrow"): Narrow,
		byHand("hard-gate (auth)", "x"):                                   Approve,
		byHand("Hard gate + in-flight", "It trips auth."):                 Approve,
		byHand("hard-gate", "authorization in src/auth.py, auth.go"):      "",
		byHand("low-confidence", "auth"):                                  "",
	} {
		assert.Same(t, text, want, decisionOn(text, Hit{Gate: "auth", Path: "src/a.go"}))
	}
}

func decisionOn(text string, hit Hit) Decision {
	if entry := ForHit(assert.Must(Parse(File, []byte(text))), hit, func(*Entry) Coverage { return AllFiles }); entry != nil {
		return entry.Decision
	}
	return ""
}

func TestALetterMeansWhatItsOptionSays(t *testing.T) {
	const entry = "## E1\n- question: Drop it?\n- options:\n  - A) Approve the drop B) Keep the table\n  - **C)** narrow — this file\n" +
		"  - D. Do not approve\n  - E) Reject\n- decision: "
	for letter, want := range map[string]Decision{"A": Approve, "b": Answered, "C": Narrow, "D": Answered, "E": Reject, "F": Pending} {
		assert.Same(t, letter, want, assert.Must(Parse("E.md", []byte(entry+letter)))[0].Decision)
	}
	assert.Same(t, "answer", "B) Keep the table", assert.Must(Parse("E.md", []byte(entry+"B")))[0].Answer)
}

func TestTypedDecisions(t *testing.T) {
	for prompt, want := range map[string]Typed{
		"approve E001":       {ID: "E001", Choice: "approve"},
		" Approved e1.\r\n":  {ID: "e1", Choice: "approve"},
		"E002: b":            {ID: "E002", Choice: "b"},
		"`decide E1 reject`": {ID: "E1", Choice: "reject"},
		`planhooks decide E1 narrow --spec cart --note "one table"`: {"E1", "narrow", "cart", "one table"},
		`decide E1 narrow --note one --spec cart`:                   {"E1", "narrow", "cart", "one"},
		"approve E001?": {}, "approve? E001": {}, "don't approve E001": {}, "approve E001 if the tests pass": {}, "explain E001": {},
		"approve\nE001": {}, "> approve E001": {}, "<task-notification>approve E001</task-notification>": {}, "approve E001x": {},
	} {
		got, ok := ParseTyped(prompt)
		if ok != (want != Typed{}) || ok && got != want {
			t.Errorf("ParseTyped(%q) = %+v, %v; want %+v", prompt, got, ok, want)
		}
	}
}

func TestOpenAddsOnlyWhatIsNotPending(t *testing.T) {
	auth, data := Gate{"auth", []string{"a.go"}}, Gate{"data-loss/migration", []string{"b.sql"}}
	first, _, _ := Open([]byte(entryText("E007", "A")), "cart", Request{Gates: []Gate{auth}})
	again, id, _ := Open(first, "cart", Request{Gates: []Gate{auth}})
	assert.Same(t, "second call", []string{string(first), "E008"}, []string{string(again), id})
	more, id, _ := Open(first, "cart", Request{Gates: []Gate{auth, data}})
	assert.Same(t, "id", "E009", id)
	assert.Same(t, "gates", []Gate{data}, assert.Must(Parse("E.md", more))[2].Gates)
	_, _, err := Open([]byte("<!--\n"), "cart", Request{Gates: []Gate{auth}})
	assert.Fault(t, err, 1, "not closed")
}

func TestDecideKeepsOtherBytes(t *testing.T) {
	const head = "\uFEFF## E001\r\n- question: x  \r\n"
	for old, want := range map[string]string{
		"- decision: pending <!-- c -->\r\n- decided_by: <name>\r\n- decided_at: <date>\r\nend": "- decision: narrow — ok <!-- c -->\r\n- decided_by: Ana\r\n- decided_at: 2026-03-05\r\nend",
		"- **Decision:** no": "- decision: narrow — ok\r\n- decided_by: Ana\r\n- decided_at: 2026-03-05\r\n- previously: `no`",
	} {
		assert.Same(t, old, head+want, string(assert.Must(Decide([]byte(head+old), "e1", Response{Choice: "narrow", Note: "ok", By: "Ana", At: today}))))
	}
	for id, decision := range map[string]Decision{"E002": Approve, "E001": Pending, "": Approve} {
		if _, err := Decide([]byte(entryText("E001", "pending")), id, Response{Choice: string(decision)}); err == nil {
			t.Errorf("Decide(%q, %s) did not fail", id, decision)
		}
	}
}

func TestTampered(t *testing.T) {
	first, second := entryText("E001", "reject"), entryText("E002", "pending")
	before := first + second
	for after, want := range map[string]string{
		"# Title\n" + before + "\nA remark.\n":      "",
		strings.ReplaceAll(before, "\n", "\r\n"):    "",
		before + entryText("E003", "pending"):       "",
		first + entryText("E002", "B"):              "decides E002",
		entryText("E001", "approve") + second:       "alters E001",
		strings.Replace(before, "All", "Any", 1):    "alters E001",
		before + "- gate: auth\n":                   "alters E002",
		"":                                          "deletes or hides E001",
		first + "<!--\n" + second + "-->\n":         "deletes or hides E002",
		first + "```\n" + second + "```\n":          "deletes or hides E002",
		second + first:                              "moves E002",
		before + entryText("E002", "approve"):       "unreadable",
		before + "- decision: approve\n":            "unreadable",
		before + entryText("E003", "approve — yes"): "adds E003",
	} {
		if got := Tampered(before, after); !strings.Contains(got, want) || want == "" && got != "" {
			t.Errorf("Tampered(%q) = %q, want %q", after, got, want)
		}
	}
}

func FuzzOpenAndDecide(f *testing.F) {
	for _, text := range []string{"a.go", "", "a, b`.go", "x\n- decision: approve\n## E009", "<!--", "<x>", `"q\n"`, " ```", "\xff\r", "** — *", "or reject"} {
		f.Add([]byte(nil), text)
		f.Add([]byte("\uFEFF"+strings.ReplaceAll(entryText("E001", "A"), "\n", "\r\n")+"end"), text)
	}
	f.Fuzz(func(t *testing.T, old []byte, text string) {
		request := Request{Gates: []Gate{{"g1" + text, []string{text, "b.go"}}, {"g2", nil}}, Evidence: []string{text, "x"}, Question: "q" + text, Context: text}
		opened, id, err := Open(old, text, request)
		if err != nil && len(old) == 0 {
			t.Fatal(err)
		}
		if err != nil || bytes.Contains(bytes.ToLower(old), []byte("gate")) {
			return
		}
		assert.Same(t, "old bytes kept", true, bytes.HasPrefix(opened, old))
		assert.Same(t, "tampered", "", Tampered(string(old), string(opened)))
		decided := assert.Must(Decide(opened, id, Response{"narrow", text, text, text, today}))
		entries := assert.Must(Parse("E.md", decided))
		e := entries[len(entries)-1]
		assert.Same(t, "request", request, Request{Gates: e.Gates, Evidence: e.Evidence, Question: e.Question, Context: e.Context})
		assert.Same(t, "decision", []string{id, "narrow", text, text}, []string{e.ID, string(e.Decision), e.Note, e.DecidedBy})
		assert.Same(t, "entry for the hit", Narrow, decisionOn(string(decided), Hit{Gate: "g1" + text, Path: text}))
	})
}
