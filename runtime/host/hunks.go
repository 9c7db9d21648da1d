package host

import (
	"slices"
	"strings"

	"planhooks/runtime/event"
)

// hunk is one change within a file. Its lines are sought after those of the hunk before it.
type hunk struct {
	anchor string // a line that comes before it, as given after @@
	lines  []string
	atEnd  bool
}

func readHunks(body []string) []hunk {
	hunks := []hunk{{}}
	for _, line := range body {
		last := &hunks[len(hunks)-1]
		if anchor, opens := strings.CutPrefix(line, "@@"); opens {
			hunks = append(hunks, hunk{anchor: strings.TrimPrefix(anchor, " ")})
		} else if line == endOfFile {
			last.atEnd = true
		} else {
			last.lines = append(last.lines, line)
		}
	}
	for i := range hunks {
		for h := &hunks[i]; len(h.lines) > 0 && h.lines[len(h.lines)-1] == ""; {
			h.lines = h.lines[:len(h.lines)-1]
		}
	}
	return slices.DeleteFunc(hunks, func(h hunk) bool { return h.anchor == "" && len(h.lines) == 0 })
}

// replacements gives what hunks do to a file, or nil if that cannot be told. It
// reads the file only if their own lines do not say where they go.
func replacements(hunks []hunk, read func() (string, bool)) []event.Replacement {
	if len(hunks) == 1 && hunks[0].anchor == "" && !hunks[0].atEnd {
		lines := hunks[0].lines
		old, updated := side(lines, " -"), side(lines, " +")
		// The last line of a file may have no line end.
		if last := lines[len(lines)-1]; last[0] == ' ' && len(last) > 1 {
			old, updated = strings.TrimSuffix(old, "\n"), strings.TrimSuffix(updated, "\n")
		}
		if old != "" {
			return []event.Replacement{{Old: old, New: updated}}
		}
	}
	if text, ok := read(); ok {
		if updated, fits := applyHunks(text, hunks); fits {
			return []event.Replacement{{Old: text, New: updated}}
		}
	}
	return nil
}

// applyHunks takes whole lines, letter for letter. The hosts go on to looser
// matches, each in its own way, so the result of those is not told.
func applyHunks(text string, hunks []hunk) (result string, fits bool) {
	if text != "" && !strings.HasSuffix(text, "\n") {
		text += "\n"
	}
	var done strings.Builder
	var appended strings.Builder
	done.Grow(len(text))
	for _, h := range hunks {
		if h.anchor != "" {
			at := indexLines(text, h.anchor+"\n")
			if at < 0 {
				return "", false
			}
			done.WriteString(text[:at+len(h.anchor)+1])
			text = text[at+len(h.anchor)+1:]
		}
		old, updated := side(h.lines, " -"), side(h.lines, " +")
		if old == "" { // a hunk that quotes no line goes last, whatever its anchor
			appended.WriteString(updated)
			continue
		}
		at := indexLines(text, old)
		if h.atEnd {
			if at = len(text) - len(old); at < 0 || text[at:] != old || (at > 0 && text[at-1] != '\n') {
				return "", false
			}
		} else if at < 0 {
			return "", false
		}
		done.WriteString(text[:at])
		done.WriteString(updated)
		text = text[at+len(old):]
	}
	done.WriteString(text)
	done.WriteString(appended.String())
	return done.String(), true
}

// indexLines is strings.Index for a match that starts a line.
func indexLines(text, lines string) int {
	if strings.HasPrefix(text, lines) {
		return 0
	} else if at := strings.Index(text, "\n"+lines); at >= 0 {
		return at + 1
	}
	return -1
}
