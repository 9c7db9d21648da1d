package git

import (
	"fmt"
	"strconv"
	"strings"
)

const (
	modeSymlink   = "120000"
	modeSubmodule = "160000"
	// endOfDiff separates the diffs in one output. No line of a patch looks like it.
	endOfDiff = "#\n"
)

// Version is a file's mode and content, in the index or on one side of a change.
// Where a change has no file, the hash is all zeros.
type Version struct{ mode, hash string }

// PlainFile returns the version of an ordinary file with this content.
func PlainFile(hash string) Version { return Version{"100644", hash} }

// Mode is as git writes it, such as "100755".
func (v Version) Mode() string { return v.mode }

func (v Version) isBlob() bool { return !isZero(v.hash) && v.mode != modeSubmodule }

// entry is one file of a diff, as git gives it.
type entry struct {
	letter         byte // A, D, M, R or T
	oldPath, path  string
	old, new       Version
	added, removed []Line
	kept           []Line   // the unchanged lines beside those, numbered as in the new file
	opaque         bool     // git gave no usable lines, so only the content can tell text from binary
	absent         bool     // this partial clone lacks the new side
	later          []string // in history, the old sides that Texts is likely to be asked for next
}

// parseDiff reads one diff made with --raw --patch -z --unified=1, and returns what follows it.
// Names come from the raw records alone, and the patches follow in the same order.
func parseDiff(text string) (entries []entry, rest string, err error) {
	if entries, text, err = parseRecords(text); err != nil {
		return nil, "", err
	}
	text = strings.TrimPrefix(text, "\x00")
	for i := range entries {
		e := &entries[i]
		text, err = e.parsePatch(text)
		// A change of type is shown as a deletion and then an addition.
		if err == nil && e.letter == 'T' {
			text, err = e.parsePatch(text)
		}
		if err != nil {
			return nil, "", err
		}
	}
	rest, ended := strings.CutPrefix(text, endOfDiff)
	if !ended && rest != "" {
		return nil, "", malformed("more patches than files")
	}
	return entries, rest, nil
}

// parseRecords reads the names at the start of a diff.
func parseRecords(text string) (entries []entry, rest string, err error) {
	for strings.HasPrefix(text, ":") {
		var e entry
		if e, text, err = parseRecord(text); err != nil {
			return nil, "", err
		}
		entries = append(entries, e)
	}
	return entries, text, nil
}

// parseRecord reads ":mode mode hash hash letter NUL path NUL", with two paths for a rename.
func parseRecord(text string) (e entry, rest string, err error) {
	record, rest, _ := strings.Cut(text[1:], "\x00")
	fields := strings.Fields(record)
	if len(fields) != 5 {
		return e, "", malformed("a broken file record")
	}
	e = entry{letter: fields[4][0], old: Version{fields[0], fields[2]}, new: Version{fields[1], fields[3]}}
	if e.letter == 'R' {
		e.oldPath, rest, _ = strings.Cut(rest, "\x00")
	}
	if e.path, rest, _ = strings.Cut(rest, "\x00"); e.path == "" {
		return e, "", malformed("a file with no name")
	}
	return e, rest, nil
}

// parsePatch reads the patch of one file. Each line of content starts with a
// marker, so none can be taken for a header.
func (e *entry) parsePatch(text string) (rest string, err error) {
	const header = "diff --git "
	if !strings.HasPrefix(text, header) {
		return "", malformed(fmt.Sprintf("no patch for %q", e.path))
	}
	_, text, _ = strings.Cut(text, "\n")
	oldLine, newLine, inHunk := 0, 0, false
	for text != "" && !strings.HasPrefix(text, header) && !strings.HasPrefix(text, endOfDiff) {
		var line string
		line, text, _ = strings.Cut(text, "\n")
		switch {
		case strings.HasPrefix(line, "@@ -"):
			if oldLine, newLine, inHunk = hunkStarts(line); !inHunk {
				return "", malformed(fmt.Sprintf("a broken hunk in %q", e.path))
			}
		case !inHunk:
			e.opaque = e.opaque || strings.HasPrefix(line, "Binary files ")
		case strings.HasPrefix(line, "+"):
			e.added = append(e.added, e.line(newLine, line[1:]))
			newLine++
		case strings.HasPrefix(line, "-"):
			e.removed = append(e.removed, e.line(oldLine, line[1:]))
			oldLine++
		case line == "" || line[0] == ' ': // diff.suppressBlankEmpty drops the space of an empty line
			e.kept = append(e.kept, e.line(newLine, strings.TrimPrefix(line, " ")))
			oldLine, newLine = oldLine+1, newLine+1
		}
	}
	return text, nil
}

func (e *entry) line(number int, text string) Line {
	// A diff attribute makes git print the bytes of any file.
	e.opaque = e.opaque || strings.IndexByte(text, 0) >= 0
	if number == 1 {
		text = strings.TrimPrefix(text, "\uFEFF")
	}
	return Line{number, strings.TrimRight(text, "\r")}
}

// hunkStarts reads the two first line numbers of "@@ -3,2 +4 @@".
func hunkStarts(line string) (oldLine, newLine int, ok bool) {
	start := func(text string) (int, bool) {
		n, err := strconv.Atoi(text[:max(strings.IndexAny(text, ", "), 0)])
		return n, err == nil
	}
	_, after, _ := strings.Cut(line, " +")
	oldLine, oldOK := start(line[len("@@ -"):])
	newLine, newOK := start(after)
	return oldLine, newLine, oldOK && newOK
}

func malformed(what string) error { return fmt.Errorf("cannot read git's diff: it has %s", what) }
