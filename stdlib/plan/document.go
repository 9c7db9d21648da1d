package plan

import (
	"fmt"
	"strings"

	"planhooks/stdlib/files"
)

// maxFileBytes is the size above which a spec's file is refused.
const maxFileBytes = 4 << 20

type lineKind uint8

const (
	visible     lineKind = iota
	fenced               // a code fence or a line inside one
	commented            // wholly inside an HTML comment
	frontMatter          // the front matter with its --- lines
	inElement            // part of a <task> element
)

type line struct {
	raw    string
	text   string // trimmed, and without comments if the line is visible
	number int
	indent int
	kind   lineKind
}

// A document is a Markdown file cut into lines that know whether a reader would see them.
// A full Markdown parser would not do: it accepts in silence the unclosed fence that swallows half a plan.
type document struct {
	path     string
	lines    []line
	elements []element
	doubts   []doubt
	err      error // the first fault

	endlessElement bool // a <task> ran to the end of the file, so searching again would be quadratic
}

// A doubt is a block that was perhaps never closed. It is a fault if lines[from:to] hide something.
type doubt struct {
	what           string
	line, from, to int
	atEnd          bool // the block is still open at the end of the file
}

// newDocument cuts data into lines. Call classify before reading them.
func newDocument(path string, data []byte) *document {
	d := &document{path: path}
	if len(data) > maxFileBytes {
		d.fail(1, "the file is larger than %d MiB; split or shorten it", maxFileBytes>>20)
		return d
	}
	text := files.Text(data)
	if before, _, binary := strings.Cut(text, "\x00"); binary {
		d.fail(1+strings.Count(before, "\n"), "this is not UTF-8 text; save the file as UTF-8")
		return d
	}
	d.lines = make([]line, 0, strings.Count(text, "\n")+1)
	for raw := range strings.SplitSeq(text, "\n") {
		l := line{raw: raw, text: strings.TrimSpace(raw), number: len(d.lines) + 1, indent: indentOf(raw)}
		if strings.Contains(l.text, "\r") {
			d.fail(l.number, "a line ends in a lone carriage return; save the file with LF or CRLF line ends")
		}
		d.lines = append(d.lines, l)
	}
	return d
}

func (d *document) fail(line int, format string, args ...any) {
	if d.err == nil {
		d.err = &files.Error{Path: d.path, Line: line, Text: fmt.Sprintf(format, args...)}
	}
}

// failIfHidden reports a doubtful block that hides a line that matters.
func (d *document) failIfHidden(things string, matters func(text string) bool) {
	for _, doubt := range d.doubts {
		for _, l := range d.lines[doubt.from:doubt.to] {
			if l.kind != visible && l.kind != inElement && matters(l.text) {
				d.fail(doubt.line, "this %s is not closed, so %s may be hidden (line %d); close it", doubt.what, things, l.number)
				return
			}
		}
	}
}

// markFrontMatter marks and returns the lines of the front matter.
func (d *document) markFrontMatter() []line {
	start := 0
	for start < len(d.lines) && d.lines[start].text == "" {
		start++
	}
	if start == len(d.lines) || d.lines[start].text != "---" {
		return nil
	}
	for end := start + 1; end < len(d.lines); end++ {
		if text := d.lines[end].text; text == "---" || text == "..." {
			d.mark(start, end+1, frontMatter)
			d.doubts = append(d.doubts, doubt{what: "front matter", line: start + 1, from: start, to: end})
			return d.lines[start+1 : end]
		}
	}
	d.fail(start+1, "the front matter is not closed; end it with a line of ---")
	return nil
}

