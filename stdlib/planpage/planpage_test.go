package planpage

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	"planhooks/stdlib/plan"
)

func TestProse(t *testing.T) {
	for _, test := range []struct{ prose, want, never string }{
		{"<script>alert(1)</script>", "&lt;script&gt;alert(1)", "<script"},
		{"[x](JavaScript:alert(1))", "<p>x</p>", "alert"},
		{"[x](java&#9;script:alert(1))", "<p>x</p>", "alert"},
		{"<javascript:alert(1)>", "<p>javascript:alert(1)</p>", `href="javascript`},
		{"[x](data:image/png;base64,AA)", "<p>x</p>", "data:"},
		{"![logo](https://example.com/a.png)", `<a href="https://example.com/a.png">Image: logo</a>`, "<img"},
		{"| a |\n|---|\n| b |", "<td>b</td>", "|---"},
		{"- [x] done", `<input aria-label="Done" checked`, "[x]"},
		{"# Title\n## 1. Why\n## 1. Why", `href="#1-why.2"`, ">Title<"},
		{strings.Repeat(">", 500), "p.md: cannot be rendered: it has more than 100 levels", "<html"},
		{strings.Repeat("[a](", 5000), "more than 2000 brackets", "<html"},
		{strings.Repeat("|a", 500), "more than 200 table columns", "<html"},
	} {
		page, err := Render(&plan.Plan{Path: "p.md", Prose: test.prose}, "")
		if got := fmt.Sprint(string(page), err); !strings.Contains(got, test.want) || strings.Contains(got, test.never) {
			t.Errorf("%.40q: want %q and no %q", test.prose, test.want, test.never)
		}
	}
}

func longPlan() *plan.Plan {
	p := &plan.Plan{Path: "PLAN.md", DoneIsEstimate: true, Prose: strings.Repeat("## Part\n\nSome *prose* with `code`.\n\n- one\n- two\n\n", 200)}
	for i := range 40 {
		p.Tasks = append(p.Tasks, plan.Task{
			ID: fmt.Sprint(i), Wave: fmt.Sprint(10 - i/4), Done: i < 3, Files: []string{"a.go"}, Action: "Do **this**.", Verify: "`go test`",
		})
	}
	return p
}

func TestSummaryAndWaves(t *testing.T) {
	page, err := Render(longPlan(), plan.HighRisk)
	if again, _ := Render(longPlan(), plan.HighRisk); err != nil || !bytes.Equal(page, again) {
		t.Fatalf("the pages differ, or: %v", err)
	}
	for _, want := range []string{">high-risk<", "about 3 done", "is an estimate", "Wave 1 ", "Wave 2 ", "Wave 10 "} {
		var found bool
		if _, page, found = bytes.Cut(page, []byte(want)); !found {
			t.Fatalf("%q is missing or out of order", want)
		}
	}
}

func BenchmarkRender(b *testing.B) {
	p := longPlan()
	for b.Loop() {
		if _, err := Render(p, plan.Normal); err != nil {
			b.Fatal(err)
		}
	}
}
