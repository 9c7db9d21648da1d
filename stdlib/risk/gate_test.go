package risk

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"planhooks/stdlib/git"

	"github.com/google/go-cmp/cmp"
)

func TestBuiltinsAreValidAndInOrder(t *testing.T) {
	gates, err := Gates(nil)
	if err != nil {
		t.Fatal(err)
	}
	for _, g := range gates {
		if err := g.Validate(); err != nil || g.Mode != Block || g.Description == "" {
			t.Errorf("%s: mode %q, description %q, error %v", g.Name, g.Mode, g.Description, err)
		}
	}
	want := "auth, authorization, data-loss/migration, audit/security, external-provider, public-contract, weakening-validation, high-blast, workflow-engine"
	if got := builtinNames(); got != want {
		t.Errorf("got %s", got)
	}
}

func TestHits(t *testing.T) {
	const login = "@ a.py\n+ import bcrypt\n+ login(user)\n@ b.py\n+ x = 1\n+ unlock(door)"
	auth := Hit{"auth", Block, "a.py", 1, "adds import bcrypt", ""}
	unlock := Hit{"auth", Block, "b.py", 2, "adds unlock", ""}
	for _, c := range []struct {
		title     string
		overrides []Gate
		commit    string
		want      []Hit
	}{
		{"one hit for a gate and file", nil, login, []Hit{auth}},
		{"softened", []Gate{{Name: "auth", Mode: Warn}}, login, []Hit{{"auth", Warn, "a.py", 1, auth.Evidence, ""}}},
		{"off", []Gate{{Name: "auth", Mode: Off}}, login, nil},
		{"the later layer wins", []Gate{{Name: "auth", Mode: Off}, {Name: "auth", Mode: Block}}, login, []Hit{auth}},
		{"a list is replaced", []Gate{{Name: "auth", Added: []string{`unlock\(`}, Guards: []string{}}}, login, []Hit{unlock}},
		{"a list is extended", []Gate{{Name: "auth", Added: []string{Inherit, `unlock\(`}}}, login, []Hit{auth, unlock}},
		{"a file is excluded", []Gate{{Name: "auth", Exclude: []string{"a.*"}}}, login, nil},
		{"a line is ignored", []Gate{{Name: "auth", Ignore: []string{"^import"}}}, login, []Hit{{"auth", Block, "a.py", 2, "adds login", ""}}},
		{"a pattern without literals", []Gate{{Name: "x", Added: []string{`^. = \d`}}}, login, []Hit{auth, {"x", Block, "b.py", 1, "adds x = 1", ""}}},
		{
			"a new gate skips tests",
			[]Gate{{Name: "billing", Paths: []string{"billing/**"}}},
			"@ billing/tax.go\n@ billing/tax_test.go",
			[]Hit{{"billing", Block, "billing/tax.go", 0, "file modified", ""}},
		},
		{
			"unless it names them",
			[]Gate{{Name: "vendor", Paths: []string{"vendor/**"}}},
			"@ vendor/a.go deleted",
			[]Hit{{"vendor", Block, "vendor/a.go", 0, "file deleted", ""}},
		},
		{
			"a removal", nil, "@ a.py\n- if n < 0:\n-     raise ValueError(n)",
			[]Hit{{"weakening-validation", Block, "a.py", 2, "removes raise ValueError", ""}},
		},
		{
			"evidence closes its bracket", nil, "@ a.js\n+ app.post(\"/cart/coupon\", apply)",
			[]Hit{{"public-contract", Block, "a.js", 1, `adds app.post("/cart/coupon")`, ""}},
		},
		{
			"and a string that it cuts", nil, "@ a.js\n+ app.use('/cart', routes)",
			[]Hit{{"public-contract", Block, "a.js", 1, "adds app.use('/…')", ""}},
		},
		{
			"a bracket in a string is text", nil, "@ a.js\n+ app.get('/a)[', list)",
			[]Hit{{"public-contract", Block, "a.js", 1, "adds app.get('/a)[')", ""}},
		},
		{
			"a function's name", nil, "@ a.py\n  def login(name):\n-     tries = 3",
			[]Hit{{"auth", Block, "a.py", 2, "removes code in login()", ""}},
		},
		{
			"a refusal", nil, "@ a.py\n+ if note.locked:\n      raise PermissionDenied",
			[]Hit{{"authorization", Block, "a.py", 1, "adds a condition for PermissionDenied", ""}},
		},
		{"a line in a named function is ignored", []Gate{{Name: "auth", Ignore: []string{`^tries`}}}, "@ a.py\n  def login(name):\n-     tries = 3", nil},
		{"a pattern in any letter case", []Gate{{Name: "x", Added: []string{`(?i)refund\w*`}}}, "@ a.py\n+ İ = RefundAll()", []Hit{{"x", Block, "a.py", 1, "adds RefundAll", ""}}},
		{"names are switched off", []Gate{{Name: "auth", Names: []string{}}}, "@ a.py\n  def login(name):\n-     tries = 3", nil},
		{
			"names of one's own",
			[]Gate{{Name: "billing", Names: []string{`\brefund\b`}}},
			"@ a.go\n  func IssueRefund() {\n+ \tfee := 0",
			[]Hit{{"billing", Block, "a.go", 2, "adds code in IssueRefund()", ""}},
		},
		{
			"conditions",
			[]Gate{{Name: "billing", Conditions: []string{"tax/*"}}},
			"@ tax/a.go\n+ rate := load()\n+ if rate > 0 {",
			[]Hit{{"billing", Block, "tax/a.go", 2, "adds a condition or limit", ""}},
		},
		{"a minified line", nil, "@ a.js\n+ " + strings.Repeat(`jwt.sign("a b",'`, 1<<16), nil},
	} {
		if diff := cmp.Diff(c.want, scanWith(t, c.overrides, parseCommit(c.commit))); diff != "" {
			t.Errorf("%s (-want +got):\n%s", c.title, diff)
		}
	}
}

