package pathlist

import (
	"strings"
	"testing"

	"planhooks/stdlib/internal/assert"
)

func TestListedPaths(t *testing.T) {
	for list, want := range map[string][]string{
		"a.go, Makefile; src":                  {"a.go", "Makefile", "src"},
		"´a.go´ (new, small), ´b.go´ and c.go": {"a.go", "b.go", "c.go"},
		"a.go b/c.go":                          {"a.go", "b/c.go"},
		`./src\a.go:12-14, b.go:94,100.`:       {"src/a.go", "b.go"},
		"src/{a,b}.go, src/**/*.ts, **/x.go":   {"src/a.go", "src/b.go", "src/**/*.ts", "**/x.go"},
		"(shop)/[id]/a.tsx, app/(x)/b.tsx":     {"(shop)/[id]/a.tsx", "app/(x)/b.tsx"},
		"docs/my notes.md, src/__init__.py":    {"docs/my notes.md", "src/__init__.py"},
		"a.go — adds x, y, and z":              {"a.go"},
		"[a.go](../../a.go), **b.go**":         {"a.go", "b.go"},
		"Makefile:12, src/**, *.md":            {"Makefile", "src/**", "*.md"},
		"none — see a.go, b.go":                nil,
		"(none, see a.go)":                     nil,
		"´…/domain/Cart.java´, ´./...´":        {"**/domain/Cart.java"},
		"<paths>":                              nil,
	} {
		assert.Same(t, list, want, Listed(assert.Ticks(list)))
	}
}

func TestMentionedPaths(t *testing.T) {
	for prose, want := range map[string]string{
		"Edit src/a.go, (lib/b.py) and ´go.mod´.":                                       "src/a.go lib/b.py go.mod",
		"Make src/models/ and ´internal/export´, run ´sh bin/x.sh´":                     "src/models/ internal/export bin/x.sh",
		"and/or /api/x.json ´vat.Lookup()´ Node.js e.g. 1.2 ´text/csv´":                 "",
		"Add ´Cart.tsx´, …/domain/Cart.java, .../b.kt and ´/src/a.ts´":                  "Cart.tsx domain/Cart.java b.kt src/a.ts",
		"Serve /api/users from /api/users.py":                                           "api/users.py",
		"Mend the Rakefile, Dockerfile.cpu and ´.env.example´":                          "Rakefile Dockerfile.cpu .env.example",
		"_Files: lib/b.ts,web/last.ts_ *c.go* _d.go_ **e.go** pkg/__init__.py _app.tsx": "lib/b.ts web/last.ts c.go d.go e.go pkg/__init__.py _app.tsx",
		"既存のapp/price.tsを直す（lib/a.py）、修改b.go，docs/設計.md를":                               "app/price.ts lib/a.py b.go docs/設計.md",
		"See [the cart](../../src/cart.py#L3), @src/b.ts and |src/c.ts|":                "src/cart.py src/b.ts src/c.ts",
		"Run ´go build ./...´, go vet ./cmd/... on **origin/main**, the .ts files":      "",
		"https://example.com/a.js example.com/a/b.go HTTP/1.1":                          "",
	} {
		assert.Same(t, prose, strings.Fields(want), Mentioned(assert.Ticks(prose)))
	}
}

func TestAnIndexMatchesAsMayNameDoes(t *testing.T) {
	matched := []string{"web/src/cart.ts", "cart.ts", "src/", "web", "/home/dev/shop/web/src/cart.ts", "**/*.ts", "src/{cart,tax}.ts", "."}
	others := []string{"tax.ts", "lib/cart.ts", "*.go", "we"}
	assert.Same(t, "unmatched", others, NewIndex([]string{"a.py", "web/src/cart.ts"}).Unmatched(append(matched, others...)))
}
