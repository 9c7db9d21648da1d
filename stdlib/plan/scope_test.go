package plan

import (
	"strings"
	"testing"
	"testing/fstest"

	"planhooks/stdlib/internal/assert"
)

func TestDeclaredFiles(t *testing.T) {
	for _, c := range []struct{ entry, inside, outside string }{
		{"src/a.go", `./src\a.go`, "lib/a.go"},
		{"src/a.go", "web/package-lock.json", "src/b.go"},
		{"src/a.go", "api/cart.pb.go", "src/a_test.go"},
		{"src/a.go", ".superpowers/sdd/x.diff", "package.json"},
		{"a.go", "a.go", "src/a.go"},
		{"src", "src/x/a.go", "src2/a.go"},
		{"src/", "src/a.go", "lib/src/a.go"},
		{"src/*.go", "src/a.go", "src/x/a.go"},
		{"src/**/*.go", "src/x/a.go", "src/a.py"},
		{"…/domain/A.java", "src/domain/A.java", "src/A.java"},
		{"app/[id]/a.tsx", "app/[id]/a.tsx", "app/i/a.tsx"},
		{"app/(x)/[id]/*.tsx", "app/(x)/[id]/a.tsx", "app/(x)/i/a.tsx"},
	} {
		for _, name := range []string{"specs/a/PLAN.md", "docs/plans/a.md"} {
			p := assert.Must(Parse(name, []byte(activeHeader+"### Task 1\n- **Files:** `"+c.entry+"`")))
			assert.Same(t, name+" "+c.entry, []Fit{Inside, Outside}, []Fit{p.Fit(c.inside), p.Fit(c.outside)})
		}
	}
}

func TestFilesOutOfProse(t *testing.T) {
	const name = "openspec/changes/a/tasks.md"
	p := assert.Must(Read(fstest.MapFS{
		name: {Data: []byte(assert.Ticks("- [ ] 1 Edit ´src/cart.py´, Basket.tsx and …/jobs/sync.go in ´src/´\n" +
			"- [ ] 2 Make ´lib/export/´ for the price list; lint ´**/*.py´ and run ´go build ./...´"))},
		"openspec/changes/a/design.md": {Data: []byte("`web/view/total.ts` calls the RateLimiter, not the footer.")},
	}, name))
	for want, paths := range map[Fit]string{
		Inside: "src/cart.py ui/Basket.tsx batch/jobs/sync.go tests/test_cart.py lib/export/csv/a.go web/view/total.ts web/view/index.ts" +
			" web/total.test.ts src/PriceList.tsx src/price_list_row.py src/rate_limiter.py uv.lock openspec/config.yaml",
		MaybeOutside: "src/invoice.py src/footer.py billing/index.ts tests/test_invoice.py package.json",
	} {
		for file := range strings.FieldsSeq(paths) {
			assert.Same(t, file, want, p.Fit(file))
		}
	}
	for _, name := range []string{name, "docs/plans/a.md"} {
		few := assert.Must(Parse(name, []byte("### Task 1\n- [ ] Edit a.go, src/a.go, b.go, package.json and docs/a.md")))
		assert.Same(t, "few source files in "+name, Inside, few.Fit("billing/invoice.go"))
	}
}