func TestALargeCommitKeepsItsOrder(t *testing.T) {
	var source strings.Builder
	var want []Hit
	for i := range 200 {
		fmt.Fprintf(&source, "@ f%d.py\n  def login():\n+     tries = %d\n", i, i)
		want = append(want, Hit{"auth", Block, fmt.Sprintf("f%d.py", i), 2, "adds code in login()", ""})
	}
	if diff := cmp.Diff(want, scanWith(t, nil, parseCommit(source.String()))); diff != "" {
		t.Error(diff)
	}
}

func TestRoutineEditsNeedNoText(t *testing.T) {
	c := parseCommit("@ requirements.txt\n- boto3==1.9\n+ boto3==1.10\n@ a.py\n+ import os\n@ a.tsx\n+ <b>{title}</b>\n@ b.py\n+ x = 1")
	var asked []string
	_, err := Scan(t.Context(), builtins, c.changes, func(ctx context.Context, changes []*git.Change) ([]*git.Text, error) {
		for _, change := range changes {
			asked = append(asked, change.Path)
		}
		return c.readTexts(ctx, changes)
	})
	if err != nil || !slices.Equal(asked, []string{"b.py"}) {
		t.Errorf("asked for %v, with error %v", asked, err)
	}
}

func TestYAMLCountsIfItsJSONIsExcluded(t *testing.T) {
	c := parseCommit("@ swagger.json\n+ \"/notes\": {\n@ swagger.yaml\n+ /notes:")
	got := scanWith(t, []Gate{{Name: "public-contract", Exclude: []string{"*.json"}}}, c)
	if diff := cmp.Diff([]Hit{{"public-contract", Block, "swagger.yaml", 0, "file modified", ""}}, got); diff != "" {
		t.Error(diff)
	}
}

