package plan

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"planhooks/stdlib/files"
	"planhooks/stdlib/internal/assert"
)

// outline gives a task a line: its state, id and title, then its files and checks.
func outline(p *Plan) string {
	var text strings.Builder
	for _, task := range p.Tasks {
		mark := map[bool]string{true: "x", false: "o"}[task.Done]
		if task.Unknown {
			mark = "?"
		} else if task.Optional {
			mark = "*"
		}
		fmt.Fprintln(&text, mark, task.ID, task.Title, task.Files, task.Checks)
	}
	return text.String()
}

type formatCase struct {
	path, text string
	beside     map[string]string
	format     Format
	tasks      string
	checks     []string
	declares   bool
	finished   bool
}

func formatCases() []formatCase {
	return []formatCase{
		{
			path: ".planning/phases/03-cart/03-01-PLAN.md", format: GSD, declares: true, checks: []string{"npm run build"},
			text: `---
files_modified: [src/a.ts, src/b.ts]
---
<objective>
Total the cart.
</objective>
<tasks>
<task type="auto">
  <name>Task 1: Sum</name>
  <files>
    src/a.ts
  </files>
  <verify>´npm test´ passes, and ´a.ts´ exports sum.</verify>
</task>
<task type="checkpoint:human-verify" gate="blocking">
  <name>Look</name>
  <verify><automated>npx tsc --noEmit</automated></verify>
</task>
</tasks>
<verification>
- [ ] ´npm run build´ succeeds
- [ ] ´npm run dev´ shows it
</verification>`,
			tasks: "o 1 Sum [src/a.ts] [npm test]\no 2 Look [] [npx tsc --noEmit]\n",
		},
		{
			path: ".planning/quick/001-typo/001-PLAN.md", format: GSD, finished: true, text: "<task type=\"auto\">\n<name>Mend</name>\n</task>",
			beside: map[string]string{".planning/quick/001-typo/001-SUMMARY.md": "x"}, tasks: "x 1 Mend [] []\n",
		},
		{
			path: "_bmad-output/implementation-artifacts/spec-cart.md", format: BMAD, checks: []string{"go test ./..."},
			text: `---
status: 'in-progress' # draft | done
---
## Tasks & Acceptance
- [x] ´src/a.go´ -- sum -- needed
- [ ] Task 2: Round (AC: 1)
  - [ ] Subtask 2.1 Half up
## Definition of done
- [ ] Reviewed
## Verification
**Commands:**
- ´go test ./...´ -- expected: no failures`,
			tasks: "x - `src/a.go` -- sum -- needed [src/a.go] []\no 2 Round (AC: 1) [] []\no 2.1 Half up [] []\n",
		},
		{
			path: "_bmad-output/implementation-artifacts/1-2-tax.md", format: BMAD, finished: true,
			text: "# Story 1.2\nStatus: done\n## Tasks / Subtasks\n- [ ] Tax", tasks: "x - Tax [] []\n",
		},
		{
			path: "task_plan.md", format: PlanningWithFiles, tasks: "x - Read [] []\no - Write [] []\n",
			text: "### Phase 1\n- [ ] Read\n- **Status:** complete\n### Phase 2\n- [ ] Write\n- **Status:** in_progress\n<!-- Status: complete -->",
		},
		{
			path: ".cursor/plans/cart_1a2b.plan.md", format: Cursor,
			text: `---
name: Cart: totals
todos:
  - id: sum
    content: "Sum: in src/a.ts"
    status: completed
  - id: check
    content: >-
      Run ´npm test´
      twice
    status: in_progress
    dependencies:
      - sum
  - id: skip
    content: Polish
    status: cancelled
isProject: false
---`,
			tasks: "x sum Sum: in src/a.ts [src/a.ts] []\no check Run `npm test` twice [] [npm test]\n* skip Polish [] []\n",
		},
		{
			path: "conductor/tracks/cart_20270102/plan.md", format: Conductor, tasks: "x - Sum [] []\no - Round [] []\no - Write tests [] []\n",
			text: "## Phase 1\n- [x] Task: Sum [4be19a0]\n- [~] **Task: Round**\n    - [ ] Write tests",
		},
		{
			path: "notes/PLAN.md", format: Checklist, checks: []string{"cargo test"}, tasks: "x - Read [] []\no - Round [] []\n",
			text: "## Progress\n- [x] (2027-01-02 13:00Z) Read\n- [ ] Round\n## Validation and Acceptance\nIn the root:\n\n    cargo test\n",
		},
		{
			path: "apps/web/specs/001-cart/tasks.md", format: SpecKit, tasks: "x T001 Sum [] []\no T001 Run npm test [] [npm test]\n",
			text: "- [X] **T001** [P] Sum\n- [ ] A note\n- [ ] [P] T001 Run npm test",
		},
		{path: "specs/001-cart/tasks.md", format: SpecKit, text: "- [ ] Sum", tasks: "o - Sum [] []\n"},
		{
			path: ".kiro/specs/cart/tasks.md", format: Kiro, tasks: "o 1 Add a `make lint` target [] [make test]\no 2 直す [] [cargo check]\n",
			text: "- [ ] 1. Add a ´make lint´ target\n  ´´´sh\n  make test\n  ´´´\n- [ ] 2. 直す\n  - ´cargo check´ で確認",
		},
		{
			path: "docs/plans/2027-01-02-cart.md", format: Superpowers, declares: true,
			text: `### Task 1: Sum
**Files:**
- Create: ´src/a.py´

- [ ] **Step 1: See it fail**

Run: ´pytest tests/test_a.py::test_new´
Expected: FAIL with "not defined"

Run: ´grep -c old src/a.py´
Expected: no output

Run:
´´´bash
pytest tests/test_a.py
git commit -am sum
´´´
Expected: PASS, 0 failures
### Task 2: Tidy src/b.py
Run: ´test -f src/b.py´
### Task 3: Ship`,
			beside: map[string]string{".superpowers/sdd/progress.md": "# Ledger\n\nPlan: `docs/plans/2027-01-02-cart.md`\n- [x] Task 1: Sum\nTask 2: started\nTask 3 (ship): DONE"},
			tasks:  "x 1 Sum [src/a.py] [pytest tests/test_a.py]\no 2 Tidy src/b.py [src/b.py] [test -f src/b.py]\nx 3 Ship [] []\n",
		},
		{
			path: "docs/plans/old.md", format: Superpowers, text: "### Task 1: Sum\n- [ ] Step", tasks: "? 1 Sum [] []\n",
			beside: map[string]string{".superpowers/sdd/new/progress.md": "# docs/plans/new.md\nTask 1: complete"},
		},
		{
			path: "planos/cart.md", format: Superpowers, declares: true, tasks: "o 1 Somar [src/a.py] []\no 1 Fechar [src/b.py] []\n",
			text: "### Tarefa 1: Somar\n**Arquivos:**\n- Criar: ´src/a.py´\n#### Passo 1\n## Volta 2\n### Tarefa 1: Fechar\n**Arquivos:** src/b.py",
		},
		{
			path: "docs/plans/cart.md", format: Superpowers, declares: true, tasks: "o 1 求和 [src/a.py] []\n",
			text: "### 任务1：求和\n**文件：**\n- 修改：´src/a.py´\n\n运行：´pytest´\n预期：失败",
		},
		{path: "docs/plans/list.md", format: Checklist, text: "# List\n- [ ] Sum", tasks: "o - Sum [] []\n"},
	}
}

