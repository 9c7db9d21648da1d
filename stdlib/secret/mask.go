package secret

import (
	"slices"
	"strings"

	"planhooks/stdlib/files"
)

// masked stands in for a secret in the output of Mask.
const masked = "[secret]"

// Mask replaces every secret in a text of any number of lines with "[secret]",
// whole private keys included. Allow marks do not apply.
func Mask(text string) string {
	return maskAll(text, func(text string) []Finding { return scanText("", text, false) })
}

// MaskNew masks the secrets that a file's new text has and its old text had not.
// As in a commit, the path tells the kind of file, and a marked line has none.
func MaskNew(path, old, text string) string {
	if added, appends := strings.CutPrefix(text, old); appends {
		return old + maskAll(added, func(added string) []Finding { return scanText(path, added, true) })
	}
	return maskAll(text, func(text string) []Finding {
		found := scanText(path, text, true)
		if len(found) == 0 {
			return nil
		}
		return withoutOld(path, files.Text([]byte(old)), text, found)
	})
}

func maskAll(text string, find func(text string) []Finding) string {
	// A replacement can uncover a secret that was glued to the one replaced.
	for before := ""; text != before; {
		found := find(text)
		if len(found) == 0 {
			break
		}
		var out strings.Builder
		done := 0
		for _, f := range found {
			out.WriteString(text[done:f.Start])
			out.WriteString(masked)
			done = f.End
		}
		before, text = text, out.String()+text[done:]
	}
	return text
}

// scanText returns the secrets in a text of many lines, by their offsets in it.
func scanText(path, text string, heedMarks bool) []Finding {
	found := privateKeyBlocks(text)
	offset, above := 0, ""
	for line := range strings.Lines(text) {
		inLine := scanBelow(path, above, line)
		if len(inLine) > 0 && heedMarks {
			inLine = Find(path, above, line)
		}
		for _, f := range inLine {
			found = append(found, Finding{f.Kind, offset + f.Start, offset + f.End})
		}
		offset, above = offset+len(line), line
	}
	return merge(found)
}

// withoutOld drops the findings on lines that the old text has. A secret on a
// line that was edited is dropped too, as often as the old text holds it.
func withoutOld(path, old, text string, found []Finding) []Finding {
	oldLines, spare := map[string]bool{}, map[string]int{}
	for line := range strings.Lines(old) {
		oldLines[strings.TrimRight(line, "\r\n")] = true
	}
	for _, f := range scanText(path, old, true) {
		spare[old[f.Start:f.End]]++
	}
	spend := func(f Finding) bool {
		value := strings.ReplaceAll(text[f.Start:f.End], "\r\n", "\n")
		spare[value]--
		return spare[value] >= 0
	}
	var onNewLines []Finding
	end := 0
	for line := range strings.Lines(text) {
		end += len(line)
		isOld := oldLines[strings.TrimRight(line, "\r\n")]
		for ; len(found) > 0 && found[0].Start < end; found = found[1:] {
			if f := found[0]; isOld && f.End <= end {
				spend(f)
			} else {
				onNewLines = append(onNewLines, f)
			}
		}
	}
	return slices.DeleteFunc(onNewLines, spend)
}
