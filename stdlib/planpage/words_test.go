package planpage

import (
	"fmt"
	"html"
	"io/fs"
	"math/rand/v2"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"planhooks/stdlib/files"
	"planhooks/stdlib/internal/assert"
	"planhooks/stdlib/markdown"
	"planhooks/stdlib/plan"
)

const lanePlan = "specs/cart/PLAN.md"

func pageOf(name, text string) string {
	p, fault := plan.Parse(name, []byte(text))
	return Render(p, "", fault)
}

var (
	anyTag      = regexp.MustCompile(`</?([a-z0-9]+)((?: [a-z-]+="[^"<>]*")*)>`)
	inlineTag   = regexp.MustCompile(`</?(?:em|strong|del|code|a)\b[^>]*>`)
	linkTag     = regexp.MustCompile(`(?s)<a href="([^"]*)">(.*?)</a>`)
	numberedTag = regexp.MustCompile(`<li[^>]* value="(\d+)">`)
	idAttribute = regexp.MustCompile(`<[^>]* id="([^"]*)"`)
	taskLink    = regexp.MustCompile(`<a href="#(task\.[^"]*)" dir`)
	// The words of these are markup, which the page shows in another way.
	markupWords = regexp.MustCompile("(?im)</[\\w-]+>|&#?\\w+;|<br ?/?>|\\[x\\]|(?:```|~~~) *xml[ \t]*$")
)

// article returns the HTML of the document, without the overview.
func article(page string) string {
	_, rest, _ := strings.Cut(page, `id="`+documentID+`" lang="">`)
	content, _, _ := strings.Cut(rest, "</article>")
	return content
}

// shown returns the text of some HTML, with the numbers of its list items and the addresses of its links.
func shown(markup string) string {
	markup = linkTag.ReplaceAllString(numberedTag.ReplaceAllString(markup, "$1 "), "$2 $1 ")
	return html.UnescapeString(anyTag.ReplaceAllString(inlineTag.ReplaceAllString(markup, ""), " "))
}

// firstMissing returns the first of the pieces that the text lacks, if they are to come in order.
func firstMissing(pieces []string, text string) string {
	for i, piece := range pieces {
		var found bool
		if _, text, found = strings.Cut(text, piece); !found {
			return fmt.Sprintf("%q after %q", piece, pieces[max(0, i-5):i])
		}
	}
	return ""
}

func wordsOf(text string) []string {
	return strings.FieldsFunc(markupWords.ReplaceAllString(text, " "), func(r rune) bool { return !markdown.IsWordRune(r) })
}

// checkPage checks what holds for every plan: its words are there in order, each task has its link, and all markup is ours.
func checkPage(t *testing.T, name, text string) (page string) {
	t.Helper()
	p, fault := plan.Parse(name, []byte(text))
	page = Render(p, "", fault)
	if missing := firstMissing(wordsOf(files.Text([]byte(text))), shown(article(page))); missing != "" && len(p.Lines) > 0 {
		t.Errorf("the page lacks %s", missing)
	}
	ids := map[string]bool{}
	for _, match := range idAttribute.FindAllStringSubmatch(page, -1) {
		if ids[match[1]] {
			t.Errorf("the id %q is used twice", match[1])
		}
		ids[match[1]] = true
	}
	links := slices.DeleteFunc(taskLink.FindAllStringSubmatch(page, -1), func(link []string) bool { return !ids[link[1]] })
	assert.Same(t, "tasks with a link that works", min(len(p.Tasks), maxTasks), len(links))
	checkMarkup(t, page)
	return page
}

var (
	ourTag = regexp.MustCompile(`^</?(?:a|article|blockquote|body|code|d[dlt]|del|details|div|em|figcaption|figure|h[1-6r]|header|html|li|main|nav|[ou]l|p|pre|` +
		`progress|section|span|strong|summary|table|tbody|t[dhr]|thead)(?: (?:aria-label|class|data-column|dir|href|id|lang|max|role|tabindex|value)="[^"]*")*>$`)
	unsafeLink = regexp.MustCompile(`(?i)href="(?:\s|//|\\|([^":/?#]*):)`)
)

