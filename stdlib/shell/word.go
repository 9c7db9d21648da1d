package shell

import (
	"cmp"
	"path"
	"slices"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"planhooks/stdlib/anyof"
)

// The characters that a backslash escapes.
const (
	unquoted       = "" // all of them
	inHeredoc      = "$`\\"
	inDoubleQuotes = inHeredoc + `"`
)

func known(text string) Word { return Word{Text: text, Known: true} }

// join puts words together with spaces.
func join(words []Word) Word {
	return Word{Text: strings.Join(Texts(words), " "), Known: !slices.ContainsFunc(words, func(word Word) bool { return !word.Known })}
}

func (w Word) unquoted() string { return cmp.Or(w.code, w.Text) }

// asCode joins the words that a shell takes as one text.
func asCode(words ...Word) Word {
	words = slices.Clone(words)
	for i, word := range words {
		words[i].Text = word.unquoted()
	}
	return join(words)
}

// size is the work that it takes to handle some words.
func size(words []Word) (work int) {
	for _, word := range words {
		work += stepWork + len(word.Text) + len(word.shape) + len(word.code)
	}
	return work
}

// Texts returns the text of each word.
func Texts(words []Word) []string {
	list := make([]string, len(words))
	for i, word := range words {
		list[i] = word.Text
	}
	return list
}

// text returns the source of a node.
func (w *walker) text(node syntax.Node) string {
	end := min(int(node.End().Offset()), len(w.source))
	return w.source[min(int(node.Pos().Offset()), end):end]
}

// words expands arguments: each may become several, or none.
func (w *walker) words(words []*syntax.Word) []Word {
	out := make([]Word, 0, len(words))
	for _, word := range words {
		switch source := w.text(word); {
		case !w.spend(0):
			return nil
		case w.params != nil && anyof.Word(source, `"$@" "${@}" $@`):
			w.spend(len(join(w.params).Text) + stepWork*len(w.params))
			out = append(out, w.params...)
		case needsFields(word):
			w.plain = false
			out = append(out, w.fields(word)...)
		default:
			out = append(out, w.single(word))
		}
	}
	return out
}

// single expands a word where bash neither splits nor globs it, as in an assignment.
func (w *walker) single(word *syntax.Word) Word {
	parts := make([]Word, 0, 4)
	for i, part := range word.Parts {
		value := w.part(part, unquoted)
		if lit, ok := part.(*syntax.Lit); ok && i == 0 && strings.HasPrefix(lit.Value, "~") {
			w.plain = false
			home, rest := w.tilde(value.Text)
			value = concat([]Word{home, known(rest)})
		}
		value.Text = value.unquoted()
		parts = append(parts, value)
	}
	whole := concat(parts)
	if !whole.Known {
		whole.Text, whole.code = w.text(word), whole.Text
	}
	return whole
}

// tilde splits text that starts with ~ into the folder meant and the rest.
func (w *walker) tilde(text string) (home Word, rest string) {
	name, _, _ := strings.Cut(text, "/")
	switch name {
	case "~":
		home.Text, home.Known = w.lookup("HOME")
	case "~+":
		home.Text, home.Known = w.lookup("PWD")
	}
	return home, text[len(name):]
}

// quoted expands the inside of double quotes or of a heredoc. Unknown parts keep their source.
func (w *walker) quoted(parts []syntax.WordPart, escapes string) Word {
	values := make([]Word, 0, 4)
	for _, part := range parts {
		values = append(values, w.part(part, escapes))
	}
	return concat(values)
}

func (w *walker) part(part syntax.WordPart, escapes string) (value Word) {
	switch part := part.(type) {
	case *syntax.Lit:
		value = known(unescape(part.Value, escapes))
	case *syntax.SglQuoted:
		if value = known(part.Value); part.Dollar {
			w.plain = false
			value = ansiC(part.Value)
		}
	case *syntax.DblQuoted:
		w.plain = w.plain && !part.Dollar
		if value = w.quoted(part.Parts, inDoubleQuotes); !value.Known {
			value.code = value.Text
		}
	case *syntax.ParamExp:
		w.plain = false
		value = w.parameter(part)
	case *syntax.CmdSubst:
		w.plain = false
		value = w.substitute(part)
	default:
		w.plain = false
		w.substitutions(part)
	}
	if !value.Known {
		value.Text = w.text(part)
	}
	if !w.spend(len(value.Text) + len(value.shape)) {
		return Word{}
	}
	return value
}

