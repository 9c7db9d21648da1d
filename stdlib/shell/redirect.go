package shell

import (
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

func isDocument(r *syntax.Redirect) bool {
	return r.Op == syntax.Hdoc || r.Op == syntax.DashHdoc || r.Op == syntax.WordHdoc
}

func (w *walker) redirect(c *Command, r *syntax.Redirect) {
	if r.N != nil && !isDescriptor(r.N.Value) {
		w.plain = false // {name}>file assigns a variable
	}
	if isDocument(r) {
		if text := w.document(r); r.N == nil || r.N.Value == "0" {
			c.Stdin = &text
		}
		return
	}
	e := effects{c, &w.disk, c.folder()}
	for _, target := range w.words([]*syntax.Word{r.Word}) {
		if strings.HasPrefix(target.Text, "/dev/tcp/") || strings.HasPrefix(target.Text, "/dev/udp/") {
			w.plain = false
			continue
		}
		switch {
		case r.Op == syntax.DplIn, r.Op == syntax.DplOut && isDescriptor(target.Text):
		case r.Op == syntax.RdrIn:
			e.read(target)
		default:
			e.write(target, Write{Append: r.Op == syntax.AppOut || r.Op == syntax.AppAll})
		}
	}
}

func isDescriptor(text string) bool {
	return text != "" && strings.Trim(strings.TrimSuffix(text, "-"), "0123456789") == ""
}

// document returns the text of a heredoc or here-string.
func (w *walker) document(r *syntax.Redirect) Word {
	if r.Op == syntax.WordHdoc {
		text := w.single(r.Word)
		return Word{Text: text.Text + "\n", Known: text.Known}
	}
	if r.Hdoc == nil {
		return known("")
	}
	var text Word
	if delimiter := r.Word.Lit(); delimiter == "" || strings.Contains(delimiter, `\`) {
		text = known(r.Hdoc.Lit())
		w.spend(len(text.Text))
	} else {
		text = w.quoted(r.Hdoc.Parts, inHeredoc)
	}
	if r.Op == syntax.DashHdoc {
		var body strings.Builder
		for line := range strings.Lines(text.Text) {
			body.WriteString(strings.TrimLeft(line, "\t"))
		}
		text.Text = body.String()
	}
	return text
}