func checkMarkup(t *testing.T, page string) {
	t.Helper()
	_, body, _ := strings.Cut(page, "</head>")
	rest := anyTag.ReplaceAllStringFunc(body, func(tag string) string {
		link := unsafeLink.FindStringSubmatch(tag)
		if !ourTag.MatchString(tag) || link != nil && !slices.Contains([]string{"http", "https", "mailto"}, strings.ToLower(link[1])) {
			t.Errorf("the page has %s", tag)
		}
		return ""
	})
	if at := strings.IndexAny(rest, "<>"); at >= 0 {
		t.Errorf("the page has unescaped text: %.60s", rest[at:])
	}
}

func input(name string) string { return string(assert.Must(os.ReadFile("testdata/" + name))) }

func TestEveryWordOfTheInputs(t *testing.T) {
	for name, verbatim := range map[string][]string{
		"markdown-tasks.md": {
			"depends_on", "[FMDEP]", "__init__", "[^1]", "a x | y", `echo  "a"   b`, "(wave 1) — AFTERWAVE", "Modify: src/old.py:10-20 (FILENOTE",
			"root:\n  child:\n    leaf: 1", "find . -name *.py -o -name *.md && python -m pkg.__main__", "def f():\n  if x:\n    return 1",
		},
		"xml-tasks.md": {
			`depends="ATTRDEP"`, `Edit src/pkg/__init__.py and match *.py and *.md with regex \.py$ in C:\tmp\_x.`, "is.\n- item one\n- item two",
		},
	} {
		t.Run(name, func(t *testing.T) {
			page := checkPage(t, lanePlan, input(name))
			assert.Same(t, "altered", "", firstMissing(verbatim, shown(article(page))))
			assert.Same(t, "as Windows saves it", page, pageOf(lanePlan, "\uFEFF"+strings.ReplaceAll(input(name), "\n", "\r\n")))
		})
	}
}

func TestEveryWordOfTheSamples(t *testing.T) {
	samples := os.DirFS("../spec/testdata/samples")
	assert.Must(0, fs.WalkDir(samples, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			t.Run(name, func(t *testing.T) { checkPage(t, name, string(assert.Must(fs.ReadFile(samples, name)))) })
		}
		return err
	}))
}

// A generator writes plans in which each § has become a word of its own, which must reach the page to the letter.
// A № becomes the number of its task.
type generator struct {
	*rand.Rand
	words []string
}

