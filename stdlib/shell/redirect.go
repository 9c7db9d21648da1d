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
	for _, target := range w.words([]*syntax.Word{r.Word}) {
		w.redirectTo(c, r, target)
	}
}

func (w *walker) redirectTo(c *Command, r *syntax.Redirect, target Word) {
	if strings.HasPrefix(target.Text, "/dev/tcp/") || strings.HasPrefix(target.Text, "/dev/udp/") {
		w.plain = false
		return
	}
	c.connect(r, target)
	switch e := (effects{c, &w.disk, c.folder()}); {
	case r.Op == syntax.DplIn, r.Op == syntax.DplOut && isDescriptor(target.Text):
	case r.Op == syntax.RdrIn:
		e.read(target)
	default:
		appends := r.Op == syntax.AppOut || r.Op == syntax.AppAll || r.Op == syntax.AppClob || r.Op == syntax.AppAllClob
		e.write(target, Write{Append: appends, Overwrite: !appends && r.Op != syntax.RdrInOut})
	}
}

// markEdits takes Overwrite off the writes of a command that spells out a file's
// new text: a heredoc, or several lines. That is how an agent edits through the shell.
func (c *Command) markEdits() {
	isEdit := false
	switch c.Program {
	case "cat", "tee":
		isEdit = c.Stdin != nil && strings.TrimSpace(c.Stdin.Text) != "" && (c.Input == nil || hasLines(c.Stdin.Text))
	case "echo", "printf":
		isEdit = hasLines(strings.ReplaceAll(join(c.Args).Text, `\n`, "\n")) || c.Program == "printf" && len(c.Args) > 2
	}
	for i := 0; isEdit && i < len(c.Writes); i++ {
		c.Writes[i].Overwrite = false
	}
}

func hasLines(text string) bool { return strings.Contains(strings.TrimSpace(text), "\n") }

func isDescriptor(text string) bool {
	return text != "" && strings.Trim(strings.TrimSuffix(text, "-"), "0123456789") == ""
}

// document returns the text of a heredoc or here-string.
func (w *walker) document(r *syntax.Redirect) Word {
	if r.Op == syntax.WordHdoc {
		text := asCode(w.single(r.Word))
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
