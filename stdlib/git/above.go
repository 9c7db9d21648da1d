package git

import "slices"

// Above returns the text of the line above an added one, be it new or not. It is "" if there is none.
func (c *Change) Above(added Line) string {
	if c.diff == nil {
		return ""
	}
	for _, lines := range [...][]Line{c.diff.added, c.diff.kept} {
		if at, found := slices.BinarySearchFunc(lines, added.Number-1, func(line Line, number int) int { return line.Number - number }); found {
			return lines[at].Text
		}
	}
	return ""
}
