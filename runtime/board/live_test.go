package board

import (
	"os"
	"path/filepath"
	"strconv"
	"testing"
	"time"
)

// The live update relies on how a browser treats local files, so it is tried in two.

func TestLiveUpdateInChromium(t *testing.T) {
	browser := startChromium(t)
	for name, width := range widths {
		t.Run(name, func(t *testing.T) {
			page := tab{newRepo(t), browser}
			followsTheRepo(page.repo, func(path string) { page.visit(path, width) }, page.evaluate)
		})
	}
}

func TestLiveUpdateInFirefox(t *testing.T) {
	browser := startFirefox(t)
	followsTheRepo(newRepo(t), browser.visit, browser.evaluate)
}

func followsTheRepo(r repo, visit func(path string), evaluate func(string) (string, error)) {
	const (
		isLive     = `says('#written', 'Live · written') && !says('#stale', 'stopped')`
		hasStopped = `says('#written', 'Not live · written') && says('#stale', 'stopped following')`
		notGreen   = `says('#all-clear', 'Nothing waited at') && !one('.masthead .good')`
	)
	shows := func(expression string) {
		r.Helper()
		waitFor(r, evaluate, expression)
	}
	later := func(by time.Duration) string {
		return `(window.Date.now = (now => () => now() + ` + strconv.FormatInt(by.Milliseconds(), 10) + `)(window.Date.now), window.showAge(), true)`
	}

	// A plain board says that it is not live, and soon no longer vouches for the present.
	path := r.board()
	visit(path)
	shows(`says('#written', 'Not live · written') && ` + allClear)
	shows(later(2 * time.Minute))
	shows(notGreen + ` && !says('#stale', 'stopped')`)

	// It follows a watcher that starts later, from then on without a reload.
	_, stop := r.watch()
	shows(isLive + ` && (window.sameLoad = true) && ` + allClear)
	r.put(cartEntries, choice+"pending")
	shows(oneWaits)

	// A plain board beside the watcher changes nothing of that.
	r.board()
	r.must(os.Remove(filepath.Join(r.root, cartEntries)))
	shows(isLive + ` && window.sameLoad && ` + allClear)

	// The page sees a watcher stop, and another start.
	stop()
	shows(hasStopped + ` && ` + notGreen)
	_, stop = r.watch()
	shows(isLive + ` && window.sameLoad && ` + allClear)

	// One that was killed leaves its last file, whose promise runs out.
	stop()
	shows(hasStopped)
	last, err := newPage(r.Context(), r.open())
	r.must(err)
	r.must(replace(path, func(old stamp) []byte { return last.document(old.key, time.Now().Add(time.Hour)) }))
	shows(isLive)
	shows(later(time.Hour))
	shows(hasStopped + ` && ` + notGreen)
}
