package risk

import (
	"cmp"
	"context"
	"os"
	"slices"
	"strings"
	"testing"

	"planhooks/stdlib/files"
	"planhooks/stdlib/git"
)

// A commitCase is one commit of testdata/cases.txt, which explains its own format.
type commitCase struct {
	title string
	want  []string
	commit
}

func readCases(t testing.TB, name string) (cases []commitCase) {
	t.Helper()
	text, err := files.ReadText(os.DirFS("testdata"), name)
	if err != nil {
		t.Fatal(err)
	}
	for _, block := range strings.Split(text, "\n= ")[1:] {
		head, body, _ := strings.Cut(block, "\n")
		gates, title, _ := strings.Cut(head, "| ")
		if !strings.HasPrefix(title, "each") {
			cases = append(cases, commitCase{title, strings.Fields(gates), parseCommit(body)})
			continue
		}
		header := ""
		for line := range strings.Lines(strings.TrimSpace(body)) {
			if line[0] == '@' {
				header = line
			} else {
				cases = append(cases, commitCase{strings.TrimSpace(line), strings.Fields(gates), parseCommit(header + line)})
			}
		}
	}
	return cases
}

// A commit is its changes and, by path, the texts that git would give for them.
type commit struct {
	source  string
	changes []git.Change
	texts   map[string]*git.Text
}

func (c commit) readTexts(_ context.Context, changes []*git.Change) (texts []*git.Text, _ error) {
	for _, change := range changes {
		texts = append(texts, c.texts[change.Path])
	}
	return texts, nil
}

func parseCommit(source string) commit {
	c := commit{source: source, texts: map[string]*git.Text{}}
	for block := range strings.SplitSeq(strings.TrimPrefix(source, "@ "), "\n@ ") {
		lines := strings.Split(strings.TrimRight(block, "\n"), "\n")
		path, status, _ := strings.Cut(lines[0], " ")
		change, text := git.Change{Path: path, Status: cmp.Or(status, git.Modified)}, &git.Text{}
		c.texts[change.Path] = text
		for _, line := range lines[1:] {
			mark, code := line[:min(1, len(line))], line[min(2, len(line)):]
			if mark != "-" {
				text.New = append(text.New, git.Line{Number: len(text.New) + 1, Text: code})
			}
			if mark != "+" {
				text.Old = append(text.Old, git.Line{Number: len(text.Old) + 1, Text: code})
			}
			switch mark {
			case "+":
				change.Added = append(change.Added, text.New[len(text.New)-1])
			case "-":
				change.Removed = append(change.Removed, text.Old[len(text.Old)-1])
			case "~":
				delete(c.texts, change.Path)
			}
		}
		c.changes = append(c.changes, change)
	}
	return c
}

func scanWith(t testing.TB, overrides []Gate, c commit) []Hit {
	t.Helper()
	gates, err := Gates(overrides)
	if err != nil {
		t.Fatal(err)
	}
	hits, err := Scan(t.Context(), gates, c.changes, c.readTexts)
	if err != nil {
		t.Fatal(err)
	}
	return hits
}

func TestCases(t *testing.T) {
	for _, c := range slices.Concat(readCases(t, "cases.txt"), readCases(t, "context.txt"), readCases(t, "routine.txt")) {
		hits := scanWith(t, nil, c.commit)
		var got []string
		for _, hit := range hits {
			got = append(got, hit.Gate)
		}
		if !slices.Equal(slices.Compact(got), c.want) {
			t.Errorf("%s (%s): got %v, want %v", c.title, c.changes[0].Path, hits, c.want)
		}
	}
}
