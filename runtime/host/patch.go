package host

import (
	"strings"

	"planhooks/runtime/event"
)

// patchedFile is one file's section of a patch, as GPT models write them.
type patchedFile struct {
	action, path, movedTo string
	body                  []string
}

// readPatch gives what a patch does to each file. It is more lenient than the
// hosts, so that a file they would change is never overlooked.
func readPatch(patch string) (changes []event.Change) {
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
		case !isHeader:
			sections[last].body = append(sections[last].body, line)
		}
	}
	for _, section := range sections {
		if section.path != "" {
			changes = append(changes, section.changes()...)
		}
	}
	return changes
}

func (f patchedFile) changes() []event.Change {
	switch {
	case f.action == "Add File":
		content := side(f.body, "+")
		return []event.Change{{Path: f.path, Content: &content}}
	case f.action == "Delete File":
		return []event.Change{{Path: f.path, Remove: true}}
	case f.movedTo != "" && f.movedTo != f.path:
		return []event.Change{{Path: f.movedTo}, {Path: f.path, Remove: true}}
	}
	return []event.Change{{Path: f.path, Replacements: readHunks(f.body)}}
}

// readHunks gives nil if a hunk quotes no line, since no replacement can say where that one goes.
func readHunks(lines []string) (replacements []event.Replacement) {
	for len(lines) > 0 {
		end := 0
		for end < len(lines) && !strings.HasPrefix(lines[end], "@@") {
			end++
		}
		hunk := lines[:end]
		lines = lines[min(end+1, len(lines)):]
		for len(hunk) > 0 && hunk[len(hunk)-1] == "" {
			hunk = hunk[:len(hunk)-1]
		}
		if len(hunk) == 0 {
			continue
		}
		old, updated := side(hunk, " -"), side(hunk, " +")
		if old == "" {
			return nil
		}
		// The last line of a file may have no line end.
		if last := hunk[len(hunk)-1]; last[0] == ' ' && len(last) > 1 {
			old, updated = strings.TrimSuffix(old, "\n"), strings.TrimSuffix(updated, "\n")
		}
		replacements = append(replacements, event.Replacement{Old: old, New: updated})
	}
	return replacements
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