// classify finds fences, comments and conflict markers, and <task> elements if asked to.
func (d *document) classify(withElements bool) {
	for _, l := range d.lines {
		if l.kind == frontMatter {
			d.failIfConflict(l)
		}
	}
	for i := 0; i < len(d.lines); i++ {
		l := &d.lines[i]
		switch {
		case l.kind != visible || l.text == "":
		case opensFence(l.text):
			i = d.markFence(i, withElements)
		case strings.HasPrefix(l.text, "<!--"):
			i = d.markComment(i)
		case withElements && opensElement(l.text):
			i = d.markElement(i, false)
		default:
			d.failIfConflict(*l)
			l.text = withoutComments(l.text)
		}
	}
}

func (d *document) failIfConflict(l line) {
	if strings.HasPrefix(l.raw, "<<<<<<< ") || strings.HasPrefix(l.raw, ">>>>>>> ") || l.text == "<<<<<<<" {
		d.fail(l.number, "this is a merge conflict marker; resolve the conflict")
	}
}

func (d *document) mark(from, to int, kind lineKind) {
	for i := from; i < to; i++ {
		d.lines[i].kind = kind
	}
}

// markFence marks the fence that opens at start and returns its last line.
func (d *document) markFence(start int, withElements bool) int {
	opener := d.lines[start]
	marker, info := cutFence(opener.text)
	holdsTasks := withElements && (info == "" || strings.EqualFold(info, "xml"))
	reopened := false
	d.lines[start].kind = fenced
	for i := start + 1; i < len(d.lines); i++ {
		l := &d.lines[i]
		if holdsTasks && opensElement(l.text) {
			i = d.markElement(i, true)
			continue
		}
		l.kind = fenced
		if !strings.HasPrefix(l.text, marker) || l.indent > opener.indent+3 {
			continue
		}
		if _, info := cutFence(l.text); info != "" {
			reopened = true
			continue
		}
		if reopened {
			d.doubts = append(d.doubts, doubt{what: "code fence", line: opener.number, from: start, to: i})
		}
		return i
	}
	// Any earlier fence may be the one that lacks its end.
	d.doubts = append(d.doubts, doubt{what: "code fence", line: opener.number, to: len(d.lines), atEnd: true})
	return len(d.lines)
}

// markComment marks the comment that opens at start and returns its last line.
func (d *document) markComment(start int) int {
	reopened := false
	for i := start; i < len(d.lines); i++ {
		l := &d.lines[i]
		reopened = reopened || i > start && strings.HasPrefix(l.text, "<!--")
		_, after, closed := strings.Cut(l.text, "-->")
		if after = withoutComments(after); after != "" {
			l.text = after
		} else {
			l.kind = commented
		}
		if closed {
			if reopened {
				d.doubts = append(d.doubts, doubt{what: "comment", line: start + 1, from: start, to: i})
			}
			return i
		}
	}
	d.doubts = append(d.doubts, doubt{what: "comment", line: start + 1, from: start, to: len(d.lines), atEnd: true})
	return len(d.lines)
}

// title returns the first top-level heading.
func (d *document) title() string {
	for _, l := range d.lines {
		if level, title := l.heading(); level == 1 {
			return title
		}
	}
	return ""
}

// section returns the bounds of the lines under the first heading with one of the given names.
func (d *document) section(names ...string) (from, to int) {
	for i, l := range d.lines {
		level, title := l.heading()
		if level == 0 {
			continue
		}
		title = strings.TrimLeft(title, "0123456789.) *")
		for _, name := range names {
			if _, ok := cutWord(title, name); ok {
				return i + 1, d.sectionEnd(i, nil)
			}
		}
	}
	return 0, 0
}

// sectionEnd returns the index of the next heading that is as high as lines[start], or that stop accepts.
func (d *document) sectionEnd(start int, stop func(text string) bool) int {
	own, _ := d.lines[start].heading()
	for i := start + 1; i < len(d.lines); i++ {
		if level, _ := d.lines[i].heading(); level > 0 && (level <= own || stop != nil && stop(d.lines[i].text)) {
			return i
		}
	}
	return len(d.lines)
}

func (l line) heading() (level int, title string) {
	if l.kind != visible {
		return 0, ""
	}
	return cutHeading(l.text)
}
