package board

import (
	"bytes"
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"html/template"
	"sync"

	"planhooks/stdlib/planpage"
)

// signature starts every board, as in assets/page.html, and no other file.
const signature = `<!doctype html><html lang="en" class="planhooks-board"`

//go:embed assets/*.html
var markup embed.FS

//go:embed assets/board.css
var style string

//go:embed assets/board.js
var boardScript string

//go:embed assets/follow.js
var followScript string

var templates = sync.OnceValue(func() *template.Template {
	return template.Must(template.ParseFS(markup, "assets/*.html"))
})

func (b *board) render() ([]byte, error) {
	var body, page bytes.Buffer
	if err := templates().ExecuteTemplate(&body, "board.html", b); err != nil {
		return nil, err
	}
	script := followScript + boardScript
	err := templates().ExecuteTemplate(&page, "page.html", map[string]any{
		"Repo": b.Repo, "Key": b.Key, "Version": digest(body.Bytes()), "Body": template.HTML(body.String()),
		"Style": template.CSS(planpage.Look + style), "Script": template.JS(script), "ScriptDigest": digest([]byte(script)),
	})
	return page.Bytes(), err
}

func digest(data []byte) string {
	sum := sha256.Sum256(data)
	return base64.StdEncoding.EncodeToString(sum[:])
}
