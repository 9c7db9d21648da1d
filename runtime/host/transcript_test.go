package host

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"planhooks/runtime/store"
)

func TestTurns(t *testing.T) {
	for _, c := range []struct {
		host          *Host
		prompt, other string
	}{
		{&claude, `{"type":"user","origin":{"kind":"human"}}`, `{"type":"user","turnOrigin":"human"}`},
		{&claude, `{"type":"user","turnOrigin":"sdk"}`, `{"type":"user","turnOrigin":"task_notification"}`},
		{
			&codex, `{"type":"event_msg","payload":{"type":"item_completed","item":{"type":"UserMessage"}}}`,
			`{"payload":{"type":"message","role":"user"}}`,
		},
		{&gemini, `{"type":"user","content":[{"text":"hello"}]}`, `{"type":"user","content":[{"functionResponse":{}}]}`},
		{&gemini, `{"type":"user","content":[{"text":"hello"}]}`, `{"type":"user","content":[{"text":"[more] Go on."}]}`},
		{&copilot, `{"type":"user.message"}`, `{"type":"assistant.message","data":{"content":"user.message"}}`},
	} {
		path := filepath.Join(t.TempDir(), "transcript.jsonl")
		ev, _ := c.host.Decode(parse(t, `{"transcript_path":`+strconv.Quote(path)+`}`))
		if _, known := ev.Turns(); known {
			t.Errorf("%s: counted a transcript that does not exist", c.host.Name)
		}
		long := `{"text":"` + strings.Repeat("x", 1<<20) + `"}`
		rows := []string{c.prompt, c.other, long, "not JSON", "", c.prompt + "\r", `{"torn`}
		if err := os.WriteFile(path, []byte(strings.Join(rows, "\n")), 0o600); err != nil {
			t.Fatal(err)
		}
		if turns, known := ev.Turns(); turns != 2 || !known {
			t.Errorf("%s: %d turns, known: %t; want 2", c.host.Name, turns, known)
		}
	}
}

// No transcript has more turns than lines, and none upsets the readers of plans and compactions.
func FuzzTranscript(f *testing.F) {
	f.Add(`{"type":"user","origin":{"kind":"human"},"content":[{"text":"Got it. Thanks for the additional context!"}]}` + "\n" + `{"type":"user.message"}`)
	f.Add(`{"payload":{"type":"user_message","role":"assistant","content":[{"text":"<proposed_plan>\na</proposed_plan>"}]}}`)
	path := filepath.Join(f.TempDir(), "transcript.jsonl")
	f.Fuzz(func(t *testing.T, text string) {
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		for _, opensTurn := range []func(row) bool{opensClaudeTurn, opensCodexTurn, opensGeminiTurn, opensCopilotTurn} {
			if turns, known := countTurns(path, opensTurn); !known || turns > strings.Count(text, "\n")+1 {
				t.Errorf("%d turns, known: %t", turns, known)
			}
		}
		lastCodexPlan(path)
		geminiCompacted(parse(t, `{"transcript_path":`+strconv.Quote(path)+`}`), store.OpenSession("", "", true))
	})
}
