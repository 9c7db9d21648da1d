package board

import (
	"context"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"planhooks/stdlib/planpage/browsertest"
)

// toSearch is the shortcut. chromedp types its character even though the page cancels the key.
const toSearch = "/" + kb.Backspace

var widths = map[string]int64{"desktop": 1400, "phone": 360}

// tab is a page in headless Chromium.
type tab struct {
	repo
	ctx context.Context
}

// startChromium does so before a test replaces HOME.
func startChromium(t *testing.T) context.Context {
	ctx := browsertest.NewTab(t)
	if err := chromedp.Do(ctx, chromedp.Navigate("about:blank")); err != nil {
		t.Fatal(err)
	}
	return ctx
}

// visit leaves the page before the test's files go, since it keeps looking at them.
func (t tab) visit(path string, width int64) {
	t.Cleanup(func() { t.must(chromedp.Do(t.ctx, chromedp.Navigate("about:blank"))) })
	t.must(chromedp.Do(t.ctx, chromedp.EmulateViewport(width, 800), chromedp.Navigate("about:blank"), chromedp.Navigate(urlOf(path))))
}

func urlOf(path string) string { return "file://" + filepath.ToSlash(path) }

// watch keeps the repo's board current until stop is called or the test ends.
func (r repo) watch() (path string, stop func()) {
	ctx, cancel := context.WithCancel(r.Context())
	path = DefaultPath(r.open().Checkout)
	ready, done := make(chan error, 2), make(chan error, 1)
	go func() {
		err := Watch(ctx, r.root, path, func() { ready <- nil })
		ready <- err
		done <- err
	}()
	stop = sync.OnceFunc(func() {
		cancel()
		r.must(<-done)
	})
	r.Cleanup(stop)
	r.must(<-ready)
	return path, stop
}

// watched opens the board of a new repo while it is kept current.
func watched(t *testing.T, prepare func(repo)) tab {
	page := tab{ctx: startChromium(t), repo: newRepo(t)}
	prepare(page.repo)
	path, _ := page.watch()
	page.visit(path, widths["desktop"])
	return page
}

func (t tab) click(selector string) {
	t.Helper()
	t.must(chromedp.Do(t.ctx, chromedp.Click(chromedp.CSS(selector))))
}
func (t tab) press(keys string) { t.must(chromedp.Do(t.ctx, chromedp.KeyEvent(keys))) }

func (t tab) evaluate(expression string) (string, error) {
	return chromedp.Run(t.ctx, chromedp.Evaluate[string](expression))
}

func (t tab) shows(expression string) {
	t.Helper()
	waitFor(t, t.evaluate, expression)
}

// waitFor waits until an expression is true. It may use all, one and says, which looks only at what is displayed.
func waitFor(t testing.TB, evaluate func(string) (string, error), expression string) {
	t.Helper()
	const helpers = `const all = selector => [...document.querySelectorAll(selector)], one = selector => all(selector)[0];
		const says = (selector, words) => all(selector).some(each => each.checkVisibility() && each.innerText.includes(words));`
	var got string
	var err error // a page that is being reloaded gives one
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(50 * time.Millisecond) {
		if got, err = evaluate(`(() => {` + helpers + `return String(Boolean(` + expression + `)) })()`); got == "true" {
			return
		}
	}
	got, _ = evaluate(`document.body.innerText`)
	t.Fatalf("not true: %s (%v)\n%s", expression, err, got)
}

func TestWhatIfAndKeyboard(t *testing.T) {
	page := watched(t, func(repo) {})
	page.shows(`one('[data-lane=normal] [data-stage=branch] #packet') && one('#what-if').hidden`)
	page.click(`[data-gate=auth]`)
	page.shows(`one('[data-what-if][data-alarm] [data-lane=high-risk] [data-stage=stop] #packet') && one('#meter').ariaValueNow == 10`)
	page.press(kb.Escape)
	page.click(`[data-lane=tiny] button`)
	page.shows(`one('[data-what-if]:not([data-alarm]) [data-lane=tiny] [data-stage=ship] #packet')`)
	page.press(toSearch + "typ")
	page.shows(`listed().length == 1`)
	page.press(kb.ArrowDown + kb.Enter)
	page.shows(`one('h1').textContent == 'typo' && one('#what-if').hidden`)

	// The packet moves, unless the person has asked for reduced motion.
	const afterAGate = `(one('[data-gate=auth]').click(), document.getAnimations().length)`
	page.shows(afterAGate + ` > 0`)
	page.press(kb.Escape)
	page.shows(`(document.getAnimations().forEach(each => each.cancel()), one('#what-if').hidden)`)
	_, err := chromedp.Call(page.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{
		Features: []*emulation.MediaFeature{{Name: "prefers-reduced-motion", Value: "reduce"}},
	})
	page.must(err)
	page.shows(afterAGate + ` == 0 && one('[data-alarm]')`)
}

func TestWatchedChangeArrivesAsText(t *testing.T) {
	const hostile = `</script></template><img src=x onerror=console.log(1)>`
	page := watched(t, func(repo) {})
	page.press(toSearch + "typ" + kb.Enter)
	page.shows(`(scrollTo(0, 40), one('details').open = true, one('h1').textContent == 'typo')`)
	page.put("specs/typo/ESCALATIONS.md", strings.Replace(escalationText("pending"), "May it?", hostile, 1))
	page.shows(`one('.alarm h2')?.textContent == '` + hostile + `' && !one('img')`)
	page.shows(`one('.alarm li code').textContent.endsWith(' && planhooks decide E001 approve --spec typo')`)
	page.shows(`document.activeElement.value == 'typ' && document.activeElement.selectionStart == 3 && scrollY == 40 && one('details').open`)
}

func TestFromTheMastheadToACopiedCommand(t *testing.T) {
	page := watched(t, func(r repo) { r.put("specs/typo/ESCALATIONS.md", escalationText("pending")) })
	page.click(`#waiting`)
	page.click(`[id="copy:0:narrow"]`)
	page.shows(`one('#spoken').textContent == 'Copied'`)
	page.click(`#search`)
	page.must(chromedp.Do(page.ctx, chromedp.KeyEvent(kb.Paste)))
	page.shows(`one('#search').value.match(/^cd .* && planhooks decide E001 narrow --spec typo$/)`)

	// Where the clipboard is refused, the command is selected.
	page.shows(`navigator.clipboard.writeText = () => Promise.reject()`)
	page.click(`[id="copy:0:reject"]`)
	page.shows(`getSelection().toString().match(/^cd .* && planhooks decide E001 reject --spec typo$/)`)
}
