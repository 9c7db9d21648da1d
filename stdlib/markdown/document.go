// Package markdown cuts a Markdown file into lines that know whether a reader would see them, and reads
// the headings, bullets and fields on those lines.
//
// A full parser would not do: it accepts in silence the unclosed fence that swallows half a plan.
package markdown

import (
	"fmt"
	"strings"

	"planhooks/stdlib/files"
	"planhooks/stdlib/internal/fsread"
)

// Kind says what part of a document a line belongs to.
type Kind uint8

// The kinds of line.
const (
	Visible     Kind = iota
	Fenced           // a code fence or a line inside one
	Commented        // wholly inside an HTML comment
	FrontMatter      // the front matter with its --- lines
	InElement        // part of what Options.Element found
)

// Line is one line of a document.
type Line struct {
	Raw    string
	Text   string // trimmed, and without comments if the line is visible
	Number int    // from 1
	Indent int
	Kind   Kind
}

// Document is a scanned file.
type Document struct {
	Path   string
	Lines  []Line
	Header []Line // the front matter, between its --- lines
	Err    error  // the first fault, a *files.Error

	options  Options
	unclosed []unclosedBlock
}

// Options say what a file may hold beside plain Markdown.
type Options struct {
	FrontMatter bool
	StrayCR     bool // a carriage return inside a line is no fault, unless the file has no other line ends
	// Element tells whether an XML element opens at Lines[start], and the index of its last line. It is asked about visible
	// lines, and those in a fence of XML or of no language. Fences and comments inside an element mean nothing.
	Element func(d *Document, start int, inFence bool) (last int, found bool)
}

// An unclosedBlock is a fence, comment or front matter whose end seems to be missing. It may hide Lines[from:to].
type unclosedBlock struct {
	what           string
	line, from, to int
	atEnd          bool // the block is still open at the end of the file
}

// Scan reads a file. One that is too large or is not text has a fault and no lines.
func Scan(path string, data []byte, options Options) *Document {
	d := &Document{Path: path, options: options}
	d.split(data)
	if options.FrontMatter {
		d.markFrontMatter()
	}
	d.markBlocks()
	return d
}

func (d *Document) split(data []byte) {
	if len(data) > fsread.MaxBytes {
		d.Fail(1, "the file is larger than %d MiB; split or shorten it", fsread.MaxBytes>>20)
		return
	}
	text := files.Text(data)
	if before, _, binary := strings.Cut(text, "\x00"); binary {
		d.Fail(1+strings.Count(before, "\n"), "this is not UTF-8 text; save the file as UTF-8")
		return
	}
	d.Lines = make([]Line, 0, strings.Count(text, "\n")+1)
	for raw := range strings.SplitSeq(text, "\n") {
		l := Line{Raw: raw, Text: strings.TrimSpace(raw), Number: len(d.Lines) + 1, Indent: indentOf(raw)}
		if strings.Contains(l.Text, "\r") && (!d.options.StrayCR || len(raw) == len(text)) {
			d.Fail(l.Number, "a line ends in a lone carriage return; save the file with LF or CRLF line ends")
		}
		d.Lines = append(d.Lines, l)
	}
}

// Fail records a fault at a line, unless the document has one already.
func (d *Document) Fail(line int, format string, args ...any) {
	if d.Err == nil {
		d.Err = &files.Error{Path: d.Path, Line: line, Text: fmt.Sprintf(format, args...)}
	}
}

// FailIfHidden records a fault if an unclosed block hides a line that matters. things names such lines in the message.
func (d *Document) FailIfHidden(things string, matters func(text string) bool) {
	for _, block := range d.unclosed {
		for _, l := range d.Lines[block.from:block.to] {
			if l.Kind != Visible && l.Kind != InElement && matters(l.Text) {
				d.Fail(block.line, "this %s is not closed, so %s may be hidden (line %d); close it", block.what, things, l.Number)
				return
			}
		}
	}
}

// FailIfOpenAtEnd records a fault if a block would hide what is appended to the file. thing names that in the message.
func (d *Document) FailIfOpenAtEnd(thing string) {
	for _, block := range d.unclosed {
		if block.atEnd {
			d.Fail(block.line, "this %s is not closed and would hide %s; close it", block.what, thing)
		}
	}
}

