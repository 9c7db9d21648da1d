package planpage

import (
	"bytes"
	"strings"
	"unicode/utf8"

	"github.com/yuin/goldmark/v2/ast"
	gfm "github.com/yuin/goldmark/v2/extension/ast"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/text"

	"planhooks/stdlib/markdown"
)

// emphasisParser stands in for CommonMark's, which takes the marks out of test_*.py and __init__.
// In doubt a mark stays text: a stray asterisk does less harm than a wrong path.
type emphasisParser struct{}

func (emphasisParser) Trigger() []byte { return []byte("*_~") }

func (emphasisParser) Parse(_ ast.Node, block text.Reader, pc parser.Context) ast.Node {
	line, position := block.PeekLine()
	mark := line[0]
	length := len(line) - len(bytes.TrimLeft(line, string(mark)))
	run := text.NewSingleLineValueFromSegment(position.WithStop(position.Start+length), block.Decoder())
	block.Advance(length)

	before, after := restOfWord(block.Source()[:position.Start], line[length:])
	var opens, closes bool
	switch {
	case length == 1 && mark != '~':
		opens, closes = singleMark(before, after)
	case length <= 3 && mark == '*', length == 2 && mark == '~':
		opens, closes = doubleMark(before, after)
	}
	if !opens && !closes {
		return ast.NewText(run)
	}
	delimiter := parser.NewDelimiter(opens, closes, length, mark, emphasis(mark))
	delimiter.Value = run
	pc.PushDelimiter(delimiter)
	return delimiter
}

// restOfWord returns the end of one text and the start of another, up to a space.
func restOfWord(above, below []byte) (before, after string) {
	const reach, spaces = 200, " \t\n"
	above, below = above[max(0, len(above)-reach):], below[:min(len(below), reach)]
	if end := bytes.IndexAny(below, spaces); end >= 0 {
		below = below[:end]
	}
	return string(above[bytes.LastIndexAny(above, spaces)+1:]), string(below)
}

// singleMark judges a * or _ by the rest of its word. It must stand at the word's edge, and no path may go on past it.
func singleMark(before, after string) (opens, closes bool) {
	before, after = strings.TrimSuffix(before, "**"), strings.TrimPrefix(after, "**")
	opens = after != "" && !markdown.StartsWithAny(after, ".-*_,;:)]\"'") && !strings.ContainsAny(after, `/\`) &&
		(before == "" || endsWithAny(before, "([>|") || !isASCII(before[len(before)-1]))
	closes = before != "" && !endsWithAny(before, `/\*_-([{=`) &&
		!startsWithName(strings.TrimLeft(after, ".-")) && !markdown.StartsWithAny(after, `/\*_`)
	return opens, closes
}

// doubleMark judges a ** or ~~. It may enclose a path, but is text in src/**, **/test, 2**10 and f(**options).
func doubleMark(before, after string) (opens, closes bool) {
	inPath := strings.HasSuffix(before, "/")
	opens = after != "" && after[0] != '/' && (!endsWithName(before) || !isASCII(after[0])) &&
		(!inPath || strings.HasSuffix(before, "**/"))
	enclosesPath := strings.HasPrefix(before, "**") && !strings.HasPrefix(before, "**/") && !markdown.StartsWithAny(after, "/")
	closes = before != "" && !endsWithAny(before, "([{") && (!inPath || enclosesPath) &&
		(!startsWithName(after) || strings.HasSuffix(before, ":") || !isASCII(before[len(before)-1]))
	return opens, closes
}

// Names and paths are taken to be ASCII, since Chinese and Japanese put no space between words and marks.
func isASCII(c byte) bool { return c < utf8.RuneSelf }

func startsWithName(s string) bool {
	return s != "" && (markdown.IsLetter(s[0]) || markdown.IsDigit(s[0]))
}

func endsWithName(s string) bool { return s != "" && startsWithName(s[len(s)-1:]) }

func endsWithAny(s, chars string) bool { return s != "" && strings.IndexByte(chars, s[len(s)-1]) >= 0 }

// emphasis pairs the runs of one mark.
type emphasis byte

func (e emphasis) IsDelimiter(c byte) bool { return c == byte(e) }

func (emphasis) CanOpenCloser(opener, closer *parser.Delimiter) bool {
	return opener.Char == closer.Char && (opener.Length == closer.Length || opener.Length == 3 || closer.Length == 3)
}

func (e emphasis) OnMatch(length int) ast.Node {
	switch {
	case e == '~':
		return gfm.NewStrikethrough()
	case length == 1:
		return ast.NewEmphasis()
	}
	return ast.NewStrong()
}