var (
	wordForms = []string{
		"W%d", "W%d", "W%d", "test_%d_*.py", "src/**/*%d.ts", "pkg%d/__init__.py", "__doc%d__", "*.x%d", "**/x%d/**", "x%d/*", "*_%d.go", "_site%d/x_",
		`C:\x%d\_y`, `\.x%d$`, `\\host%d\*`, "~/x%d", "~%d~", "2*%d*3", "2**%d", "f%d(*a,**k)", "app/[id%d]/(x)", "a%d&copy=1", "a%d&&b", "List<T%d>",
		"<script>x%d", `"onload=x%d`, "https://example.com/_x%d_/*", "שלום%d", "計画%d", "é%d",
	}
	blockForms = []string{
		"§ § §\n§ §", "§ **W** § *W* § ~~W~~ §", "§ ´§´ §", "## § §", "#### § ´§´", "§ §\n---", "> § §\n> §", "- §\n  - § §\n    §\n- §", "1. §\n7. §\n\n   §",
		"´´´§\n§\n    § §\n´´´", "~~~\n§\n~~~", "    § §", "| § | § |\n|---|--:|\n| § | ´§ | §´ | § |\n| § |", "| § |\n|---|---|\n| § | § |", "<!-- §\n§ -->",
		"§ <!-- § --> §", "- **Risk:** §\n      § §", "[§](design.md) §", "![§](a.png) §", "[§](javascript:x) §", "[^1]: §", "[ref]: https://example.com\n\n[§][ref]",
		"<details>\n<summary>§</summary>\n</details>", "§ \\\n§", "---",
	}
	element = "  <files>§, §</files>\n  <odd a=\"§\">§</odd>\n  §\n  <action>\n    § §\n\n    ´´´sh\n      §\n    ´´´\n  </action>\n" +
		"  <verify><automated>§ ´§´</automated> §</verify>\n  <verify>§</verify><done>§</done>\n</task>"
	checkboxes  = []string{"- [ ] T00№ §\n  - § §", "- [x] T00№ [P] §", "- [-] T00№ §\n  - [ ]* T01№ §"}
	formatForms = []struct {
		format     plan.Format
		name, head string
		tasks      []string
	}{
		{plan.LaneMarkdown, lanePlan, "---\nstatus: active\nkey: § §\nlist:\n  - §\n# §\n---\n# §", []string{
			"### Task 1.№ — § (wave 1) §\n\n§\n\n- **Files:**\n  - Create: ´§´ (§)\n- **Verify:** §\n- **Verify:** §", "### Task 2.№ §\n**Files:** §\n**Action:** §",
		}},
		{plan.LaneXML, lanePlan, "---\nstatus: active\n---", []string{
			"### Task 1.№ — §\n\n§\n\n´´´xml\n<task id=\"1.№\" a=\"§\">\n" + element + "\n´´´", "### Task 1.№\n´´´\n§\n<task>\n" + element + "\n§\n´´´",
		}},
		{plan.GSD, ".planning/phases/01-a/01-01-PLAN.md", "<objective>\n§ §\n</objective>", []string{"<task type=\"auto\">\n<name>§</name>\n" + element}},
		{plan.Superpowers, "docs/plans/a.md", "# §\n**Goal:** §", []string{"### Task №: §\n**Files:**\n- Modify: ´§´\n\n- [ ] **Step 1:** §"}},
		{plan.Cursor, ".cursor/plans/a.plan.md", "---\nname: §\ntodos:\n  - id: a\n    content: § §\n  - id: a\n    content: §\n---", []string{"§"}},
		{plan.SpecKit, "specs/001-a/tasks.md", "# §", checkboxes},
		{plan.Kiro, ".kiro/specs/a/tasks.md", "# §", checkboxes},
		{plan.OpenSpec, "openspec/changes/a/tasks.md", "§", checkboxes},
		{plan.Conductor, "conductor/tracks/a/plan.md", "§", checkboxes},
		{plan.BMAD, "_bmad-output/implementation-artifacts/a.md", "## Tasks\n- [ ] §", checkboxes},
		{plan.PlanningWithFiles, "task_plan.md", "### Phase 1: §", checkboxes},
		{plan.Checklist, "TODO.md", "§", []string{"- [ ] §", "1. [x] § §"}},
	}
)

func (r *generator) oneOf(forms []string) string { return forms[r.IntN(len(forms))] }

func (r *generator) plan(head string, tasks []string) string {
	forms := []string{head}
	for i := range 1 + r.IntN(5) {
		forms = append(forms, strings.ReplaceAll(r.oneOf(tasks), "№", strconv.Itoa(i)))
		for range r.IntN(5) {
			forms = append(forms, r.oneOf(blockForms))
		}
	}
	return regexp.MustCompile("§").ReplaceAllStringFunc(assert.Ticks(strings.Join(forms, "\n\n")), func(string) string {
		r.words = append(r.words, fmt.Sprintf(r.oneOf(wordForms), len(r.words)))
		return r.words[len(r.words)-1]
	})
}

func TestEveryWordOfGeneratedPlans(t *testing.T) {
	for i, form := range formatForms {
		t.Run(string(form.format), func(t *testing.T) {
			for seed := range uint64(40) {
				r := generator{Rand: rand.New(rand.NewPCG(seed, uint64(i)))}
				text := r.plan(form.head, form.tasks)
				if p, _ := plan.Parse(form.name, []byte(text)); p.Format != form.format || len(p.Tasks) == 0 {
					t.Errorf("it is read as %s with %d tasks", p.Format, len(p.Tasks))
				}
				assert.Same(t, "altered", "", firstMissing(r.words, shown(article(checkPage(t, form.name, text)))))
				if t.Failed() {
					t.Fatalf("seed %d:\n%s", seed, text)
				}
			}
		})
	}
}

func FuzzEveryWord(f *testing.F) {
	for i, form := range formatForms {
		r := generator{Rand: rand.New(rand.NewPCG(1, 1))}
		f.Add(uint8(i), r.plan(form.head, form.tasks))
	}
	for _, form := range blockForms {
		f.Add(uint8(0), assert.Ticks(strings.ReplaceAll(form, "§", "a")))
	}
	f.Fuzz(func(t *testing.T, format uint8, text string) {
		checkPage(t, formatForms[int(format)%len(formatForms)].name, text)
	})
}
