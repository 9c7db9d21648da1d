package spec

import (
	"fmt"
	"io/fs"
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"planhooks/stdlib/escalation"
	"planhooks/stdlib/files"
	"planhooks/stdlib/internal/assert"
	"planhooks/stdlib/plan"
)

const (
	specKitPointer = ".specify/feature.json"
	activeHeader   = "---\nstatus: active\n---\n"
	oneTask        = "### Task 1.1 — One\n- **Files:** a.go\n"
	shippedPlan    = "---\nstatus: shipped\n---\n" + oneTask
)

func entryText(decision string) string {
	return "## E1\n- question: Which?\n- options:\n  - A) All\n  - B) Half\n- decision: " + decision + "\n"
}

func tree(namesAndTexts ...string) fstest.MapFS {
	fsys := fstest.MapFS{}
	for i := 0; i < len(namesAndTexts); i += 2 {
		fsys[namesAndTexts[i]] = &fstest.MapFile{Data: []byte(namesAndTexts[i+1])}
	}
	return fsys
}

func slugs(specs []*Spec) string {
	var all []string
	for _, s := range specs {
		all = append(all, s.Slug)
	}
	return strings.Join(all, " ")
}

func TestCurrent(t *testing.T) {
	const guess = "gh-42-credit-notes (guessed)"
	fsys := samples(strings.TrimSpace)
	delete(fsys, specKitPointer)
	fsys["specs/models/user_spec.rb"] = &fstest.MapFile{}
	fsys["specs/2026-01-02/refunds/SUMMARY.md"] = &fstest.MapFile{}
	fsys["docs/plans/2026-01-01-notes.md"] = &fstest.MapFile{Data: []byte("# Notes")}
	for _, c := range []struct{ branch, env, changed, want string }{
		{branch: "feat/pdf-footer", want: "pdf-footer"},
		{branch: "ana/fix/PDF-footer", want: "pdf-footer"},
		{branch: "feat/credit-notes", want: "gh-42-credit-notes"},
		{branch: "late-fees", want: "lin-BILL-7-late-fees"},
		{branch: "003-other-words", want: "003-recurring-invoices"},
		{branch: "feat/vat-rates", want: "vat-rates"},
		{branch: "add-csv-export", want: "add-csv-export"},
		{branch: "feat/payment-matching", want: "payment-matching"},
		{branch: "feat/refunds", want: "2026-01-02/refunds"},
		{branch: "x", changed: "specs/2026-01-02/refunds/SUMMARY.md", want: "2026-01-02/refunds"},
		{branch: "x", env: "/repo/specs/003-recurring-invoices/", want: "003-recurring-invoices"},
		{branch: "feat/footer", changed: "a.go", want: guess},
		{branch: "feat/notes", changed: "docs/plans/2026-01-01-notes.md specs/models/user_spec.rb specs/STATE.md", want: guess},
		{branch: "x", env: "specs/gone", changed: "specs/pdf-footer/SUMMARY.md", want: guess},
		{branch: "x", changed: "specs/pdf-footer/SUMMARY.md specs/pdf-footer/PLAN.md", want: "pdf-footer"},
		{changed: "specs/due-date-typo/SUMMARY.md .kiro/specs/vat-rates/design.md", want: "due-date-typo vat-rates"},
	} {
		asked := false
		w := &Finder{FS: fsys, Branch: c.branch, Getenv: func(string) string { return c.env }, Changed: func() ([]string, error) {
			asked = true
			return strings.Fields(c.changed), nil
		}}
		current := assert.Must(w.Current())
		got := slugs(current.Specs)
		if current.Guessed {
			got += " (guessed)"
		}
		assert.Same(t, c.branch+" "+c.changed, c.want, got)
		assert.Same(t, c.branch+" asks git", c.changed != "", asked)
	}
}

func TestNoSpecsNeedNoGit(t *testing.T) {
	for _, fsys := range []fs.FS{tree(), tree("specs", "a file"), tree("specs/STATE.md", "", "specs/unit/a.js", "")} {
		w := &Finder{FS: fsys, Branch: "feat/unit", Changed: func() ([]string, error) { return nil, fs.ErrInvalid }}
		if current, err := w.Current(); current != nil || err != nil {
			t.Errorf("got %v, %v", current, err)
		}
	}
}

func TestSpecKitPointer(t *testing.T) {
	fsys := tree(specKitPointer, "\uFEFF"+`{"feature_directory": "specs/001-a"}`, "specs/001-a/plan.md", "# Plan", "specs/001-a/tasks.md", "- [ ] T001 x")
	assert.Same(t, "plan", "specs/001-a/tasks.md", assert.Must(assert.Must((&Finder{FS: fsys}).Current()).ActivePlans())[0].Path)
	fsys[specKitPointer].Data = []byte("{")
	_, err := (&Finder{FS: fsys}).Current()
	assert.Fault(t, err, 1, "JSON")
}

