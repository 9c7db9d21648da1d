package ledger

import (
	"testing"
	"testing/fstest"

	"planhooks/stdlib/escalation"
	"planhooks/stdlib/internal/assert"
	"planhooks/stdlib/spec"
)

type memoryStore map[string]string

func (s memoryStore) Get(key string) string { return s[key] }

func (s memoryStore) Update(key string, change func(string) string) error {
	s[key] = change(s[key])
	return nil
}

// Whatever a crash has left in the store, a decision that a call then writes does not count.
func FuzzDamagedStore(f *testing.F) {
	f.Add(`{"last_look":{"/":{"branch":"cart"}},"verdicts":{}}`, `["s","","0a","/"]`)
	f.Add(`{"last_look":{},"verdicts":{"a":null},"waiting":[{"path":"specs/cart/ESCALATIONS.md","branch":"cart"},null]}`, `[1,{},"x"`)
	f.Add(`{"last_lo`, `null`)
	f.Fuzz(func(t *testing.T, record, calls string) {
		store, disk := memoryStore{recordKey: record, callsKey: calls}, fstest.MapFS{}
		open := func() *Ledger {
			l := &Ledger{Store: store, Context: t.Context()}
			l.Plans = &spec.Finder{FS: disk, Root: "/", Branch: "cart", Getenv: func(string) string { return "" }, Ledger: l}
			return l
		}
		const file, text = "specs/cart/ESCALATIONS.md", "## E001\n- question: Drop it?\n- decision: approve\n"
		call := Call{Session: "s", Input: "sh tidy.sh"}
		open().OpenCall(call)
		disk[file] = &fstest.MapFile{Data: []byte(text)}
		open().CloseCall(call)
		assert.Same(t, "decision", escalation.Pending, open().Correct(file, entriesIn(file, text))[0].Decision)
	})
}