// FailIfConflict records a fault if the line is a merge conflict marker.
func (d *Document) FailIfConflict(l Line) {
	if strings.HasPrefix(l.Raw, "<<<<<<< ") || strings.HasPrefix(l.Raw, ">>>>>>> ") || l.Text == "<<<<<<<" {
		d.Fail(l.Number, "this is a merge conflict marker; resolve the conflict")
	}
}

func (d *Document) markFrontMatter() {
	start := 0
	for start < len(d.Lines) && d.Lines[start].Text == "" {
		start++
	}
	if start == len(d.Lines) || d.Lines[start].Text != "---" {
		return
	}
	for end := start + 1; end < len(d.Lines); end++ {
		if text := d.Lines[end].Text; text == "---" || text == "..." {
			d.mark(start, end+1, FrontMatter)
			// What looks like its end may be a horizontal rule further down.
			d.unclosed = append(d.unclosed, unclosedBlock{what: "front matter", line: start + 1, from: start, to: end})
			d.Header = d.Lines[start+1 : end]
			return
		}
	}
	d.Fail(start+1, "the front matter is not closed; end it with a line of ---")
}

// markBlocks finds fences, comments, elements and conflict markers.
func (d *Document) markBlocks() {
	for _, l := range d.Header {
		d.FailIfConflict(l)
	}
	for i := 0; i < len(d.Lines); i++ {
		l := &d.Lines[i]
		switch {
		case l.Kind != Visible || l.Text == "":
		case OpensFence(l.Text):
			i = d.markFence(i)
		case strings.HasPrefix(l.Text, "<!--"):
			i = d.markComment(i)
		default:
			if last, found := d.markElement(i, false); found {
				i = last
				continue
			}
			d.FailIfConflict(*l)
			l.Text = WithoutComments(l.Text)
		}
	}
}

func (d *Document) markElement(start int, inFence bool) (last int, found bool) {
	if d.options.Element != nil {
		if last, found = d.options.Element(d, start, inFence); found {
			d.mark(start, last+1, InElement)
		}
	}
	return last, found
}

func (d *Document) mark(from, to int, kind Kind) {
	for i := from; i < to; i++ {
		d.Lines[i].Kind = kind
	}
}

// markFence marks the fence that opens at start and returns its last line.
func (d *Document) markFence(start int) int {
	opener := d.Lines[start]
	marker, info := CutFence(opener.Text)
	mayHoldElements := info == "" || strings.EqualFold(info, "xml")
	reopened := false
	d.Lines[start].Kind = Fenced
	for i := start + 1; i < len(d.Lines); i++ {
		l := &d.Lines[i]
		if mayHoldElements {
			if last, found := d.markElement(i, true); found {
				i = last
				continue
			}
		}
		l.Kind = Fenced
		if !strings.HasPrefix(l.Text, marker) || l.Indent > opener.Indent+3 {
			continue
		}
		if _, info := CutFence(l.Text); info != "" {
			reopened = true
			continue
		}
		if reopened {
			d.unclosed = append(d.unclosed, unclosedBlock{what: "code fence", line: opener.Number, from: start, to: i})
		}
		return i
	}
	// Any earlier fence may be the one that lacks its end.
	d.unclosed = append(d.unclosed, unclosedBlock{what: "code fence", line: opener.Number, to: len(d.Lines), atEnd: true})
	return len(d.Lines)
}

// markComment marks the comment that opens at start and returns its last line.
func (d *Document) markComment(start int) int {
	reopened := false
	for i := start; i < len(d.Lines); i++ {
		l := &d.Lines[i]
		reopened = reopened || i > start && strings.HasPrefix(l.Text, "<!--")
		_, after, closed := strings.Cut(l.Text, "-->")
		if after = WithoutComments(after); after != "" {
			l.Text = after
		} else {
			l.Kind = Commented
		}
		if closed {
			if reopened {
				d.unclosed = append(d.unclosed, unclosedBlock{what: "comment", line: start + 1, from: start, to: i})
			}
			return i
		}
	}
	d.unclosed = append(d.unclosed, unclosedBlock{what: "comment", line: start + 1, from: start, to: len(d.Lines), atEnd: true})
	return len(d.Lines)
}
