package board

import (
	"context"
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"strconv"
	"time"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"planhooks/runtime/workspace"
	"planhooks/stdlib/planpage"
)

// signature starts every board, and no other file.
const signature = `<!doctype html><html lang="en" ` + Mark

// Mark stands near the start of every board.
const Mark = `class="planhooks-board"`

//go:embed assets/board.css
var style string

//go:embed assets/board.js
var boardScript string

//go:embed assets/lanes.js
var lanesScript string

//go:embed assets/follow.js
var followScript string

// page is a rendered board. The same state gives the same body.
type page struct {
	repo, body, version string
	read                time.Time // when the repo was
}

func newPage(ctx context.Context, w *workspace.Workspace) (*page, error) {
	start := time.Now()
	b := gather(ctx, w)
	body := b.view().String()
	return &page{b.Repo, body, digest(body), start}, ctx.Err()
}

// document is the whole file. Its first line holds the stamp.
func (p *page) document(key string, due time.Time) []byte {
	script := followScript + lanesScript + boardScript
	policy := "default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-" + digest(script) + "'; frame-src 'self' file:"
	milliseconds := func(at time.Time) string { return strconv.FormatInt(max(at.UnixMilli(), 0), 10) }
	return []byte(g.Group{h.Doctype(h.HTML(
		h.Lang("en"), h.Class("planhooks-board"),
		h.Data("version", p.version), h.Data("key", key), h.Data("written", milliseconds(p.read)), h.Data("due", milliseconds(due)),
		g.Raw("\n"),
		h.Head(
			h.Meta(h.Charset("utf-8")),
			h.Meta(h.Name("viewport"), h.Content("width=device-width, initial-scale=1")),
			h.Meta(g.Attr("http-equiv", "Content-Security-Policy"), h.Content(policy)),
			h.TitleEl(text(p.repo+" · board")),
			h.Script(g.Raw(script)),
			h.StyleEl(g.Raw(planpage.Look+style)),
		),
		h.Body(
			h.NoScript(h.P(h.Class("panel faults"),
				textf("Written at %s UTC. The board needs JavaScript to show a change; ", p.read.UTC().Format(time.DateTime)),
				code("planhooks status --all"), g.Text(" gives the facts as text."))),
			h.Div(h.Class("page"), h.ID("board"), g.Raw(p.body)),
			h.P(h.Class("unseen"), h.ID("spoken"), h.Role("status")),
		),
	))}.String())
}

func digest(text string) string {
	sum := sha256.Sum256([]byte(text))
	return base64.StdEncoding.EncodeToString(sum[:])
}
