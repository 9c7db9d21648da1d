package progress

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"planhooks/stdlib/checks"
	"planhooks/stdlib/files"
	"planhooks/stdlib/internal/assert"
)

type memoryLog struct{ text string }

func (l *memoryLog) Add(line string, _ func(string) string) error { l.text += line + "\n"; return nil }
func (l *memoryLog) Text() string                                 { return l.text }

type noValues struct{}

func (noValues) Get(string) string                        { return "" }
func (noValues) Update(string, func(string) string) error { return nil }

func TestFoldingKeepsTheAnswersAndBoundsTheLog(t *testing.T) {
	root, log := t.TempDir(), &memoryLog{}
	tracker := func() *Tracker {
		return &Tracker{Root: root, Code: files.Code, Log: log, Sessions: func(string) Values { return noValues{} }, Session: "s"}
	}
	run := func(line string) {
		steps := checks.Steps(line, ".")
		checks.Judge(steps, new(0), "")
		assert.Same(t, "error", nil, tracker().Record(Call{Steps: steps, MayWrite: true}))
	}
	for i := range 1500 {
		name := fmt.Sprintf("f%d.go", i%20)
		assert.Same(t, "error", nil, os.WriteFile(filepath.Join(root, name), fmt.Append(nil, i), 0o644))
		assert.Same(t, "error", nil, tracker().Record(Call{Written: []string{name}, ByTool: true}))
		run(fmt.Sprintf("go test -run T%d", i))
	}
	run("go vet ./...")
	for i := range 500 {
		run(fmt.Sprintf("grep -r word%d .", i))
	}
	log.text = fold("{torn\n" + log.text)

	ran := assert.Must(tracker().RanChecks(t.Context()))
	assert.Same(t, "current checks", 2, len(ran))
	assert.Same(t, "last check", "go vet ./... passed", ran[0].Command+" "+string(ran[0].Result))
	assert.Same(t, "lines", keptChecks+keptCommands+20*keptVersions, strings.Count(log.text, "\n"))
}

// Whatever a crash has left in the log, a check that is recorded afterwards counts.
func FuzzDamagedLog(f *testing.F) {
	f.Add(`{"at":5,"session":"s","acts":true,"edits":[{"path":"a.go","content":"x"}]}` + "\n" + `{"at":6,"steps":[{"key":"k","text":"make test","result":"pa`)
	f.Add("null\n[]\n{\"steps\":[null],\"edits\":[{}]}\n\x00")
	f.Fuzz(func(t *testing.T, damaged string) {
		log := &memoryLog{damaged + "\n"}
		tracker := &Tracker{Root: t.TempDir(), Code: files.Code, Log: log, Sessions: func(string) Values { return noValues{} }, Session: "s"}
		if entries := decodeLog(log.text); len(entries) > 0 && entries[len(entries)-1].At > time.Now().UnixNano() {
			t.Skip("an entry from the future outranks the new one")
		}
		assert.Same(t, "error", nil, tracker.Record(Call{Steps: checks.Steps("go vet ./...", ".")}))
		log.text = fold(log.text)
		assert.Same(t, "last check", "go vet ./...", assert.Must(tracker.RanChecks(t.Context()))[0].Command)
	})
}
