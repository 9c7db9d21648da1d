package spec

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"planhooks/stdlib/files"
	"planhooks/stdlib/internal/assert"
	"planhooks/stdlib/plan"
)

func plansOfAllTools() fstest.MapFS {
	const open, element = "- [ ] Do it", "<task type=\"auto\">\n</task>"
	return tree(
		"specs/cart/PLAN.md", activeHeader+oneTask, "specs/cart/SUMMARY.md", "Lane: tiny", "specs/old-work/PLAN.md", shippedPlan,
		"specs/003-tax/tasks.md", open, "specs/003-tax/plan.md", "# Plan",
		"openspec/changes/dark-mode/tasks.md", open, "openspec/changes/dark-mode/design.md", "- [ ] A question",
		"docs/plans/2027-01-02-refunds.md", "### Task 1", "conductor/tracks/menu_20270102/plan.md", open,
		".planning/phases/05-ship/05-01-PLAN.md", element, ".planning/phases/05-ship/05-01-SUMMARY.md", "x",
		".planning/phases/05-ship/05-02-PLAN.md", element, ".planning/research/STACK.md", "x",
		"notes/work.md", open, "notes/my list.md", open, "notes/idea.md", "x", "README.md", open, "todo/a/list.md", open,
	)
}

func TestAllSources(t *testing.T) {
	all := assert.Must((&Finder{FS: plansOfAllTools(), Places: []string{"todo/*/list.md"}}).All())
	assert.Same(t, "slugs", "003-tax 05-ship/05-01 05-ship/05-02 a cart dark-mode menu_20270102 old-work refunds", slugs(all))
}

func TestARepoPaysOnlyForItsTools(t *testing.T) {
	fsys := &watchedFS{FS: tree("src/a.go", "")}
	assert.Must((&Finder{FS: fsys, Branch: "main"}).Unlisted([]string{"src/a.go"}))
	assert.Same(t, "opened", []string{"specs/main", "specs", "."}, slices.Compact(fsys.opened))
}

func TestNamedIn(t *testing.T) {
	const dark, cart, tax = "openspec/changes/dark-mode/tasks.md", "specs/cart/PLAN.md", "specs/003-tax/tasks.md"
	root := files.Resolve(t.TempDir())
	for prompt, want := range map[string]string{
		"/opsx:apply dark-mode":                       dark,
		"Implement dark-mode, please":                 dark,
		"Go on with `dark-mode` now":                  dark,
		"Do @openspec/changes/dark-mode/ next":        dark,
		"Follow openspec/changes/dark-mode/design.md": dark,
		"Continue the cart spec":                      cart,
		"Execute specs/cart/PLAN.md:12":               cart,
		"/speckit.implement 003-tax":                  tax,
		"See [it](specs/003-tax/plan.md)":             tax,
		"Run 2027-01-02-refunds.md":                   "docs/plans/2027-01-02-refunds.md",
		"/gsd:execute-phase 5":                        ".planning/phases/05-ship/05-02-PLAN.md",
		"Go on with the plan in notes/work.md.":       "notes/work.md",
		"work.mdを続けて":                                 "notes/work.md",
		"Do " + filepath.Join(root, "notes/work.md"):  "notes/work.md",
		`Do "notes/my list.md"`:                       "notes/my list.md",
		"The cart is empty after tax and refunds":     "",
		"Fix the cart":                                "",
		"/fix cart totals":                            "",
		"Why is the dark-mode toggle grey?":           "",
		"Change tax rates in src/cart/a.go":           "",
		"Mend README.md and notes/idea.md":            "",
		"Do it as specs/old-work/PLAN.md did":         "",
		"Do /elsewhere/notes/work.md":                 "",
	} {
		assert.Same(t, prompt, want, strings.Join((&Finder{FS: plansOfAllTools(), Root: root}).NamedIn(prompt, "notes"), " "))
	}
}

func TestGiven(t *testing.T) {
	f := &Finder{FS: plansOfAllTools(), Branch: "feat/cart"}
	var paths []string
	for _, p := range assert.Must(f.Given("# A\nEdit `b.go`", []string{"notes/work.md", "gone.md", "specs/003-tax/tasks.md"}).ActivePlans()) {
		paths = append(paths, p.Path)
	}
	assert.Same(t, "plans", []string{"", "notes/work.md", "specs/003-tax/tasks.md"}, slices.Sorted(slices.Values(paths)))
	assert.Same(t, "a file that is gone gives none", true, f.Given("", []string{"gone.md"}) == nil)
	assert.Same(t, "the branch keeps its lane", plan.Tiny, assert.Must(assert.Must(f.Current()).Lane()))
}

func TestPointers(t *testing.T) {
	const open = "- [ ] Do it"
	fsys := tree("task_plan.md", open, ".planning/b/task_plan.md", open, "web/specs/001-a/tasks.md", open,
		"web/.specify/feature.json", `{"feature_directory": "specs/001-a"}`)
	pointed := func(env map[string]string) string {
		current := assert.Must((&Finder{FS: fsys, Getenv: func(name string) string { return env[name] }}).Current())
		return assert.Must(current.ActivePlans())[0].Path
	}
	assert.Same(t, "lone file", "task_plan.md", pointed(nil))
	assert.Same(t, "member", "web/specs/001-a/tasks.md", pointed(map[string]string{"SPECIFY_INIT_DIR": "web"}))
	fsys[".planning/.active_plan"] = &fstest.MapFile{Data: []byte("b\r\n")}
	assert.Same(t, "active plan", ".planning/b/task_plan.md", pointed(nil))
}

func FuzzNamedIn(f *testing.F) {
	f.Add("/opsx:apply dark-mode and `notes/work.md`, ../x/")
	fsys := plansOfAllTools()
	f.Fuzz(func(t *testing.T, prompt string) {
		for _, name := range (&Finder{FS: fsys}).NamedIn(prompt, "notes") {
			assert.Same(t, name+" exists", true, fsys[name] != nil)
		}
	})
}
