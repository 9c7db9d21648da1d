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
	path, ready, done := DefaultPath(r.input().Checkout), make(chan error, 2), make(chan error, 1)
	go func() {
		err := Watch(ctx, path, r.input, func() { ready <- nil })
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
}

func TestWatchedChangeArrivesAsText(t *testing.T) {
	const hostile = `</script></template><img src=x onerror=console.log(1)>`
	page := watched(newRepo(t))
	page.press(toSearch + "typ" + kb.Enter)
	page.shows(`(scrollTo(0, 40), one('h1').textContent == 'typo')`)
	page.put("specs/typo/ESCALATIONS.md", strings.Replace(escalation("pending"), "May it?", hostile, 1))
	page.shows(`one('.alarm h2')?.textContent == '` + hostile + `' && !one('img')`)
	page.shows(`one('.alarm li code').textContent == 'planhooks decide E001 approve --spec typo'`)
	page.shows(`document.activeElement.value == 'typ' && document.activeElement.selectionStart == 3 && scrollY == 40`)
}