// substitute follows $(…) and returns its output, where the line spells that out.
func (w *walker) substitute(sub *syntax.CmdSubst) Word {
	if w.expandedOnce {
		return Word{}
	}
	before := len(w.commands)
	w.capture(sub.Stmts)
	if len(sub.Stmts) != 1 {
		return Word{}
	}
	text, ok := w.printed(sub.Stmts[0], before)
	if !ok {
		return Word{shape: w.listed(sub.Stmts[0], before, listing{}).shape}
	}
	return known(strings.TrimRight(text, "\n"))
}

// parameter works out $x, ${x:-default}, ${x%suffix} and ${x#prefix}.
func (w *walker) parameter(p *syntax.ParamExp) (value Word) {
	if p.Param != nil && !p.Excl && !p.Length && p.Index == nil && p.Slice == nil && p.Repl == nil && p.Flags == nil && p.Modifiers == nil {
		value.Text, value.Known = w.lookup(p.Param.Value)
		// ${TMPDIR:-/tmp} and ${dir:?} are as temporary as the variable.
		if shape := w.shapeOf(p.Param.Value); !value.Known && (p.Exp == nil || shape == tempShape && anyof.Word(p.Exp.Op.String(), ":- - :? ?")) {
			value.shape = shape
		}
	}
	w.noteVariable(p)
	w.substitutions(p)
	if p.Exp == nil || !value.Known {
		return value
	}
	switch op := p.Exp.Op.String(); op {
	case ":-", "-", ":?", "?", ":=", "=":
		return Word{Text: value.Text, Known: value.Text != ""}
	case "%", "%%", "#", "##":
		if p.Exp.Word != nil && p.Exp.Word.Lit() != "" && w.spend(len(value.Text)*len(value.Text)*len(p.Exp.Word.Lit())) {
			return known(trimMatch(value.Text, p.Exp.Word.Lit(), op))
		}
	}
	return Word{}
}

func trimMatch(text, pattern, op string) string {
	// In these patterns a slash is an ordinary character.
	flat, pattern := strings.ReplaceAll(text, "/", "\x00"), strings.ReplaceAll(pattern, "/", "\x00")
	for n := range len(text) + 1 {
		if len(op) == 2 {
			n = len(text) - n
		}
		cut, rest := flat[:n], text[n:]
		if op[0] == '%' {
			cut, rest = flat[len(text)-n:], text[:len(text)-n]
		}
		if ok, _ := path.Match(pattern, cut); ok {
			return rest
		}
	}
	return text
}

func unescape(text, escapes string) string {
	if !strings.Contains(text, `\`) {
		return text
	}
	var out strings.Builder
	out.Grow(len(text))
	for i := 0; i < len(text); i++ {
		if text[i] == '\\' && i+1 < len(text) && (escapes == unquoted || strings.IndexByte(escapes, text[i+1]) >= 0) {
			i++
		}
		out.WriteByte(text[i])
	}
	return out.String()
}

// ansiC decodes the inside of $'…'. An escape that Go does not share with bash makes it unknown.
func ansiC(text string) Word {
	var out []byte
	for text != "" {
		switch {
		case text[0] != '\\':
			out, text = append(out, text[0]), text[1:]
		case strings.HasPrefix(text, `\"`):
			out, text = append(out, '"'), text[2:]
		case strings.HasPrefix(text, `\e`):
			out, text = append(out, 0x1b), text[2:]
		default:
			r, wide, rest, err := strconv.UnquoteChar(text, '\'')
			if err != nil || r == 0 {
				return Word{}
			}
			if text = rest; wide {
				out = append(out, string(r)...)
			} else {
				out = append(out, byte(r))
			}
		}
	}
	return known(string(out))
}
