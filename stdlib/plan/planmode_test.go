package plan

import (
	"strings"
	"testing"

	"planhooks/stdlib/internal/assert"
)

const planModeText = `# Plan: Coupons

## Context
1. Rates stay in ´src/tax.py´.

## Changes
### 1. Apply the coupon (´src/cart.py´)
### 2. Store it

## Files to modify
- ´src/cart.py:12´: apply it, as ´src/tax.py´ does
  - like ´src/old.py´
- **Create** ´store/coupon.py´
- ´src/menu.py´ ✅ DONE
- ´src/view.py´ — no changes needed

## Files NOT modified
- ´src/ship.py´

## Verification
1. ´make test´ and ´ruff check .´
2. Start it with ´make serve´, or run ´npm test -- --watch´
3. ´git commit -m x´, then ´shop add-coupon´
´´´console
$ cd web
$ npm run build
built in 2s
´´´`

func TestPlanMode(t *testing.T) {
	p := assert.Must(ParseText(assert.Ticks(planModeText)))
	assert.Same(t, "title", "Coupons", p.Title)
	assert.Same(t, "steps", "? 1 Apply the coupon (`src/cart.py`) [src/cart.py] []\n? 2 Store it [] []\n", outline(p))
	assert.Same(t, "changes", []FileChange{{"src/cart.py", false}, {"store/coupon.py", false}, {"src/menu.py", true}}, p.Changes)
	assert.Same(t, "checks", []string{"make test", "ruff check .", "cd web && npm run build"}, p.Checks)
	assert.Same(t, "untouched", []string{"store/coupon.py"}, Untouched(p.Due(), []string{"api/src/cart.py"}))
	assert.Same(t, "first mention", "src/tax.py", p.Mentioned()[0])
	for file, want := range map[string]Fit{"src/helper.py": Inside, "tests/test_coupon.py": Inside, "billing/rates.py": MaybeOutside} {
		assert.Same(t, file, want, p.Fit(file))
	}
	assert.Same(t, "no files", Inside, assert.Must(ParseText("Mend the footer")).Fit("a.go"))
}

func TestListsOfChanges(t *testing.T) {
	for text, want := range map[string]string{
		"## Files\n| Action | File |\n|---|---|\n| Create | ´a.go´ |\n| Edit | b.go |":                                                             "a.go b.go",
		"## Key files\n| File | Change |\n|---|---|\n| ´a.go´ | as in ´b.go´ |":                                                                    "a.go",
		"## Files to modify\n- ´a.go´, ´b.go´ and ´c.go´: as in ´d.go´, ´e.go´\n- ´x/{f,g}.go´":                                                    "a.go b.go c.go x/f.go x/g.go",
		"## Files to modify\n### Server\n- ´a.go´\n### Web app\n´b.ts´ shows it\n### Keep the old call\n- ´c.go´":                                  "a.go b.ts",
		"**Files to modify:** ´a.go´, ´b.go´":                                                                                                      "a.go b.go",
		"## Files to change\n´´´\nx/a.go   # new\nx/\n└── b.go\n´´´\nx/c.go\nx/d.go shows how":                                                     "x/a.go x/c.go",
		"## Files\n- ´a.go´: done\n- ´b.go´ - already there\n| ´c.go´ | **Done** |\n- ´d.go´: reuse as is\n- ´../x/e.go´\n- ´f.go´: log when done": "f.go",
		"## Files\n- ´db/NNN_a.sql´\n- ´app/migrations/0042_b.py´\n- ´x/404.go´":                                                                   "db/ app/migrations/ x/404.go",
		"## Phase 1\n### ´a.go´\n## Phase 2 (separate PR)\n### ´b.go´":                                                                             "a.go",
		"## Key files\n- ´a.go´":                              "",
		"**Files to change:**\n1. a.go\n\n**Notes:**\n- b.go": "a.go",
		"## Changes\n### 1. ´a.go´\n### File: ´b.go´\nNo changes needed.\n### ´d.go´\n- Keep it, or drop it\n### 3. Sum\n**File: ´c.go´**": "a.go c.go",
		"## Files to modify\n- ´a.go´ or ´b.go´\n- ´c.go´ (optional)\n- [x] ´d.go´\n- ~~e.go~~":                                            "",
	} {
		assert.Same(t, text, strings.Fields(want), assert.Must(ParseText(assert.Ticks(text))).Due())
	}
}

func TestCommandsOfTheWholePlan(t *testing.T) {
	p := assert.Must(ParseText(assert.Ticks("## Tests\n- ´npm test´\n## How to verify the change end to end\n- ´mypy´, ´./prove.sh´, ´grep a b´, ´./shop list´")))
	assert.Same(t, "checks", []string{"npm test", "mypy"}, p.Checks)
	assert.Same(t, "scripts", []string{"./prove.sh"}, p.Scripts())
}
