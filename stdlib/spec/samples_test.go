package spec

import (
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"

	"planhooks/stdlib/escalation"
	"planhooks/stdlib/files"
	"planhooks/stdlib/internal/assert"
	"planhooks/stdlib/plan"
)

type planFacts struct {
	Format   plan.Format
	Status   plan.Status
	Tasks    int      `json:"task_count"`
	Done     int      `json:"done_count"`
	IDs      []string `json:"task_ids"`
	DoneIDs  []string `json:"done_ids"`
	Optional []string `json:"optional_ids"`
	Files    []string
}

type summaryFacts struct {
	Lane       plan.Lane
	Confidence string
	Flags      []string
	VerifyRows int `json:"verify_rows"`
}

type escalationFacts struct {
	IDs     []string
	Pending []string `json:"pending_ids"`
}

type facts struct {
	Plans       map[string]planFacts
	Summaries   map[string]summaryFacts
	Escalations map[string]escalationFacts
}

func samples(save func(string) string) fstest.MapFS {
	disk, saved := os.DirFS("testdata/samples"), fstest.MapFS{}
	assert.Must(0, fs.WalkDir(disk, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			saved[name] = &fstest.MapFile{Data: []byte(save(files.Text(assert.Must(fs.ReadFile(disk, name)))))}
		}
		return err
	}))
	return saved
}

func factsOf(w *Finder) facts {
	all := facts{map[string]planFacts{}, map[string]summaryFacts{}, map[string]escalationFacts{}}
	for _, s := range assert.Must(w.All()) {
		if p := assert.Must(s.Plan()); p != nil {
			f := planFacts{Format: p.Format, Status: p.Status, Tasks: len(p.Tasks), Done: p.DoneCount(), Files: p.Files}
			for _, task := range p.Tasks {
				f.IDs = append(f.IDs, task.ID)
				if task.Done {
					f.DoneIDs = append(f.DoneIDs, task.ID)
				}
				if task.Optional {
					f.Optional = append(f.Optional, task.ID)
				}
			}
			all.Plans[p.Path] = f
		}
		if summary := assert.Must(s.Summary()); summary != nil {
			all.Summaries[summary.Path] = summaryFacts{summary.Lane, summary.Confidence, summary.Flags, summary.VerifyRows}
		}
		for _, e := range assert.Must(s.Escalations()) {
			f := all.Escalations[e.Path]
			if f.IDs = append(f.IDs, e.ID); e.Decision == escalation.Pending {
				f.Pending = append(f.Pending, e.ID)
			}
			all.Escalations[e.Path] = f
		}
	}
	return all
}

func TestSamplesHoweverTheyAreSaved(t *testing.T) {
	var want facts
	assert.Must(0, json.Unmarshal(assert.Must(os.ReadFile("testdata/expected.json")), &want))
	var shouted []string
	for _, word := range []string{
		"status: ", "active", "shipped", "Lane", "high-risk", "Task ", "Files:", "decision", "pending",
		"<task id", "</task>", "files>", "action>", "Status Log", "Verify", "Flags", "Modify", "Reference:", "Wave ",
	} {
		shouted = append(shouted, word, strings.ToUpper(word))
	}
	for name, save := range map[string]func(string) string{
		"clean":            func(s string) string { return s },
		"BOM and CRLF":     func(s string) string { return "\uFEFF" + strings.ReplaceAll(s, "\n", "\r\n") },
		"trailing spaces":  func(s string) string { return strings.ReplaceAll(s, "\n", " \t\n") },
		"leading space":    func(s string) string { return " " + strings.ReplaceAll(s, "\n", "\n ") },
		"blank first line": func(s string) string { return "\n" + s },
		"no last newline":  strings.TrimSpace,
		"upper case":       strings.NewReplacer(shouted...).Replace,
		"other bold":       strings.NewReplacer(":**", "**:", "\n- ", "\n* ").Replace,
		"plain dashes":     strings.NewReplacer("—", "-", "–", "-").Replace,
	} {
		t.Run(name, func(t *testing.T) {
			got := factsOf(&Finder{FS: samples(save)})
			assert.Same(t, "facts", want, got)
			if diff := cmp.Diff(want.Summaries, got.Summaries); diff != "" {
				t.Errorf("missing flags differ from none:\n%s", diff)
			}
		})
	}
}

func TestOverviewTicksCountWithoutALog(t *testing.T) {
	const name = "specs/gh-42-credit-notes/PLAN.md"
	var want struct {
		Plans map[string]struct {
			Ticked []string `json:"ticked_ids"`
		}
	}
	assert.Must(0, json.Unmarshal(assert.Must(os.ReadFile("testdata/expected.json")), &want))
	got := factsOf(&Finder{FS: samples(strings.NewReplacer("Status Log", "Notes").Replace)})
	assert.Same(t, "done", want.Plans[name].Ticked, got.Plans[name].DoneIDs)
}

func TestSampleDetails(t *testing.T) {
	w := &Finder{FS: os.DirFS("testdata/samples")}
	notes := assert.Must(assert.Must(w.Spec("gh-42-credit-notes")).Plan())
	assert.Same(t, "header", []string{"Credit notes", "2.1b"}, []string{notes.Title, notes.NextOpen().ID})
	assert.Same(t, "Markdown task", plan.Task{
		ID: "1.1", Title: "Credit note table", Wave: "1", Files: []string{"migrations/0007_credit_notes.sql", "internal/credit/note.go"},
		DeclaresFiles: true, Checks: []string{"go test ./internal/credit -run TestNote"},
		Done: true, Line: 60,
	}, notes.Tasks[0])
	footer := assert.Must(assert.Must(w.Spec("pdf-footer")).Plan())
	assert.Same(t, "XML task", plan.Task{
		ID: "1.2", Title: "Reference PDFs", Wave: "1", Files: []string{"internal/pdf/testdata/one-page/", "internal/pdf/testdata/three-pages/"},
		DeclaresFiles: true, Checks: []string{"go test ./internal/pdf -run TestGolden"},
		Done: true, Line: 34,
	}, footer.Tasks[1])
}

func FuzzReaders(f *testing.F) {
	for _, file := range samples(strings.TrimSpace) {
		f.Add(file.Data)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		_, summaryErr := plan.ParseSummary("SUMMARY.md", data)
		_, escalationsErr := escalation.Parse("ESCALATIONS.md", data)
		faults := []error{summaryErr, escalationsErr}
		for _, name := range []string{"specs/a/PLAN.md", "specs/a/tasks.md", ".kiro/specs/a/tasks.md", "docs/plans/a.md"} {
			p, err := plan.Parse(name, data)
			faults = append(faults, err)
			if p.Covers("a/b.go"); !slices.IsSorted(p.Files) {
				t.Errorf("unsorted files %q", p.Files)
			}
			if status := plan.InactiveStatus(data); status != "" && p.Status == plan.Active {
				t.Errorf("the head says %s of an active plan", status)
			}
		}
		for _, err := range faults {
			if fault, ok := errors.AsType[*files.Error](err); err != nil && (!ok || fault.Line < 1) {
				t.Errorf("fault without a line: %v", err)
			}
		}
	})
}
