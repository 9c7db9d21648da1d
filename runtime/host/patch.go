package host

import (
	"strings"

	"planhooks/runtime/event"
)

const endOfFile = "*** End of File"

// patchedFile is one file's section of a patch, as GPT models write them.
type patchedFile struct {
	action, path, movedTo string
	body                  []string
}

// readPatch gives what a patch does to each file. It is more lenient than the
// hosts, so that a file they would change is never overlooked.
func readPatch(patch string, read func(path string) (string, bool)) (changes []event.Change) {
	var sections []patchedFile
	for line := range strings.Lines(patch) {
		line = strings.TrimRight(line, "\r\n")
		last, header := len(sections)-1, line
		// Inside a hunk a leading space marks a line of the file.
		if last < 0 || sections[last].action != "Update File" {
			header = strings.TrimSpace(line)
		}
		header, isHeader := strings.CutPrefix(header, "*** ")
		action, path, _ := strings.Cut(header, ":")
		switch {
		case isHeader && (action == "Add File" || action == "Update File" || action == "Delete File"):
			sections = append(sections, patchedFile{action: action, path: strings.TrimSpace(path)})
		case last < 0:
		case isHeader && action == "Move to":
			sections[last].movedTo = strings.TrimSpace(path)
		case !isHeader || line == endOfFile:
			sections[last].body = append(sections[last].body, line)
		}
	}
	for _, section := range sections {
		if section.path != "" {
			changes = append(changes, section.changes(read)...)
		}
	}
	return changes
}

func (f patchedFile) changes(read func(path string) (string, bool)) []event.Change {
	switch {
	case f.action == "Add File":
		content := side(f.body, "+")
		return []event.Change{{Path: f.path, Content: &content}}
	case f.action == "Delete File":
		return []event.Change{{Path: f.path, Remove: true}}
	case f.movedTo != "" && f.movedTo != f.path:
		excerpt := event.Replacement{Old: side(f.body, "-"), New: side(f.body, "+")}
		return []event.Change{{Path: f.movedTo, Excerpts: []event.Replacement{excerpt}}, {Path: f.path, Remove: true}}
	}
	current := func() (string, bool) { return read(f.path) }
	return []event.Change{{Path: f.path, Replacements: replacements(readHunks(f.body), current)}}
}

// side joins the lines that bear one of the marks. An empty line is an unchanged one.
func side(lines []string, marks string) string {
	var text strings.Builder
	for _, line := range lines {
		if line == "" {
			line = " "
		}
		if strings.IndexByte(marks, line[0]) >= 0 {
			text.WriteString(line[1:])
			text.WriteByte('\n')
		}
	}
	return text.String()
}
