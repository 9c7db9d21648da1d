package shell

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// A word that may become several is first written as a template: quoted characters get a
// backslash, and two marks stand for what no character can say.
const (
	fieldBreak = "\x00\x01" // white space from an unquoted variable
	quoteMark  = "\x00\x02" // quotes were here, so even an empty field counts
	special    = `\*?[]{},~`
)

// needsFields reports whether braces, tildes, splitting or globs may apply to word.
func needsFields(word *syntax.Word) bool {
	for _, part := range word.Parts {
		switch part := part.(type) {
		case *syntax.Lit:
			if strings.ContainsAny(part.Value, "*?[{~(") {
				return true
			}
		case *syntax.ParamExp, *syntax.CmdSubst, *syntax.ExtGlob:
			return true
		}
	}
	return false
}

func (w *walker) fields(word *syntax.Word) (fields []Word) {
	source := w.text(word)
	word, qualifiers := withoutQualifiers(word)
	template, gapped, ok := w.template(word)
	unknown := []Word{{Text: source, shape: gapped.shape, code: gapped.code}}
	if !ok || strings.Trim(qualifiers, knownQualifiers) != "" {
		return unknown
	}
	alternatives, ok := w.braces(template)
	if !ok {
		return unknown
	}
	for _, alternative := range alternatives {
		if strings.HasPrefix(alternative, "~") {
			home, rest := w.tilde(alternative)
			if !home.Known || !w.spend(len(home.Text)) {
				return unknown
			}
			alternative = quoteMark + escape(home.Text, special) + rest
		}
		for field := range strings.SplitSeq(alternative, fieldBreak) {
			if field == "" {
				continue
			}
			names, ok := w.glob(strings.ReplaceAll(field, quoteMark, ""), qualifiers)
			if !ok || !w.spend(0) {
				return unknown
			}
			for _, name := range names {
				fields = append(fields, known(name))
			}
		}
	}
	return fields
}

// template gives a word's text for splitting and globbing, and the shape and code that it has if that fails.
func (w *walker) template(word *syntax.Word) (template string, gapped Word, ok bool) {
	var out, shaped, code strings.Builder
	ok = true
	for i, part := range word.Parts {
		value := w.part(part, unquoted)
		if _, isLiteral := part.(*syntax.Lit); isLiteral {
			shaped.WriteString(w.literalShape(value.Text, i == 0))
		} else {
			shaped.WriteString(value.shapeOrText())
		}
		code.WriteString(value.unquoted())
		ok = ok && value.Known
		switch part := part.(type) {
		case *syntax.Lit:
			out.WriteString(part.Value)
		case *syntax.SglQuoted, *syntax.DblQuoted:
			out.WriteString(quoteMark + escape(value.Text, special))
		default:
			_, customSplit := w.variables["IFS"]
			ok = ok && !customSplit
			for _, b := range []byte(escape(value.Text, `\{},~`)) {
				if b == ' ' || b == '\t' || b == '\n' {
					out.WriteString(fieldBreak)
				} else {
					out.WriteByte(b)
				}
			}
		}
	}
	return out.String(), Word{shape: shaped.String(), code: code.String()}, ok
}

// literalShape gives the shape of unquoted text.
func (w *walker) literalShape(text string, startsWord bool) string {
	home := known("")
	if startsWord && strings.HasPrefix(text, "~") {
		home, text = w.tilde(text)
	}
	return home.shapeOrText() + globShape(text)
}

func escape(text, characters string) string {
	var out strings.Builder
	for _, b := range []byte(text) {
		if strings.IndexByte(characters, b) >= 0 {
			out.WriteByte('\\')
		}
		out.WriteByte(b)
	}
	return out.String()
}

// braces expands {a,b} and {1..3}, or reports that there would be too much.
func (w *walker) braces(template string) (done []string, ok bool) {
	if len(template) > maxPath {
		return []string{template}, !strings.Contains(template, "{")
	}
	for todo := []string{template}; len(todo) > 0; {
		text := todo[len(todo)-1]
		todo = todo[:len(todo)-1]
		start, end, items := firstBraces(text)
		if len(done)+len(todo)+len(items) > maxFields || !w.spend(len(text)*(1+len(items))) {
			return nil, false
		}
		if items == nil {
			done = append(done, text)
		}
		for _, item := range slices.Backward(items) {
			todo = append(todo, text[:start]+item+text[end:])
		}
	}
	return done, true
}

// firstBraces finds the leftmost expansion, text[start:end]. Without one, items is nil.
func firstBraces(text string) (start, end int, items []string) {
	type group struct {
		start, itemStart int
		items            []string
	}
	var open []group
	for i := 0; i < len(text); i++ {
		switch b := text[i]; {
		case b == '\\':
			i++
		case b == '{':
			open = append(open, group{start: i, itemStart: i + 1})
		case len(open) > 0 && (b == ',' || b == '}'):
			g := &open[len(open)-1]
			g.items, g.itemStart = append(g.items, text[g.itemStart:i]), i+1
			if b == ',' {
				continue
			}
			if open = open[:len(open)-1]; items != nil && start < g.start {
				continue
			}
			if len(g.items) == 1 {
				g.items = sequence(g.items[0])
			}
			if g.items != nil {
				start, end, items = g.start, i+1, g.items
			}
		}
	}
	return start, end, items
}

// sequence lists 1..9, 01..10..2 or a..f, stopping just past maxFields. It is nil for other text.
func sequence(text string) (items []string) {
	parts := strings.SplitN(text, "..", 3)
	if len(parts) < 2 {
		return nil
	}
	step, err := strconv.ParseInt(append(parts, "1")[2], 10, 32)
	from, fromErr := strconv.ParseInt(parts[0], 10, 32)
	to, toErr := strconv.ParseInt(parts[1], 10, 32)
	format := "%d"
	switch {
	case err == nil && isLetter(parts[0]) && isLetter(parts[1]):
		from, to, format = int64(parts[0][0]), int64(parts[1][0]), "%c"
	case err != nil || fromErr != nil || toErr != nil:
		return nil
	case isPadded(parts[0]) || isPadded(parts[1]):
		format = "%0" + strconv.Itoa(max(len(parts[0]), len(parts[1]))) + "d"
	}
	if step = max(step, -step, 1); from > to {
		step = -step
	}
	for i := range min((to-from)/step, maxFields) + 1 {
		items = append(items, fmt.Sprintf(format, from+i*step))
	}
	return items
}

func isLetter(text string) bool { return len(text) == 1 && 'a' <= text[0]|0x20 && text[0]|0x20 <= 'z' }

func isPadded(number string) bool { return len(number) > 1 && number[0] == '0' }
