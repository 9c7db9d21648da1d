package files

import "strconv"

// Place is a file, or a line of it, that a finding is about.
type Place struct {
	Path   string
	Line   int    // 0 for the whole file
	Label  string // the kind of thing that is there, such as a gate's name; may be ""
	Detail string // what exactly; may be ""
}

// String gives "path:line", or just the path.
func (p Place) String() string {
	if p.Line == 0 {
		return p.Path
	}
	return p.Path + ":" + strconv.Itoa(p.Line)
}