func TestSeveralSpecs(t *testing.T) {
	gate := "- gate: auth\n"
	w := &Finder{FS: tree(
		"specs/a/plan.md", activeHeader+oneTask, "specs/a/summary.md", "Lane: tiny", "specs/a/Escalations.md", entryText("approve")+gate,
		"specs/b/SUMMARY.md", "Lane: normal", "specs/b/ESCALATIONS.md", entryText("pending")+gate, ".kiro/specs/b/tasks.md", "- [ ] 1. Add lib/b.go, lib/x.go and lib/y.go",
		"specs/c/PLAN.md", "---\nstatus: paused\n---\n### Task 1\n- Files: c.go",
	), Changed: func() ([]string, error) { return []string{"specs/a/x", "specs/b/x", "specs/c/x"}, nil }}
	current := assert.Must(w.Current())
	assert.Same(t, "approved lane", plan.HighRisk, assert.Must(current.Specs[0].Lane()))
	assert.Same(t, "lowest lane", plan.Normal, assert.Must(current.Lane()))
	assert.Same(t, "pending", "specs/b/ESCALATIONS.md", assert.Must(current.Pending())[0].Path)
	assert.Same(t, "strictest decision", escalation.Pending, assert.Must(current.EscalationFor(escalation.Hit{Gate: "auth", Path: "a.go"})).Decision)
	assert.Same(t, "file to write", "specs/a/Escalations.md", current.Specs[0].EscalationsPath())
	for file, want := range map[string]bool{"a.go": true, "lib/x.go": true, "c.go": false} {
		assert.Same(t, file, want, len(assert.Must(current.Outside([]string{file}))) == 0)
	}
}

func TestProgressFile(t *testing.T) {
	w := &Finder{FS: tree(
		"docs/plans/2026-01-01-a.md", "## Task 1: x\n## Task 2: y\n",
		".superpowers/sdd/a/progress.md", "# docs/plans/2026-01-01-a.md\nTask 1: complete (abc)\nTask 2: started\n",
		".superpowers/sdd/b/progress.md", "# docs/plans/b.md\nTask 2: complete\n",
	)}
	assert.Same(t, "next", "2", assert.Must(assert.Must(w.Spec("a")).Plan()).NextOpen().ID)
}

type watchedFS struct {
	fs.FS
	opened []string
}

func (w *watchedFS) Open(name string) (fs.File, error) {
	w.opened = append(w.opened, name)
	return w.FS.Open(name)
}

func TestPrefilters(t *testing.T) {
	fsys := &watchedFS{FS: tree(
		"specs/active/PLAN.md", activeHeader+oneTask, "specs/active/ESCALATIONS.md", entryText("TBD"),
		"specs/broken/PLAN.md", "---\nstatus: odd\n---\n", "specs/broken/ESCALATIONS.md", "## E001\n",
		"specs/shipped/PLAN.md", shippedPlan, "specs/shipped/ESCALATIONS.md", entryText("A"),
	)}
	for branch, want := range map[string]string{"main": "active broken", "feat/active": "active", "feat/shipped": ""} {
		fsys.opened = nil
		w := &Finder{FS: fsys, Branch: branch}
		assert.Same(t, branch, []string{want, want}, []string{slugs(assert.Must(w.WithActivePlan())), slugs(assert.Must(w.WithPending()))})
		assert.Must(w.Current())
		for _, name := range fsys.opened {
			if slug, named := strings.CutPrefix(branch, "feat/"); named && !strings.HasPrefix(name, "specs/"+slug) {
				t.Errorf("%s opened %s", branch, name)
			}
		}
	}
}

func BenchmarkFinder(b *testing.B) {
	sample := samples(strings.TrimSpace)
	for _, c := range []struct {
		name, branch string
		specs        int
	}{{"named", "feat/s7", 100}, {"unnamed", "feat/x", 100}, {"everything", "", 500}} {
		fsys, dir := fstest.MapFS{}, b.TempDir()
		for i := range c.specs {
			text := strings.Replace(string(sample["specs/gh-42-credit-notes/PLAN.md"].Data), "status: active", "status: shipped", 1)
			fsys[fmt.Sprintf("specs/s%d/PLAN.md", i)] = &fstest.MapFile{Data: []byte(text)}
			fsys[fmt.Sprintf("specs/s%d/SUMMARY.md", i)] = sample["specs/gh-42-credit-notes/SUMMARY.md"]
		}
		assert.Must(0, os.CopyFS(dir, fsys))
		root := files.NewRoot(dir)
		b.Run(c.name, func(b *testing.B) {
			for b.Loop() {
				w := &Finder{FS: root, Branch: c.branch}
				assert.Must(w.WithActivePlan())
				assert.Must(w.WithPending())
				if c.branch == "" {
					factsOf(w)
				}
			}
		})
	}
}
