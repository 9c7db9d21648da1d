package planpage

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"

	"planhooks/stdlib/internal/assert"
	"planhooks/stdlib/planpage/browsertest"
)

// A view is a way to look at a page. The width of print is that of A4 inside the page's margins.
type view struct {
	name, media string
	width       int64
}

var views = []view{{"desktop", "screen", 1400}, {"phone", "screen", 360}, {"print", "print", 672}}

func open(tab context.Context, t *testing.T, page string, v view) {
	file := filepath.Join(t.TempDir(), "PLAN.html")
	assert.Must(0, os.WriteFile(file, []byte(page), 0o600))
	assert.Must(0, chromedp.Do(tab, chromedp.EmulateViewport(v.width, 800), chromedp.Navigate("file://"+filepath.ToSlash(file))))
	assert.Must(chromedp.Call(tab, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Media: v.media}))
}

func holds(tab context.Context, t *testing.T, what, expression string) {
	t.Helper()
	const helpers = `const all = s => [...document.querySelectorAll(s)], box = e => e.getBoundingClientRect();
		const saying = (s, text) => all('article ' + s).find(e => e.textContent.includes(text));
		const direction = (s, text) => getComputedStyle(saying(s, text)).direction;
		const rectsOf = (e, word) => {
			const range = new Range(), at = e.firstChild.data.indexOf(word);
			range.setStart(e.firstChild, at), range.setEnd(e.firstChild, at + word.length);
			return [...range.getClientRects()];
		};`
	if ok, err := chromedp.Run(tab, chromedp.Evaluate[bool](fmt.Sprintf("{%s Boolean(%s)}", helpers, expression))); err != nil || !ok {
		t.Errorf("not true: %s (%v)", what, err)
	}
}

func TestInABrowser(t *testing.T) {
	tab := browsertest.NewTab(t)
	for _, v := range views {
		t.Run(v.name, func(t *testing.T) {
			for _, name := range []string{"markdown-tasks.md", "xml-tasks.md", "layout.md"} {
				open(tab, t, pageOf(lanePlan, input(name)), v)
				visible := assert.Must(chromedp.Run(tab, chromedp.Evaluate[string](`document.querySelector('article').innerText`)))
				for _, word := range wordsOf(input(name)) {
					if len(word) > 4 && word == strings.ToUpper(word) && !strings.Contains(visible, word) {
						t.Errorf("%s: %s cannot be seen", name, word)
					}
				}
				holds(tab, t, name+" fits the width", `document.documentElement.scrollWidth <= innerWidth`)
				holds(tab, t, name+" starts with its tasks", `box(all('.tasks li')[0]).bottom < innerHeight`)
			}

			holds(tab, t, "each paragraph has its own direction", `[direction('p', 'מחשב'), direction('ul', 'البند'), direction('li', 'English item'),
				direction('blockquote', 'ציטוט'), direction('p', 'اعرض'), direction('p', '返金額')] == 'rtl,rtl,ltr,rtl,rtl,ltr'`)
			holds(tab, t, "a title has its code", `all('.title h1 code').length && all('.tasks a code')[0].textContent == 'refund_*.py'`)
			holds(tab, t, "a table's words are whole", `all('td').filter(e => !e.children.length).every(e =>
				e.textContent.split(' ').every(word => rectsOf(e, word).length == 1))`)
			if v.media == "print" {
				holds(tab, t, "nothing is cut off", `all('pre, .table').every(e => e.scrollWidth <= e.clientWidth)`)
				return
			}
			holds(tab, t, "long code and wide tables scroll by themselves", `[saying('pre', 'def split'), saying('.table', 'LASTCOLUMN')].every(e =>
				(e.scrollLeft = 50, e.scrollLeft == 50 && box(e).right <= box(all('article')[0]).right))`)
			assert.Must(0, chromedp.Do(tab, chromedp.Click(chromedp.CSS(`a[href="#task.1.2"]`))))
			holds(tab, t, "a task's link leads to it", `(e => e.textContent.includes('Task 1.2') && box(e).top >= 0 && box(e).bottom < innerHeight)(
				all(':target')[0].parentElement)`)
		})
	}

	t.Run("hostile", func(t *testing.T) {
		const hostile = `</title></style></code><img src=a.png onerror=console.log(1)><script>console.log(1)</script>![a](b.png)"'`
		text := strings.ReplaceAll("---\nstatus: a§\ndescription: §\n§: a\n---\n# §\n### Task 1 — §\n- **Files:** §\n\n```§\n```\n|§|\n|-|\n|§|", "§", hostile)
		open(tab, t, checkPage(t, lanePlan, text), views[0])
		holds(tab, t, "it is text", `!all('img, script').length && document.title.startsWith('</title>') && all('[role=alert]').length`)
	})
}