func TestRenameOutOfAGatedPath(t *testing.T) {
	got := scanWith(t, nil, commit{changes: []git.Change{{Path: "old/guard.sh", OldPath: "hooks/guard.sh", Status: "renamed"}}})
	if diff := cmp.Diff([]Hit{{"high-blast", Block, "old/guard.sh", 0, "file renamed", ""}}, got); diff != "" {
		t.Error(diff)
	}
}

func TestBadOverrides(t *testing.T) {
	for want, gate := range map[string]Gate{
		"has no name":                    {Mode: Warn},
		`gate "auth": unknown mode "on"`: {Name: "auth", Mode: "on"},
		"missing closing )":              {Name: "auth", Added: []string{"login("}},
		"needs no text":                  {Name: "auth", Ignore: []string{"a|"}},
		"not a valid glob":               {Name: "auth", Exclude: []string{"[a"}},
		"built-in gate (auth, ":          {Name: "auht", Mode: Warn},
	} {
		if _, err := Gates([]Gate{gate}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestScanErrors(t *testing.T) {
	c := parseCommit("@ a.py\n+ login(user)")
	if _, err := Scan(t.Context(), []Gate{{Name: "x", Added: []string{"login("}}}, c.changes, c.readTexts); err == nil {
		t.Error("a bad pattern gave no error")
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Scan(ctx, nil, c.changes, c.readTexts); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v after cancelling", err)
	}
}

func FuzzScan(f *testing.F) {
	for _, name := range []string{"a.py", "a.ts", "a.sql", "a.lua", "a.html", "go.mod", "package.json", "pyproject.toml", "setup.py", "setup.cfg", "requirements.txt"} {
		f.Add(name, "x = \"a b\" /* ''' */\n`\n\"\"\"\n[a]\nk = [\"", "raise Error() -->")
	}
	f.Fuzz(func(t *testing.T, name, first, second string) {
		var lines []git.Line
		for i, text := range strings.Split(first+"\n"+second, "\n") {
			lines = append(lines, git.Line{Number: i + 1, Text: text})
		}
		moved := commit{changes: []git.Change{{Path: name, Added: lines, Removed: lines}}, texts: map[string]*git.Text{name: {Old: lines, New: lines}}}
		for _, hit := range scanWith(t, nil, moved) {
			if hit.Line > 0 {
				t.Errorf("lines that only moved gave %v", hit)
			}
		}
	})
}

// FuzzEdit wants no panic from the readers of context and dependencies, and each hit on a line of its file.
func FuzzEdit(f *testing.F) {
	for _, c := range slices.Concat(readCases(f, "context.txt"), readCases(f, "routine.txt"), readCases(f, "dependencies.txt")) {
		f.Add(c.source)
	}
	f.Fuzz(func(t *testing.T, source string) {
		for _, hit := range scanWith(t, nil, parseCommit(source)) {
			if hit.Line < 0 || hit.Line > strings.Count(source, "\n") {
				t.Errorf("no such line: %v", hit)
			}
		}
	})
}

func BenchmarkScan(b *testing.B) {
	code := []string{
		"const total%d = items.filter((item) => item.price > limit).length;",
		"  if (user.name !== '' && cache.get(key%d)) {",
		`    return render(session, "Your cart is empty", %d); // say so`,
		"  log.info(`step %d`, { path, error });",
	}
	for _, size := range []struct{ files, lines int }{{1, 8}, {5000, 100}} {
		changes := make([]git.Change, size.files)
		for i := range changes {
			changes[i].Path = fmt.Sprintf("src/part%d/cart.ts", i)
			for n := range size.lines {
				changes[i].Added = append(changes[i].Added, git.Line{Number: n + 1, Text: fmt.Sprintf(code[n%len(code)], i*size.lines+n)})
			}
		}
		b.Run(fmt.Sprintf("files=%d", size.files), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				scanWith(b, nil, commit{changes: changes})
			}
		})
	}
}
