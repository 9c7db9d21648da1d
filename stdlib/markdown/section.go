package markdown

import "strings"

// Title returns the first top-level heading.
func (d *Document) Title() string {
	for _, l := range d.Lines {
		if level, title := l.Heading(); level == 1 {
			return title
		}
	}
	return ""
}

// Section returns the bounds of the lines under the first heading with one of the given names.
func (d *Document) Section(names ...string) (from, to int) {
	for i, l := range d.Lines {
		level, title := l.Heading()
		if level == 0 {
			continue
		}
		title = strings.TrimLeft(title, "0123456789.) *")
		for _, name := range names {
			if _, ok := CutWord(title, name); ok {
				return i + 1, d.SectionEnd(i, nil)
			}
		}
	}
	return 0, 0
}

// SectionEnd returns the index of the next heading that is as high as Lines[start], or that stop accepts.
func (d *Document) SectionEnd(start int, stop func(text string) bool) int {
	own, _ := d.Lines[start].Heading()
	for i := start + 1; i < len(d.Lines); i++ {
		if level, _ := d.Lines[i].Heading(); level > 0 && (level <= own || stop != nil && stop(d.Lines[i].Text)) {
			return i
		}
	}
	return len(d.Lines)
}

// Heading returns the level and title of a visible heading, and 0 for any other line.
func (l Line) Heading() (level int, title string) {
	if l.Kind != Visible {
		return 0, ""
	}
	return CutHeading(l.Text)
}