func TestFormatsHoweverTheyAreSaved(t *testing.T) {
	for _, c := range formatCases() {
		for _, save := range []*strings.Replacer{
			strings.NewReplacer(), strings.NewReplacer("\n", "\r\n"), strings.NewReplacer("\n", " \n"), strings.NewReplacer("\n- [", "\n* ["),
		} {
			fsys := fstest.MapFS{c.path: {Data: []byte("\uFEFF" + save.Replace(assert.Ticks(c.text)))}}
			for name, text := range c.beside {
				fsys[name] = &fstest.MapFile{Data: []byte(save.Replace(text))}
			}
			p := assert.Must(Read(fsys, c.path))
			assert.Same(t, c.path, []any{c.format, c.tasks, c.checks, c.declares, c.finished}, []any{p.Format, outline(p), p.Checks, p.DeclaresFiles, !p.Active()})
		}
	}
}

func TestAFaultLeavesWhatCouldBeRead(t *testing.T) {
	p, err := Parse("notes/work.md", []byte("- [ ] Sum\n```\n- [ ] Round\n<<<<<<< HEAD"))
	assert.Fault(t, err, 2, "not closed")
	assert.Same(t, "tasks", "o - Sum [] []\n", outline(p))
}

func TestVerifyField(t *testing.T) {
	for field, want := range map[string][]string{
		"´touch ../ran && grep -q coupon src/a.py´": {"touch ../ran && grep -q coupon src/a.py"},
		"´true´":                        {"true"},
		"´shop audit´":                  {"shop audit"},
		"shop audit --all":              {"shop audit --all"},
		"go vet ./... && go test ./...": {"go vet ./... && go test ./..."},
		"´make lint´ is clean, and ´grep -q x a.go´ too": {"make lint", "grep -q x a.go"},
		"´pytest´ fails before and passes after":         {"pytest"},
		"´npm run dev´":                 nil,
		"´src/a.go´":                    nil,
		"´go test <package>´":           nil,
		"make sure the build works":     nil,
		"Look at src/a.go":              nil,
		"´grep old a.go´ finds nothing": nil,
	} {
		assert.Same(t, field, want, checksOfField(assert.Ticks(field)))
	}
}

