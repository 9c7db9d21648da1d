package risk

import (
	"iter"
	"strings"

	"planhooks/stdlib/anyof"
	"planhooks/stdlib/git"
)

// An outline tells what a line of a file lies in. It goes by indentation, which
// says the same in every language. Its methods take and give indexes into lines.
type outline struct {
	path   string
	syntax *syntax
	// lines are the whole file or, if that cannot be had, its changed lines.
	lines []git.Line

	// Both are worked out on first use.
	parents  []int32
	stripped []git.Line
}

// noLine is the parent of a line at the top level.
const noLine = -1

func (o *outline) indexOf(line git.Line) int {
	i, _ := indexOf(o.lines, line.Number)
	return i
}

// at returns a line without its indentation, or "" if it is minified or there is none.
func (o *outline) at(i int) string {
	if i < 0 || i >= len(o.lines) || isMinified(o.lines[i]) {
		return ""
	}
	return strings.TrimSpace(o.lines[i].Text)
}

// codeAt is at without comments and sentences, as far as the line alone shows them.
func (o *outline) codeAt(i int) string {
	s := stripper{syntax: o.syntax}
	return strings.TrimSpace(s.strip(o.at(i)))
}

// isCode is false of a line that the whole file shows to be in a long comment. It
// reads all of the file, so it is asked only of lines that would be evidence.
func (s *side) isCode(line git.Line) bool {
	if len(s.lines) == len(s.changed) {
		return true
	}
	if s.stripped == nil {
		s.stripped = codeOf(s.syntax, s.lines)
	}
	return hasCode(s.stripped[s.indexOf(line)])
}

// parent returns the line that opens the block or the bracket in which line i lies.
func (o *outline) parent(i int) int {
	if o.parents == nil {
		o.findParents()
	}
	return int(o.parents[i])
}

func (o *outline) findParents() {
	type opener struct{ index, indent int32 }
	var open []opener
	o.parents = make([]int32, len(o.lines))
	for i, line := range o.lines {
		if i > 0 && line.Number != o.lines[i-1].Number+1 {
			open = open[:0]
		}
		indent := 0
		for indent < len(line.Text) && (line.Text[indent] == ' ' || line.Text[indent] == '\t') {
			indent++
		}
		text := line.Text[indent:]
		isBlank := text == "" || text[0] == '#' || strings.HasPrefix(text, "//")
		// The ") {" that ends a long header, or a "{" on a line of its own, belongs to that header.
		endsHeader := !isBlank && (text[0] == ')' || text == "{" || anyof.Prefix(text, "})", "}:"))
		for !isBlank && len(open) > 0 {
			if last := int(open[len(open)-1].indent); last < indent || last == indent && endsHeader {
				break
			}
			open = open[:len(open)-1]
		}
		o.parents[i] = noLine
		if len(open) > 0 {
			o.parents[i] = open[len(open)-1].index
		}
		if !isBlank && !endsHeader {
			open = append(open, opener{int32(i), int32(indent)})
		}
	}
}

// maxDepth is how many enclosing lines are looked at.
const maxDepth = 32

// ancestors yields line i and then each line that encloses it, from the inside out.
func (o *outline) ancestors(i int) iter.Seq[int] {
	return func(yield func(int) bool) {
		for depth := 0; i != noLine && depth < maxDepth && yield(i); depth++ {
			i = o.parent(i)
		}
	}
}

// maxHeader is the most lines that a wrapped condition or list of parameters is taken to have.
const maxHeader = 20

// bodyOf returns where the block that line i opens begins, which is past a wrapped header.
// It returns noLine if the line opens no block, but a list or nothing.
func (o *outline) bodyOf(i int) int {
	for end := i; i != noLine && end < min(i+maxHeader, len(o.lines)); end++ {
		switch text := o.codeAt(end); {
		case end > i && o.parent(end) < i:
			return noLine
		case opensBlock(text) && (end == i || o.parent(end) == i && (text[0] == ')' || text[0] == '{' || isCondition(o.at(i)))):
			return end + 1
		case end == i && anyof.Prefix(text, "def ", "class ", "module ", "if ", "unless ", "elsif ", "else", "when ") && strings.HasSuffix(o.path, ".rb"):
			return end + 1
		case end == i && isCondition(text) && strings.HasSuffix(text, ")") && strings.Count(text, "(") == strings.Count(text, ")") && o.at(i+1) != "{":
			return end + 1 // a block without braces
		}
	}
	return noLine
}

// maxBranch is the most lines that are passed in search of an else.
const maxBranch = 40

// elseOf returns the plain else that follows the condition at line i, or noLine.
func (o *outline) elseOf(i int) int {
	for below := i + 1; below < min(i+maxBranch, len(o.lines)); below++ {
		if word := strings.Trim(o.at(below), "{}: "); o.parent(below) < i && word != "" {
			if word == "else" && o.parent(below) == o.parent(i) {
				return below
			}
			break
		}
	}
	return noLine
}

// opensBlock tells the { of a block from that of an object: "= {", "({", "T{".
func opensBlock(code string) bool {
	head, isBrace := strings.CutSuffix(code, "{")
	if !isBrace {
		return anyof.Suffix(code, ":", " do", "|") && !strings.HasSuffix(code, "||")
	}
	return head == "" || anyof.Suffix(head, " ", ")") && !anyof.Suffix(head, "= ", ", ", ": ", "return ", "default ", "import ", "const ")
}

// statement yields line i and the lines that it continues, up to the start of its statement.
func (o *outline) statement(i int) iter.Seq[int] {
	return func(yield func(int) bool) {
		for above := range o.ancestors(i) {
			if above != i && !o.continues(i, above) || !yield(above) {
				return
			}
		}
	}
}

// continues reports whether line i is a part of the statement at above, and not in a block under it.
func (o *outline) continues(i, above int) bool {
	body := o.bodyOf(above)
	return body == noLine || i < body
}

func (o *outline) startOf(i int) int {
	for above := range o.statement(i) {
		i = above
	}
	return i
}
