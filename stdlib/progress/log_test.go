package progress

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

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
