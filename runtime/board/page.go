package board

import (
	"crypto/sha256"
	_ "embed"
	"encoding/base64"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"planhooks/stdlib/planpage"
)

// signature starts every board, and no other file.
const signature = `<!doctype html><html lang="en" class="planhooks-board"`

//go:embed assets/board.css
var style string

//go:embed assets/board.js
var boardScript string

//go:embed assets/follow.js
var followScript string

func (b *board) render() []byte {
	body, script := b.view().String(), followScript+boardScript
	policy := "default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-" + digest(script) + "'; frame-src 'self' file:"
	return []byte(g.Group{h.Doctype(h.HTML(
		h.Lang("en"), h.Class("planhooks-board"), h.Data("version", digest(body)), h.Data("key", b.Key), g.Raw("\n"),
		h.Head(
			h.Meta(h.Charset("utf-8")),
			h.Meta(h.Name("viewport"), h.Content("width=device-width, initial-scale=1")),
			h.Meta(g.Attr("http-equiv", "Content-Security-Policy"), h.Content(policy)),
			h.TitleEl(text(b.Repo+" · board")),
			h.Script(g.Raw(script)),
			h.StyleEl(g.Raw(planpage.Look+style)),
		),
		h.Body(h.Div(h.Class("page"), h.ID("board"), g.Raw(body)), h.P(h.Class("unseen"), h.ID("spoken"), h.Role("status"))),
	))}.String())
}

func digest(text string) string {
	sum := sha256.Sum256([]byte(text))
	return base64.StdEncoding.EncodeToString(sum[:])
}