func TestStatusLog(t *testing.T) {
	var tasks strings.Builder
	for _, heading := range []string{"1.1 (wave 1)", "1.10 (wave 2)", "1.2 (wave 1)", "3"} {
		tasks.WriteString("### Task " + heading + "\n- **Files:** a.go\n")
	}
	states := func(status, log string) (marks string) {
		p := assert.Must(Parse("specs/a/PLAN.md", []byte("---\nstatus: "+status+"\n---\n"+tasks.String()+"## 6. Status Log\n- 2026-03-03 — "+log)))
		for line := range strings.Lines(outline(p)) {
			marks += line[:1]
		}
		return marks
	}
	for log, want := range map[string]string{
		"Task 1.1 done": "xooo",
		"**Task 1.1** is complete (4be19a0, 1.2 is next).": "xooo",
		"Task 1.1 done: sums are\n  rounded":               "xooo",
		"Task 1.1: done on 2026-03-03 14:05":               "xooo",
		"Tasks 1.1–1.2 done":                               "xoxo",
		"Done: 1.1, 1.10 and task 3":                       "xxox",
		"Tasks 1.1/1.10 ✓":                                 "xxoo",
		"Wave 1 done":                                      "xoxo",
		"all tasks in wave 1 done":                         "?o?o",
		"wave 1: task 1.2 done":                            "ooxo",
		"all 4 tasks done":                                 "xxxx",
		"3 reviews done":                                   "oooo",
		"Task 1.2 FAILED verify, rolled back in abc1234":   "oo?o",
		"Task 1.2 done with no regressions":                "oo?o",
		"Task 1.2 done?":                                   "oo?o",
		"task 1.1 is not done":                             "?ooo",
		"1.2 `4be19a0`":                                    "oo?o",
		"Task 1.1 started\n- Task 1.1 done":                "xooo",
		"Task 1.1 done\n- Task 1.1 reverted":               "?ooo",
		"Wave 1 done\n- Task 1.2 reverted":                 "xo?o",
		"Task 1.1 done\n- wave 1 goes on":                  "xo?o",
		"Task 1.1 done\n- 2026-03-01 — Task 1.1 started":   "xooo",
	} {
		assert.Same(t, log, want, states("active", log))
	}
	assert.Same(t, "shipped", "xxxx", states("shipped", "Task 1.1 started"))
}

func TestCompare(t *testing.T) {
	const before = "- [ ] 1 Sum the cart\n- [ ] 2 Round\n- [ ] 3 Test refunds\n- [ ] Write the guide\n- [x] Read\n"
	for after, want := range map[string]string{
		before: "",
		strings.ReplaceAll(before, "[ ] 1 Sum the cart", "[x] 1 **Sum the cart** (in a.go)"): "ticked 1",
		strings.ReplaceAll(before, "[ ] Write the guide", "[X] Write the guide 4be19a0"):     "ticked -",
		strings.ReplaceAll(before, "2 Round\n- [ ] 3", "2"):                                  "dropped Round",
		strings.ReplaceAll(before, "[ ] 3 Test refunds", "[x] 3 Skim refunds"):               "ticked 3, reworded Test refunds",
		strings.ReplaceAll(before, "Write the guide", "Sketch the guide"):                    "reworded Write the guide",
		strings.ReplaceAll(before, "Write the guide", "Ship it"):                             "added Ship it, dropped Write the guide",
		"- [x] Read\n- [x] Plan\n" + strings.TrimSuffix(before, "- [x] Read\n"):              "ticked -, added Plan",
	} {
		d := Compare(assert.Must(Parse("a.md", []byte(before))), assert.Must(Parse("a.md", []byte(after))))
		var got []string
		for _, task := range d.Ticked {
			got = append(got, "ticked "+task.ID)
		}
		for _, task := range d.Added {
			got = append(got, "added "+task.Title)
		}
		for _, task := range d.Dropped {
			got = append(got, "dropped "+task.Title)
		}
		for _, change := range d.Reworded {
			got = append(got, "reworded "+change.Before.Title)
		}
		assert.Same(t, after, want, strings.Join(got, ", "))
	}
	assert.Same(t, "ticks in a new plan", 0, len(Compare(nil, assert.Must(Parse("a.md", []byte(before)))).Ticked))
}

func FuzzFormats(f *testing.F) {
	for _, c := range formatCases() {
		f.Add(assert.Ticks(c.text))
	}
	f.Add(assert.Ticks(planModeText))
	f.Fuzz(func(t *testing.T, text string) {
		fromText, _ := ParseText(text)
		plans := []*Plan{fromText}
		for _, format := range formats {
			name := strings.ReplaceAll(append(slices.Clip(format.places), "a.md")[0], "*", "a")
			p, err := Read(fstest.MapFS{name: {Data: []byte(text)}, progressFolder + "/a/progress.md": {Data: []byte(text)}}, name)
			if fault, ok := errors.AsType[*files.Error](err); err != nil && (!ok || fault.Line < 1) {
				t.Errorf("fault without a line: %v", err)
			}
			plans = append(plans, p)
		}
		for _, p := range plans {
			assert.Same(t, "difference from itself", Difference{}, Compare(p, p))
			assert.Same(t, "lock file", Inside, p.Fit("uv.lock"))
			p.Fit("src/far/away_test.go")
		}
	})
}
