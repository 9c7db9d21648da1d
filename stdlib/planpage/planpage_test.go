package planpage

import (
	"fmt"
	"strings"
	"testing"

	"planhooks/stdlib/internal/assert"
	"planhooks/stdlib/plan"
)

func TestProse(t *testing.T) {
	tidy := strings.NewReplacer(` dir="auto"`, "", ` dir="ltr"`, "", ` tabindex="0"`, "")
	for prose, want := range map[string]string{
		// Emphasis, and what only looks like it.
		"*a* _b c_ **d** ***e*** ~~f~~":        "<em>a</em> <em>b c</em> <strong>d</strong> <em><strong>e</strong></em> <del>f</del>",
		"**Files:**a **b**/**c** (**_d_**)":    "<strong>Files:</strong>a <strong>b</strong>/<strong>c</strong> (<strong><em>d</em></strong>)",
		"**src/ui/** and **tests/test_*.py**":  "<strong>src/ui/</strong> and <strong>tests/test_*.py</strong>",
		"**drop build/** and src/**/*.ts** ok": "<strong>drop build/** and src/**/*.ts</strong> ok",
		"**注意：**这里*很*重要":                       "<strong>注意：</strong>这里<em>很</em>重要",
		"test_*.py, test_*.js and __doc__":     "test_*.py, test_*.js and __doc__",
		`find -name "*test*" ~/a ~/b~`:         "find -name &#34;*test*&#34; ~/a ~/b~",
		`a\_b \*c\* \.py$ C:\_x\y \*.md &lt;`:  `a_b *c* \.py$ C:\_x\y \*.md &lt;`,

		// Lines.
		"**Goal:** a\n**Stack:** b":           "</strong> a\n<strong>",
		strings.Repeat("word ", 15) + "a\nb":  "word a b",
		"- Write:\n      if a:\n          b":  "Write:\n    if a:\n        b",
		"make a \\\n  b":                      "make a \\\n  b",
		"1. a\n1. b\n\n   c\n7. d":            `<li value="7"><p>d`,
		"- [x] a":                             `aria-label="ticked">✓</span>a`,
		"- [-] a":                             `aria-label="marked -">-</span>a`,
		"<!--\n- [ ] an example\n-->":         "<p class=\"comment\">&lt;!--\n- [ ] an example\n--&gt;",
		"| a |\n|--:|\n| ´b | c´ | d<br>e |":  "<td class=\"right\"><code>b | c</code></td><td>d\ne</td>",
		"## 1. Why\n## 1. Why\n## 1. Why-1":   `id="1-why-1-1"`,
		"### Task 1.2 — B (wave 1)\n\ntext\n": `id="task-12--b-wave-1"`,

		// Links.
		"See https://example.com/a_b_.":        `<a href="https://example.com/a_b_">https://example.com/a_b_</a>.`,
		"[a][b]\n\n[b]: c.md":                  `<a href="c.md">[a][b]</a>`,
		"a[^1]\n\n[^1]: Note":                  "<p>a[^1]</p>",
		"![logo](https://example.com/a.png)":   `Image: </span><a href="https://example.com/a.png">logo</a>`,
		"<script>alert(1)</script>":            "&lt;script&gt;alert(1)",
		"[x](JavaScript:alert(1))":             "<p>[x](JavaScript:alert(1))</p>",
		"[x](java&#9;script:alert(1))":         "<p>[x](java&amp;#9;script:alert(1))</p>",
		"[x](data:text/html,a) [y](//host/a)":  "<p>[x](data:text/html,a) [y](//host/a)</p>",
		"<javascript:alert(1)>":                "<p>&lt;javascript:alert(1)&gt;</p>",
		`[x](a"onclick="b) ![y](file:///etc/)`: `href="a&#34;onclick=&#34;b"`,
	} {
		if got := tidy.Replace(article(checkPage(t, "notes.md", assert.Ticks(prose)))); !strings.Contains(got, want) {
			t.Errorf("%q gives\n%s\nwant %s", prose, got, want)
		}
	}
}

func TestElementTextIsNotMarkdown(t *testing.T) {
	for action, want := range map[string]string{
		"**a** [b](c) ´date´":                             "**a** [b](c) `date`",
		"\n    def f():\n        return 1\n  ":            "def f():\n    return 1",
		"def f():\n      return 1":                        "def f():\n    return 1",
		"a &amp;&amp; b &lt; c":                           "a && b < c",
		"Turn < into &lt;":                                "Turn < into &lt;",
		"Quote:\n  <task id=\"9\">\n  <action>x</action>": "<action>x</action>",
	} {
		if strings.Contains(action, "<task") {
			action += "\n  </task>\n"
		}
		page := checkPage(t, lanePlan, assert.Ticks("---\nstatus: active\n---\n<task id=\"1\">\n  <action>"+action+"</action>\n</task>"))
		if got := shown(article(page)); !strings.Contains(got, want) {
			t.Errorf("%q gives %q, want %q", action, got, want)
		}
	}
}

// overviewOf returns the words above the table of contents.
func overviewOf(page string) string {
	_, rest, _ := strings.Cut(page, "<main>")
	top, _, _ := strings.Cut(rest, "<nav")
	return strings.Join(strings.Fields(shown(top)), " ")
}

