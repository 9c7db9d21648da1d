package risk

import (
	"os"
	"slices"
	"strings"
	"testing"

	"planhooks/stdlib/files"
	"planhooks/stdlib/git"
)

// A commitCase is one commit of testdata/cases.txt, which explains its own format.
type commitCase struct {
	title   string
	want    []string
	changes []git.Change
}

func readCases(t testing.TB) (cases []commitCase) {
	t.Helper()
	text, err := files.ReadText(os.DirFS("testdata"), "cases.txt")
	if err != nil {
		t.Fatal(err)
	}
	for _, block := range strings.Split(text, "\n= ")[1:] {
		head, body, _ := strings.Cut(block, "\n")
		gates, title, _ := strings.Cut(head, "| ")
		if !strings.HasPrefix(title, "each") {
			cases = append(cases, commitCase{title, strings.Fields(gates), parseChanges(body)})
			continue
		}
		header := ""
		for line := range strings.Lines(strings.TrimSpace(body)) {
			if line[0] == '@' {
				header = line
			} else {
				cases = append(cases, commitCase{strings.TrimSpace(line), strings.Fields(gates), parseChanges(header + line)})
			}
		}
	}
	return cases
}

func parseChanges(text string) (changes []git.Change) {
	for block := range strings.SplitSeq(strings.TrimPrefix(text, "@ "), "\n@ ") {
		lines := strings.Split(block, "\n")
		header := append(strings.Fields(lines[0]), "modified")
		change := git.Change{Path: header[0], Status: header[1]}
		kept := 0
		for _, line := range lines[1:] {
			if text, ok := strings.CutPrefix(line, "+"); ok {
				change.Added = append(change.Added, git.Line{Number: kept + len(change.Added) + 1, Text: strings.TrimPrefix(text, " ")})
			} else if text, ok := strings.CutPrefix(line, "-"); ok {
				change.Removed = append(change.Removed, git.Line{Number: kept + len(change.Removed) + 1, Text: strings.TrimPrefix(text, " ")})
			} else {
				kept++
			}
		}
		changes = append(changes, change)
	}
	return changes
}

func scanWith(t testing.TB, overrides []Gate, changes []git.Change) []Hit {
	t.Helper()
	gates, err := Gates(overrides)
	if err != nil {
		t.Fatal(err)
	}
	hits, err := Scan(t.Context(), gates, changes)
	if err != nil {
		t.Fatal(err)
	}
	return hits
}

func TestCases(t *testing.T) {
	for _, c := range readCases(t) {
		hits := scanWith(t, nil, c.changes)
		var got []string
		for _, hit := range hits {
			got = append(got, hit.Gate)
		}
		if !slices.Equal(slices.Compact(got), c.want) {
			t.Errorf("%s (%s): got %v, want %v", c.title, c.changes[0].Path, hits, c.want)
		}
	}
}
