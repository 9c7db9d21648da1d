// Package browsertest gives tests a browser to look at pages in.
package browsertest

import (
	"context"
	"os"
	"os/exec"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/chromedp"
)

// NewTab starts headless Chromium. Any console message, or request that is not for a local HTML file, fails the test.
func NewTab(t testing.TB) context.Context {
	browser, err := exec.LookPath("chromium")
	if err != nil {
		t.Skip("needs chromium on PATH")
	}
	allocator, closeBrowser := chromedp.NewExecAllocator(context.Background(), append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(browser), chromedp.WSURLReadTimeout(2*time.Minute),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0), chromedp.Flag("disable-component-update", true))...)
	ctx, closeTab := chromedp.NewContext(allocator)
	ctx, stop := context.WithTimeout(ctx, 8*time.Minute)
	messages, requests := chromedp.Console(ctx), chromedp.Events(ctx, network.RequestWillBeSent)
	var listeners sync.WaitGroup
	listeners.Go(func() {
		for message, err := range messages {
			if err == nil {
				t.Errorf("console: %s", message.Text)
			}
		}
	})
	listeners.Go(func() {
		for request, err := range requests {
			if err == nil && !isLocalPage(request.Request.URL) {
				t.Errorf("request for %s", request.Request.URL)
			}
		}
	})
	t.Cleanup(func() {
		stop()
		closeTab()
		closeBrowser()
		listeners.Wait()
	})
	return ctx
}

func isLocalPage(url string) bool {
	return strings.HasPrefix(url, "file:") && strings.Contains(url, ".html")
}