func TestOverview(t *testing.T) {
	const task = "\n### Task 1.1 — Add ´a_*´ (wave 2) soon\n- **Files:** a.go\n"
	for _, c := range []struct{ name, text, want string }{
		{lanePlan, input("markdown-tasks.md"), "Purpose FMDESC why we do this Tasks 0 of 4 done"},
		{lanePlan, input("xml-tasks.md"), "open 1.1 Titled src/pkg/__init__.py wave 1 open 1.2 ATTRTITLE b.py wave 1"},
		{lanePlan, "---\nstatus: shipped\n---" + task, "done 1.1 Add a_* soon a.go wave 2"},
		{lanePlan, "---\nstatus: active\n---" + task + "## Status Log\n- Task 1.1 failed", "1 task, state unknown"},
		{lanePlan, "---\nstatus: active\n---\n# A\nSee below." + task + "## 9. Motivation\nWe need:\n- b\n\nMore.", "Purpose We need: b Tasks"},
		{"docs/plans/a.md", "# A\n> For agents.\n\n**Goal:** b" + task, "Purpose Goal: b Tasks"},
		{".planning/quick/1/PLAN.md", "<objective>\nAdd a.\n\nPurpose: b\n</objective>", "Purpose Purpose: b Tasks None found"},
		{"TODO.md", "# A\nIt is for b.\n## Phase 1\n**Goal:** c\n- [ ]* d", "Purpose It is for b. Tasks 0 of 1 done"},
		{"TODO.md", strings.Repeat("- [x] a\n", maxTasks+1), "Only the first 1000 tasks are listed here."},
	} {
		if got := overviewOf(checkPage(t, c.name, assert.Ticks(c.text))); !strings.Contains(got, c.want) {
			t.Errorf("got %.400q, want %q", got, c.want)
		}
	}
}

func TestPlanModeText(t *testing.T) {
	const text = "# Plan: Round prices\n## Context\nCents get lost.\n## Changes\n1. Edit src/a.go\n2. Test it"
	page := Render(assert.Must(plan.ParseText(text)), "", nil)
	assert.Same(t, "missing", "", firstMissing(wordsOf(text), shown(article(page))))
	assert.Same(t, "missing", "", firstMissing([]string{"Round prices", "Cents get lost.", "2 tasks, state unknown", "unknown 2 Test it"}, overviewOf(page)))
}

func TestThePageSaysWhatIsWrong(t *testing.T) {
	const head = "---\nstatus: proposed\n---\n**A**\n\n"
	for text, want := range map[string]string{
		head: "",
		head + "```\n### Task 1.1 — A\n- **Files:** a.go": "only in part specs/cart/PLAN.md:6: this code fence is not closed",
		head + "<task id=\"1\">\n<action>Back up":         "only in part specs/cart/PLAN.md:6: this <task> is not closed",
		head + "\x00":                                                                       "could not be read specs/cart/PLAN.md:6: this is not UTF-8",
		head + strings.Repeat("a", 5<<20):                                                   "could not be read specs/cart/PLAN.md:1: the file is larger than 4 MiB",
		head + strings.Repeat(">", 500) + "a":                                               "past a limit Line 6: Quotes or lists are more than 100 levels deep",
		head + strings.Repeat("- ", 500) + "a":                                              "past a limit Line 6: Quotes or lists",
		head + "# " + strings.Repeat("[a](", 5000):                                          "past a limit Line 6: A paragraph has more than",
		head + "|a|\n|-|\n" + strings.Repeat("|a", 5000):                                    "past a limit Line 6: A paragraph has more than",
		head + strings.Repeat("a\n", maxMarks):                                              "past a limit It is too long to format",
		head + "|" + strings.Repeat("a", 200) + "|\n|-|\n" + strings.Repeat("|b\n", 40_000): "past a limit It is too long",
		head + "|a|\n|-|\n" + strings.Repeat("|b|\n", 999):                                  "",
	} {
		page := checkPage(t, lanePlan, text)
		if got := overviewOf(page); !strings.Contains(got, want) || (want != "") != strings.Contains(page, `role="alert"`) {
			t.Errorf("%.60q: got %.300q, want %q", text[len(head):], got, want)
		}
		if !strings.Contains(page[:1000], `<meta name="generator" content="planhooks"`) {
			t.Errorf("%.60q: the page cannot be known for ours", text)
		}
	}
}

// Each shape runs at two sizes. If time is linear, both have the same MB/s.
func BenchmarkRender(b *testing.B) {
	for name, piece := range map[string]string{
		"tasks":       input("markdown-tasks.md"),
		"elements":    input("xml-tasks.md"),
		"open links":  strings.Repeat("[a](", 1900) + strings.Repeat("a", 50_000) + "\n\n",
		"open titles": strings.Repeat("[a](b (\n", 900) + strings.Repeat("a", 50_000) + "\n\n",
		"emphasis":    strings.Repeat("*a b_ ", 900) + strings.Repeat("a ", 25_000) + "\n\n",
		"definitions": strings.Repeat("[a]: b\n", 1900) + "\n",
		"nesting":     strings.Repeat("- ", 99) + "a" + strings.Repeat("\n", 100),
		"open tags":   "<task id=\"1\">\n" + strings.Repeat("<a>"+strings.Repeat("</", 50)+"\n", 200) + "</task>\n",
		"same title":  "## A heading that is used again\n",
	} {
		for _, size := range []int{64 << 10, 640 << 10} {
			p, fault := plan.Parse(lanePlan, []byte(strings.Repeat(piece, size/len(piece))))
			b.Run(fmt.Sprintf("%s/%dKB", name, size>>10), func(b *testing.B) {
				b.SetBytes(int64(size / len(piece) * len(piece)))
				for b.Loop() {
					Render(p, plan.Normal, fault)
				}
			})
		}
	}
}
