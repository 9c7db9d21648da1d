package board

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// toSearch is the shortcut. chromedp types its character even though the page cancels the key.
const toSearch = "/" + kb.Backspace

// tab is a page in headless Chromium. Any console message or network request fails its test.
type tab struct {
	repo
	ctx context.Context
}

// watched opens the repo's board while Watch keeps it current.
func watched(r repo) tab {
	browser, err := exec.LookPath("chromium")
	if err != nil {
		r.Skip("needs chromium on PATH")
	}
	allocator, closeBrowser := chromedp.NewExecAllocator(context.Background(), append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(browser), chromedp.WindowSize(1400, 800), chromedp.Flag("no-sandbox", os.Geteuid() == 0),
		chromedp.Flag("disable-background-networking", true), chromedp.Flag("disable-component-update", true))...)
	ctx, closeTab := chromedp.NewContext(allocator)
	ctx, stop := context.WithTimeout(ctx, time.Minute)
	path, ready, done := DefaultPath(r.open().Checkout), make(chan error, 2), make(chan error, 1)
	go func() {
		err := Watch(ctx, r.root, path, func() { ready <- nil })
		ready <- err
		done <- err
	}()
	messages, requests := chromedp.Console(ctx), chromedp.Events(ctx, network.RequestWillBeSent)
	var listeners sync.WaitGroup
	listeners.Go(func() {
		for message, err := range messages {
			if err == nil {
				r.Errorf("console: %s", message.Text)
			}
		}
	})
	listeners.Go(func() {
		for request, err := range requests {
			if err == nil && !strings.HasPrefix(request.Request.URL, "file:") && !strings.HasPrefix(request.Request.URL, "data:") {
				r.Errorf("request for %s", request.Request.URL)
			}
		}
	})
	r.Cleanup(func() {
		stop()
		closeTab()
		closeBrowser()
		listeners.Wait()
		r.must(<-done)
	})
	r.must(<-ready)
	r.must(chromedp.Do(ctx, chromedp.Navigate("file://"+filepath.ToSlash(path))))
	return tab{r, ctx}
}

func (t tab) click(selector string) {
	t.must(chromedp.Do(t.ctx, chromedp.Click(chromedp.CSS(selector))))
}
func (t tab) press(keys string) { t.must(chromedp.Do(t.ctx, chromedp.KeyEvent(keys))) }

// shows waits until an expression is true.
func (t tab) shows(expression string) {
	t.Helper()
	for {
		if holds, err := chromedp.Run(t.ctx, chromedp.Evaluate[bool]("Boolean("+expression+")")); err != nil {
			t.Fatalf("%s: %v", expression, err)
		} else if holds {
			return
		}
		time.Sleep(50 * time.Millisecond)
	}
}

func TestWhatIfAndKeyboard(t *testing.T) {
	page := watched(newRepo(t))
	page.shows(`one('[data-lane=normal] [data-stage=branch] #packet') && one('#what-if').hidden`)
	page.click(`[data-gate=auth]`)
	page.shows(`one('[data-what-if][data-alarm] [data-lane=high-risk] [data-stage=stop] #packet') && one('#meter').ariaValueNow == 10`)
	page.press(kb.Escape)
	page.click(`[data-lane=tiny] button`)
	page.shows(`one('[data-what-if]:not([data-alarm]) [data-lane=tiny] [data-stage=checks] #packet')`)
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
	page := watched(newRepo(t))
	page.press(toSearch + "typ" + kb.Enter)
	page.shows(`(scrollTo(0, 40), one('details').open = true, one('h1').textContent == 'typo')`)
	page.put("specs/typo/ESCALATIONS.md", strings.Replace(escalationText("pending"), "May it?", hostile, 1))
	page.shows(`one('.alarm h2')?.textContent == '` + hostile + `' && !one('img')`)
	page.shows(`one('.alarm li code').textContent == 'planhooks decide E001 approve --spec typo'`)
	page.shows(`document.activeElement.value == 'typ' && document.activeElement.selectionStart == 3 && scrollY == 40 && one('details').open`)
}

func TestFromTheMastheadToACopiedCommand(t *testing.T) {
	r := newRepo(t)
	r.put("specs/typo/ESCALATIONS.md", escalationText("pending"))
	page := watched(r)
	page.click(`#waiting`)
	page.click(`[id="copy:0:narrow"]`)
	page.shows(`one('#spoken').textContent == 'Copied'`)
	page.click(`#search`)
	page.must(chromedp.Do(page.ctx, chromedp.KeyEvent(kb.Paste)))
	page.shows(`one('#search').value == 'planhooks decide E001 narrow --spec typo'`)

	// Where the clipboard is refused, the command is selected.
	page.shows(`navigator.clipboard.writeText = () => Promise.reject()`)
	page.click(`[id="copy:0:reject"]`)
	page.shows(`getSelection().toString() == 'planhooks decide E001 reject --spec typo'`)
}

func TestUnreadableFilesAreNamed(t *testing.T) {
	r := newRepo(t)
	r.put("specs/cart/PLAN.md", "---\nstatus: [active\n---\n")
	r.put("planhooks.local.toml", "[rules\n")
	page := watched(r)
	page.shows(`one('#board > .faults').innerText.includes('planhooks.local.toml:')`)
	page.shows(`one('main .faults').innerText.includes('specs/cart/PLAN.md:')`)
	page.shows(`all('.spec').map(row => row.innerText.includes('unreadable')) == 'true,false'`)
}
